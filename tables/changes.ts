import type { Change } from "../locomotion/game/fix/propose-fix.ts";
import { type Table, tableOf } from "./table.ts";

const CHANGE_COLUMNS = {
  file: "text",
  line: "integer",
  object: "text",
  field: "text",
  from: "number",
  to: "number",
  reason: "text",
} as const;

/** What `fix` would change in a game. A number that is new has the line of what it is added to, and one that was told has none. */
export function gameChangesTable(changes: readonly Pick<Change, "literal" | "to" | "reason">[]): Table {
  const rows = changes.map(({ literal: { file, line, object, field, value }, to, reason }) => {
    return { file, line: line || null, object, field, from: value, to, reason };
  });
  return tableOf(CHANGE_COLUMNS, rows);
}
