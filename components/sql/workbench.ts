import { messageOf } from "../../core/errors.ts";
import { counted } from "../../core/format.ts";
import { html } from "../dom.ts";
import { type Addition, noteButton } from "../figure/note-button.ts";
import type { Store } from "../state/store.ts";
import type { Channels } from "./choose-chart.ts";
import { type Database, explain, openDatabase, type Tables } from "./database.ts";
import { createEditor } from "./editor.ts";
import { queryAddition } from "./query-addition.ts";
import { resultChart } from "./result-chart.ts";
import { resultTable } from "./result-table.ts";
import { tableList } from "./table-list.ts";

export interface Workbench {
  element: HTMLElement;
  /** Takes a new set of tables and runs the query on them. The SQL being written stays as it is. */
  load(tables: Tables | Promise<Tables>, everyFrame?: boolean): void;
}

/** Also the element's `data-state`, for style sheets and tests. */
type State = "loading" | "running" | "done" | "empty" | "error";

/** The Query page: the editor, the list of tables, and the result as a chart and a table. */
export function queryWorkbench(store: Store): Workbench {
  const editor = createEditor(run, stop);
  const add = (title: string, addition: () => Addition): Node | "" => noteButton(store, title, addition);
  /** The query that was last answered, and the columns that its chart now has. */
  let charted: { sql: string; channels: Channels | null } | undefined;
  const channelsOf = (sql: string): object => (charted?.sql === sql && charted.channels) || {};
  const list = html`<div><p class="gb-hint">Loading…</p></div>`;
  const status = html`<span class="gb-hint gb-query-status" role="status">`;
  const output = html`<div class="gb-wide gb-halves">`;
  editor.element.querySelector(".gb-query-bar")?.append(
    status,
    add("Query", () =>
      queryAddition(store, editor.sql(), { echo: true, display: true, ...channelsOf(editor.sql()) }, everyFrame),
    ),
  );
  const element = html`<div class="gb-query">
    ${editor.element}
    <aside class="card gb-query-tables"><h2>Tables</h2>${list}</aside>
    ${output}
  </div>`;

  let source: Tables | Promise<Tables> | undefined;
  /** Whether `frames` holds every clip's, in a large library. */
  let everyFrame = false;
  let database: Promise<Database> | undefined;
  let databaseLife = new AbortController();
  let runLife = new AbortController();

  function show(state: State, message: string, ...content: Node[]): void {
    element.dataset.state = state;
    status.textContent = message;
    editor.stopButton.hidden = state !== "running";
    // The last result stays, dimmed, while the next is made, so that the page does not jump.
    if (state !== "running") output.replaceChildren(...content);
  }

  function close(): void {
    runLife.abort();
    databaseLife.abort();
    database = undefined;
  }

  /** A query cannot be interrupted from outside its worker, so the database goes, and the next run opens another. */
  function stop(): void {
    close();
    show("empty", "Stopped.", notice("The query was stopped. Change it, and run it again."));
  }

  async function open(tables: Tables | Promise<Tables>): Promise<Database> {
    databaseLife = new AbortController();
    const { signal } = databaseLife;
    show("loading", "Starting DuckDB…", notice("Loading DuckDB (35 MB) and the tables. This takes a few seconds."));
    const opened = await openDatabase(await tables, signal);
    list.replaceChildren(...tableList(opened.tables, editor));
    editor.setTables(opened.tables.map(({ name }) => name));
    return opened;
  }

  async function run(): Promise<void> {
    if (!source) return;
    // The new query would otherwise wait behind the one that it replaces.
    if (element.dataset.state === "running") close();
    runLife.abort();
    runLife = new AbortController();
    const { signal } = runLife;
    try {
      database ??= open(source);
      const opened = await database;
      if (!signal.aborted) await answer(opened, signal);
    } catch (error) {
      if (signal.aborted) return;
      close();
      list.replaceChildren();
      show("error", "No database.", failure(`${messageOf(error)}\nPress Run to try again.`));
    }
  }

  async function answer({ query, tables }: Database, signal: AbortSignal): Promise<void> {
    const sql = editor.sql();
    if (!sql.replace(/--.*|;/g, "").trim()) return show("empty", "", notice("Write a query, or pick an example."));
    show("running", "Running…");
    const start = performance.now();
    try {
      const result = await query(sql);
      if (signal.aborted) return;
      const summary = `${counted(result.length, "row")} in ${Math.ceil(performance.now() - start)} ms`;
      if (result.length > 0) {
        const { element: chart, channels } = resultChart(result, signal);
        const table = resultTable(result);
        charted = { sql, channels };
        chart
          .querySelector(".gb-query-bar")
          ?.append(add("The query's chart", () => queryAddition(store, sql, { ...channels }, everyFrame)));
        table
          .querySelector(".gb-query-bar")
          ?.append(add("The query's table", () => queryAddition(store, sql, {}, everyFrame)));
        return show("done", summary, chart, table);
      }
      const hasData = tables.some(({ rows }) => rows > 0);
      const why = hasData ? "The query ran, and gave no rows." : "The tables are empty. Add some clips first.";
      show("empty", summary, notice(why));
    } catch (error) {
      if (!signal.aborted) show("error", "The query failed.", failure(explain(error)));
    }
  }

  show("loading", "Waiting for the tables…", notice("Loading the tables."));
  return {
    element,
    load(tables, all = false) {
      everyFrame = all;
      source = tables;
      close();
      void run();
    },
  };
}

const notice = (text: string): Node => html`<p class="card gb-query-notice">${text}</p>`;
const failure = (text: string): Node => html`<pre class="card gb-query-error" role="alert">${text}</pre>`;
