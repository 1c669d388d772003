// A note's `sql`. One database serves all its cells, and is given only the tables that each query names.

import type { Table } from "apache-arrow";
import { InputError } from "../../core/errors.ts";
import { lazy, perObject } from "../../core/memo.ts";
import { toArrow } from "../../tables/arrow.ts";
import { html } from "../dom.ts";
import { embed } from "../figure/embed.ts";
import type { Pins } from "../figure/figure.ts";
import { unknown } from "../figure/subjects.ts";
import type { Attachment } from "../loading/site-bakes.ts";
import { watch } from "../reactive.ts";
import { chooseChannels } from "../sql/choose-chart.ts";
import { explain, openDatabase, type Tables } from "../sql/database.ts";
import { type Result, toResult } from "../sql/result.ts";
import { chartedRows, NO_CHART, plotRows } from "../sql/result-chart.ts";
import { resultTable } from "../sql/result-table.ts";
import { arrowTables } from "../state/arrow-tables.ts";
import { dataFiles } from "../state/data-files.ts";
import type { Store } from "../state/store.ts";
import { sweepsKept } from "../state/sweep-result.ts";
import { store, storeFor } from "./shared.ts";

type Tag = (strings: readonly string[], ...values: unknown[]) => Promise<Table>;

/** A `sql` block's attributes. */
interface Options extends Pins {
  display: boolean;
  chart: boolean;
  x?: string;
  y?: string;
  colour?: string;
  color?: string;
  /** "all" for every clip's, in a large library. */
  frames?: string;
}

/** A query that asks what tables there are. */
const CATALOGUE = /\b(show|information_schema|duckdb_\w+|pragma\w*)\b/;

const database = lazy(() =>
  store.status.meanwhile((say) => {
    say("Loading the database (35 MB)…");
    return openDatabase({});
  }),
);

/** One query follows another, since each may first change the tables. */
let queue: Promise<unknown> = Promise.resolve();

/** Yields `sql` anew whenever a value changes, so that Framework runs its queries again. */
export async function* following(): AsyncGenerator<Tag & { with(options: Partial<Options>): Tag }> {
  const state = () =>
    store.library &&
    dataFiles.value && {
      zip: dataFiles.value.tables,
      on: [store.character, store.project, store.choices, sweepsKept.value],
    };
  for await (const { zip } of watch(state)) {
    const made = perObject((_: Store): Tables => ({}));
    const tag =
      (options: Partial<Options>): Tag =>
      (strings, ...values) => {
        const answer = queue.then(async () => {
          const [sql, scope] = [strings.join("?"), await loaded(options)];
          const everyFrame = options.frames === "all";
          const [opened, tables] = await Promise.all([
            database(),
            tablesFor(sql, scope, zip, everyFrame ? {} : made(scope), everyFrame),
          ]);
          await opened.replace(tables);
          return opened.arrow(sql, values).catch((error) => {
            throw new InputError(explain(error));
          });
        });
        queue = answer.catch(() => {});
        return answer;
      };
    yield Object.assign(tag({}), { with: tag });
  }
}

async function loaded(pins: Pins): Promise<Store> {
  const scope = storeFor(pins) ?? store;
  if (scope instanceof Error) throw scope;
  await scope.settled();
  return scope;
}

/** Adds to `made` those that the query may use and it lacks. */
async function tablesFor(
  sql: string,
  scope: Store,
  zip: Attachment,
  made: Tables,
  everyFrame: boolean,
): Promise<Tables> {
  const text = sql.toLowerCase();
  const words = new Set(text.match(/\w+/g));
  const wanted = (name: string): boolean => !(name in made) && (words.has(name) || CATALOGUE.test(text));
  const { character, settings, library } = scope;
  if (character) Object.assign(made, await arrowTables(scope, character, settings, zip, everyFrame, wanted));
  if (library?.game && (wanted("game_paces") || wanted("game_changes"))) {
    const tables = await (await import("./game-tables.ts")).gameTables(scope);
    for (const [name, table] of Object.entries(tables)) made[name] = toArrow(table);
  }
  return made;
}

/** What a `sql` block is compiled to. A note may have a `sql` of its own, as in Framework. */
export function sqlBlock(
  sql: Tag & { with?(options: Options): Tag },
  display: (node: Node) => void,
  options: Options,
): Tag {
  return async (strings, ...values) => {
    const table = await (sql.with?.(options) ?? sql)(strings, ...values);
    if (!options.chart && !options.display) return table;
    const result = toResult(table);
    const parts = [options.chart ? chartOf(result, options) : "", options.display ? resultTable(result) : ""];
    display(html`<div class="gb-page gb-embed gb-note-query">${parts}</div>`);
    return table;
  };
}

function chartOf(result: Result, { x, y, color, colour = color }: Options): HTMLElement {
  const names = result.columns.map(({ name }) => name);
  for (const name of [x, y, colour])
    if (name && !names.includes(name)) throw unknown("column of the result", name, names);
  const rows = chartedRows(result);
  const guess = chooseChannels(result.columns, rows);
  const [across, up] = [x ?? guess?.x, y ?? guess?.y];
  if (!across || !up || rows.length === 0)
    return html`<p class="gb-hint">${rows.length === 0 ? "The query gave no rows." : NO_CHART}</p>`;
  const channels = { x: across, y: up, colour: colour || (x && y ? null : (guess?.colour ?? null)) };
  // It takes the place of the last one at each move of a slider, so it must have its height at once.
  const column = document.querySelector("main > .observablehq--block:last-of-type")?.clientWidth;
  return embed((width) => html`<div class="gb-query-plot">${plotRows(result, rows, channels, width)}</div>`, column);
}
