// The rows of a trace, as recorders and spreadsheets write them.

import { type DSV, dsvFormat } from "d3-dsv";
import { InputError } from "../../core/errors.ts";
import { listed } from "../../core/format.ts";
import { best } from "../../math/numbers.ts";

const NEEDED = ["time_s", "joint", "x", "y", "z"] as const;
const OPTIONAL = ["segment", "ground_y", "floor_y", "root_x", "root_z", "standing_m"] as const;

type Column = (typeof NEEDED)[number] | (typeof OPTIONAL)[number];

/** The row being read. */
export interface TraceRow {
  text(column: Column): string;
  /** NaN where an optional column or its cell is empty. */
  number(column: Column): number;
  fail(cause: string): never;
}

/** Characters within which the header must be, so that a file that is no trace is refused at once. */
const HEAD = 10_000;
const NUMBER = /^[-+]?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?$/i;
/** A cell that holds what look like further rows. */
const SWALLOWED = /\n(?:[^,;\t|\n]*[,;\t|]){4}/;
/** Past these sizes, sums overflow or speeds are infinite. */
const [TINY, HUGE] = [1e-12, 1e15];

/** What people give in place of a CSV file. */
const IMPOSTORS: [RegExp, string][] = [
  [/^(PK\p{Cc}|[^\n]{2,4}\p{Cc}[^\n]{1,2}\p{Cc}[^\n]\0)/u, "It is a workbook or an archive. Save the sheet as CSV."],
  [/^version https:\/\/git-lfs/, 'It is a Git LFS pointer, not the file itself. Run "git lfs pull".'],
  [/^\0?(?:[^\0]\0){4}/, "It is UTF-16 without a byte order mark. Save it as UTF-8."],
];

/** The line and the delimiter that give the most of the needed columns, since a title may name some of them too. */
function headerOf(head: string): { index: number; format: DSV; names: string[] } {
  const readings = [...head.matchAll(/^.*\btime_s\b.*$/gim)].flatMap(({ 0: line, index }) =>
    [",", ";", "\t", "|"].map(dsvFormat).map((format) => {
      const names = format.parseRows(line)[0].map((name) => name.replaceAll('"', "").trim().toLowerCase());
      return { index, format, names };
    }),
  );
  const header = best(readings, ({ names }) => NEEDED.filter((name) => names.includes(name)).length);
  if (header?.names.includes("time_s")) return header;
  throw new InputError(
    IMPOSTORS.find(([sign]) => sign.test(head))?.[1] ??
      `It has no header with the columns ${listed(NEEDED, 5)}${header ? ", set apart by commas, semicolons or tabs" : ""}.`,
  );
}

/** Calls `read` for each row below the header. It gives whether the last was cut short, as when a game is killed. */
export function readTraceRows(text: string, read: (row: TraceRow) => void): boolean {
  const { index, format, names } = headerOf(text.slice(0, HEAD));
  const missing = NEEDED.filter((name) => !names.includes(name));
  if (missing.length > 0) throw new InputError(`Its header lacks ${listed(missing, 5)}.`);
  const at = Object.fromEntries([...NEEDED, ...OPTIONAL].map((name) => [name, names.indexOf(name)]));
  const twice = Object.keys(at).find((name) => names.lastIndexOf(name) !== at[name]);
  if (twice) throw new InputError(`Its header has ${twice} twice.`);

  let cells: string[] = [];
  let line = text.slice(0, index).split(/\r\n?|\n/).length - 1;
  let decimalMark: string | undefined;
  const row: TraceRow = {
    text: (column) => cells[at[column]]?.trim() ?? "",
    number(column) {
      const cell = row.text(column).replace("−", "-");
      if (cell === "" && (OPTIONAL as readonly string[]).includes(column)) return Number.NaN;
      const mark = cell.includes(",") ? "," : cell.includes(".") ? "." : undefined;
      const value = NUMBER.test(cell) ? Number(mark === "," ? cell.replace(",", ".") : cell) : Number.NaN;
      if (!Number.isFinite(value)) row.fail(`${column} is "${cell.slice(0, 40)}", which is not a number.`);
      if (Math.abs(value) > HUGE) row.fail(`${column} is ${value}, which is too large. Give seconds and metres.`);
      decimalMark ??= mark;
      if (mark && mark !== decimalMark)
        row.fail(`${column} is "${cell}", where earlier numbers have "${decimalMark}" for their decimal mark.`);
      return Math.abs(value) < TINY ? 0 : value;
    },
    fail(cause) {
      throw new InputError(`Line ${line}: ${cause}`);
    },
  };

  let [short, breaks] = [0, 0];
  // A game that is killed may stop inside a number.
  const body = text.slice(index);
  const stopped = /[,;\t|]-$|\de[-+]?$/i.test(body.slice(-3));
  format.parseRows(stopped ? body.slice(0, body.lastIndexOf("\n") + 1) : body, (next) => {
    line += 1 + breaks;
    cells = next;
    breaks = next.reduce((count, cell) => count + (cell.includes("\n") ? cell.split("\n").length - 1 : 0), 0);
    if (cells[0].startsWith("<<<<<<< ")) row.fail("it has an unresolved merge conflict. Record it again.");
    const isNote = cells[0].startsWith("#") || row.text("time_s").toLowerCase() === "time_s";
    if (isNote || cells.every((cell) => cell.trim() === "")) return null;
    if (short > 0) throw new InputError(`Line ${short}: it has too few cells.`);
    if (cells.slice(names.length).some((cell) => cell.trim() !== ""))
      row.fail(
        `it has ${cells.length} cells under ${names.length} columns. Write decimals with a point, and quote text that has commas.`,
      );
    if (breaks > 0 && cells.some((cell) => SWALLOWED.test(cell))) row.fail("a quotation mark is not closed.");
    if (NEEDED.some((name) => !row.text(name) && at[name] >= cells.length - 1)) short = line;
    else read(row);
    return null;
  });
  return stopped || short > 0;
}
