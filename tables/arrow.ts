import { Table as ArrowTable, Bool, Float64, Int32, tableToIPC, Utf8, vectorFromArray } from "apache-arrow";
import type { Table } from "./table.ts";

const TYPES = { text: Utf8, number: Float64, integer: Int32, boolean: Bool };

export const toArrow = (table: Table): Uint8Array => joinBatches([toBatches(table)]);

/** Rows take several times the memory of columns, so a long table is turned a piece at a time. */
export function toBatches({ columns, rows }: Table): ArrowTable {
  const vectors = Object.entries(columns).map(([name, type]) => [
    name,
    vectorFromArray(
      rows.map((row) => row[name]),
      new TYPES[type](),
    ),
  ]);
  return new ArrowTable(Object.fromEntries(vectors));
}

/** Arrow IPC in stream format: DuckDB-Wasm silently makes no table from the file format. */
export function joinBatches(pieces: readonly ArrowTable[]): Uint8Array {
  const [first = pieces[0], ...rest] = pieces.filter(({ numRows }) => numRows > 0);
  return tableToIPC(first.concat(...rest), "stream");
}
