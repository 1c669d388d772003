import { PlugPoint } from "../../core/plug-point.ts";
import type { BakedFile } from "../../loaders/bake/baked-file.ts";
import type { Appearance } from "../../project/file/appearance.ts";

export type AppearanceRow = [heading: string, words: string | undefined];

export const APPEARANCE_ROWS = new PlugPoint<(body: BakedFile, appearance: Appearance) => AppearanceRow[]>(
  "descriptions of appearance",
);

/** A heading and a few words for each part of an appearance that the user has chosen, and for each fault in it. */
export const describeAppearance = (body: BakedFile, appearance: Appearance): [string, string][] =>
  APPEARANCE_ROWS.all.flatMap((rows) => rows(body, appearance)).filter((row): row is [string, string] => !!row[1]);
