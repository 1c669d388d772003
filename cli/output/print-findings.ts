import type { Table } from "../../tables/table.ts";
import type { Format } from "./formats.ts";
import { formatTable } from "./print-table.ts";
import { printable } from "./printable.ts";

const ALIGNED = ["id", "severity", "character", "file", "clip", "time_s"];
/** Side by side, these would make a table some 400 columns wide, so they go under their row. */
const SENTENCES = ["message", "fix", "muted"];

export function printFindings(table: Table, format: Format): void {
  const text = formatTable(table, format, ALIGNED);
  if (format !== "table") return void process.stdout.write(text);
  const [header, ...lines] = text.split("\n");
  const blocks = table.rows.map((row, i) => {
    const sentences = SENTENCES.filter((name) => row[name] !== null);
    return [lines[i], ...sentences.map((name) => printable(`    ${name}: ${row[name]}`))].join("\n");
  });
  process.stdout.write(`${[header, ...blocks].join("\n\n")}\n`);
}
