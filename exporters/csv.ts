import { csvFormatRows } from "d3-dsv";

/** What a spreadsheet takes for the start of a formula, even after blanks. */
const FORMULA = /^(?:[\t\r]|\s*[=+\-@])/;

/**
 * CSV with a header and a final newline; null is an empty cell.
 * Names come from other people's files, so text that a spreadsheet would run gets a leading apostrophe.
 */
export function toCsv<Row extends object>(rows: Iterable<Row>, columns: readonly string[]): string {
  const body = Array.from(rows, (row) => columns.map((column) => (row as Record<string, unknown>)[column]));
  return csvLines([columns, ...body]);
}

export const csvLines = (rows: readonly (readonly unknown[])[]): string =>
  `${csvFormatRows(rows.map((row) => row.map(cell)))}\n`;

function cell(value: unknown): string {
  if (value === null || value === undefined) return "";
  if (typeof value === "string") return FORMULA.test(value) ? `'${value}` : value;
  return value instanceof Date ? value.toISOString() : String(value);
}
