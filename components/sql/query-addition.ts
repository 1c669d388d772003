import type { Cell } from "../../project/notes/cells.ts";
import { type Addition, pinsOf } from "../figure/note-button.ts";
import { QUERY_TABLES } from "../state/query-tables.ts";
import type { Store } from "../state/store.ts";
import type { Channels } from "./choose-chart.ts";
import { EXAMPLES } from "./examples.ts";

/** A query as a note's block, on the character and the course that it is being run on. */
export function queryAddition(
  store: Store,
  sql: string,
  { colour, ...shown }: Partial<Channels> & { echo?: boolean; display?: boolean },
  everyFrame: boolean,
): Addition {
  if (!sql.trim()) throw new Error("Write a query first.");
  const pins = pinsOf(store, /\b(segments|sweep)\b/i.test(sql) ? "course" : "character");
  const { character, course } = pins;
  const frames = everyFrame && /\bframes\b/i.test(sql) ? "all" : undefined;
  const cells: Cell[] = [{ sql, attributes: { character, course, frames, ...shown, colour: colour ?? undefined } }];
  // The table is this browser's last sweep, so the note has to run that for its readers.
  if (/\b(from|join)\s+sweep\b/i.test(sql))
    cells.unshift({ call: "chart", name: "sweep", options: { ...pins, ...store.choices.sweep } });
  const examples = [...EXAMPLES, ...QUERY_TABLES.all.flatMap((each) => each.examples)];
  const title = examples.find((each) => each.sql === sql)?.title ?? /^\s*--(.{1,80})$/m.exec(sql)?.[1] ?? "Query";
  return { heading: character ? `${title.trim()}: ${character}` : title, cells, character };
}
