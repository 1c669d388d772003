import type { Settings } from "../locomotion/parameters/parameters.ts";
import type { Character } from "../project/library/character.ts";
import type { ClipAsset } from "../project/library/clip-asset.ts";
import * as declared from "./clip-columns/index.ts";
import type { Columns, Row } from "./table.ts";

export type ClipRow = { -readonly [Name in keyof typeof declared]: ReturnType<(typeof declared)[Name]["value"]> };

export const CLIP_COLUMNS = Object.entries(declared)
  .map(([name, column]) => ({ ...column, name: name as keyof ClipRow }))
  .sort((a, b) => a.order - b.order);

export const CLIP_TYPES: Columns = Object.fromEntries(CLIP_COLUMNS.map(({ name, type }) => [name, type]));

export function clipRow(character: Character, asset: ClipAsset, settings: Settings): ClipRow {
  const summary = asset.summary(settings);
  // A copy has all its keys from the start, which keeps a large library's rows quick to make and to read.
  const row: Row = { ...CLIP_TYPES };
  for (const { name, value } of CLIP_COLUMNS) row[name] = value(summary, asset, character);
  return row as ClipRow;
}
