import { DataType, type Table } from "apache-arrow";
import { distinct } from "../../core/distinct.ts";
import type { Cell, Row } from "../../tables/table.ts";

export interface Column {
  /** Unique within its result. */
  name: string;
  numeric: boolean;
}

export interface Result {
  columns: Column[];
  length: number;
  /** The first rows as plain objects. The rest stay in Arrow, so a large result is cheap until downloaded. */
  rows(limit?: number): Row[];
}

export function toResult(table: Table): Result {
  const { fields } = table.schema;
  // A join gives two columns one name.
  const given = fields.map((field) => field.name);
  const names = distinct(given, "_");
  const columns = fields.map(({ type }, i) => ({
    name: names[i],
    numeric: DataType.isInt(type) || DataType.isFloat(type),
  }));
  const vectors = fields.map((_, i) => table.getChildAt(i));
  const row = (index: number): Row =>
    Object.fromEntries(names.map((name, i) => [name, toCell(vectors[i]?.get(index), fields[i].type)]));
  return {
    columns,
    length: table.numRows,
    rows: (limit = Infinity) => Array.from({ length: Math.min(limit, table.numRows) }, (_, index) => row(index)),
  };
}

function toCell(value: unknown, type: DataType): Cell {
  if (value === null || value === undefined) return null;
  if (DataType.isDate(type) || DataType.isTimestamp(type)) return new Date(Number(value)).toJSON();
  // Arrow 17 misreads DuckDB's intervals.
  if (DataType.isInterval(type)) return "(cast this interval to VARCHAR to see it)";
  if (typeof value === "bigint") return Number(value);
  if (typeof value !== "object") return value as Cell;
  // Lists and structs.
  return JSON.stringify(value, (_, item) => (typeof item === "bigint" ? Number(item) : item));
}
