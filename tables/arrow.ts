import { bool, float64, int32, utf8 } from "@uwdata/flechette";
import { type ColumnTable, table } from "arquero";
import type { Columns, Table } from "./table.ts";

const TYPES = { text: utf8, number: float64, integer: int32, boolean: bool };

export const toArrow = (whole: Table): Uint8Array => joinToArrow(whole.columns, [byColumn(whole)]);

/** Rows take several times the memory of columns, so a long table is turned a piece at a time. */
export const byColumn = ({ columns, rows }: Table): ColumnTable =>
  table(new Map(Object.keys(columns).map((name) => [name, rows.map((row) => row[name])])));

/** Arrow IPC in stream format: DuckDB-Wasm silently makes no table from the file format. */
export function joinToArrow(columns: Columns, [first, ...rest]: readonly ColumnTable[]): Uint8Array {
  const types = Object.fromEntries(Object.entries(columns).map(([name, type]) => [name, TYPES[type]()]));
  return first.concat(rest).toArrowIPC({ types, format: "stream" });
}
