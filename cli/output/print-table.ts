import { transpose } from "d3-array";
import { toCsv } from "../../exporters/csv.ts";
import type { Cell, Table } from "../../tables/table.ts";
import type { Format } from "./formats.ts";
import { printable } from "./printable.ts";

export function printTable(table: Table, format: Format, brief?: readonly string[]): void {
  process.stdout.write(formatTable(table, format, brief));
}

/** Side by side, sentences would make a table hundreds of columns wide, so in the aligned form they go under their row. */
export function printWithSentences(
  table: Table,
  format: Format,
  sentences: readonly string[],
  brief: readonly string[] = Object.keys(table.columns).filter((name) => !sentences.includes(name)),
): void {
  const text = formatTable(table, format, brief);
  if (format !== "table") return void process.stdout.write(text);
  const [header, ...lines] = text.split("\n");
  const blocks = table.rows.map((row, i) => {
    const said = sentences.filter((name) => row[name] !== null);
    return [lines[i], ...said.map((name) => printable(`    ${name}: ${row[name]}`))].join("\n");
  });
  process.stdout.write(`${[header, ...blocks].join("\n\n")}\n`);
}

/** `brief` names the columns that the aligned form keeps; JSON and CSV always have all. */
function formatTable({ columns, rows }: Table, format: Format, brief?: readonly string[]): string {
  const names = Object.keys(columns);
  if (format === "json")
    return rows.length > 0 ? `[\n${rows.map((row) => JSON.stringify(row)).join(",\n")}\n]\n` : "[]\n";
  return format === "csv" ? toCsv(rows, names) : aligned({ columns, rows }, brief ?? names);
}

function aligned({ columns, rows }: Table, names: readonly string[]): string {
  const cells = names.map((name) => {
    const texts = [name, ...rows.map((row) => shown(row[name], name, columns[name] === "integer"))];
    const width = texts.reduce((widest, text) => Math.max(widest, text.length), 0);
    const numeric = columns[name] === "number" || columns[name] === "integer";
    return texts.map((text) => (numeric ? text.padStart(width) : text.padEnd(width)));
  });
  const lines = transpose<string>(cells).map((line) => line.join("  ").trimEnd());
  if (process.stdout.isTTY && !process.env.NO_COLOR) lines[0] = `\x1b[1m${lines[0]}\x1b[0m`;
  return `${lines.join("\n")}\n`;
}

function shown(cell: Cell, name: string, whole: boolean): string {
  if (cell === null) return "-";
  if (typeof cell === "boolean") return cell ? "yes" : "no";
  if (typeof cell === "string") return printable(cell);
  if (name === "metres_per_unit") return String(Number(cell.toPrecision(4)));
  return cell.toFixed(whole || /(deg|spm|fps)$/.test(name) ? 0 : name === "cycles" ? 1 : 3).replace(/^-(?=[0.]*$)/, "");
}
