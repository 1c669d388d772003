import { counted } from "../../core/format.ts";
import { toCsv } from "../../exporters/csv.ts";
import type { Cell } from "../../tables/table.ts";
import { html } from "../dom.ts";
import { download } from "../download.ts";
import type { Result } from "./result.ts";

const ROWS_SHOWN = 500;

/** The first rows of a result, and a download of them all. */
export function resultTable(result: Result): HTMLElement {
  const { columns, length } = result;
  const rows = result.rows(ROWS_SHOWN);
  const formats = columns.map(({ name }) => formatFor(rows.map((row) => row[name])));
  const classes = columns.map(({ numeric }) => (numeric ? "gb-number" : null));
  const head = columns.map(({ name }, i) => html`<th scope="col" class=${classes[i]}>${name}</th>`);
  // Plain DOM calls, since a template for each of ten thousand cells is slow.
  const body = document.createElement("tbody");
  for (const row of rows) {
    const line = body.insertRow();
    for (const [i, { name }] of columns.entries()) {
      Object.assign(line.insertCell(), { className: classes[i] ?? "", textContent: formats[i](row[name]) });
    }
  }
  return html`<section class="card gb-query-table">
    <div class="gb-row gb-wrap gb-query-bar">
      <span class="gb-grow">${length > ROWS_SHOWN ? `The first ${ROWS_SHOWN} of ` : ""}${counted(length, "row")}</span>
      <button type="button" onclick=${() => downloadCsv(result)}>Download CSV</button>
    </div>
    <div class="gb-table" tabindex="0" role="region" aria-label="Result">
      <table><thead><tr>${head}</tr></thead>${body}</table>
    </div>
  </section>`;
}

/** One number of decimals for a whole column, so that its points line up. */
function formatFor(cells: Cell[]): (cell: Cell) => string {
  const numbers = cells.filter((cell): cell is number => Number.isFinite(cell));
  const largest = Math.max(...numbers.map(Math.abs));
  const decimals = numbers.every(Number.isInteger) ? 0 : Math.min(8, Math.max(1, 3 - Math.floor(Math.log10(largest))));
  return (cell) => (cell === null ? "–" : typeof cell === "number" ? cell.toFixed(decimals) : String(cell));
}

function downloadCsv(result: Result): void {
  const names = result.columns.map(({ name }) => name);
  // Without a BOM, Excel garbles every name that is not ASCII.
  const csv = toCsv(result.rows(), names);
  download("gaitbench-query.csv", /\P{ASCII}/u.test(csv) ? `\uFEFF${csv}` : csv, "text/csv");
}
