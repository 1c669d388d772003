import type { Parameter } from "../core/parameters.ts";
import { cellsOf, type Grid } from "../core/sweep.ts";
import { type Columns, type Row, type Table, tableOf } from "./table.ts";

const typeOf = (parameter: Parameter): Columns[string] =>
  "choices" in parameter ? "text" : "on" in parameter ? "boolean" : parameter.whole ? "integer" : "number";

/** A row for each combination that has been run: the varied parameters under their own keys, and then the `measured`. */
export function gridTable<Key extends string>(
  declared: Readonly<Record<Key, Parameter>>,
  { axes, metrics }: Grid<Key>,
  measured: Columns,
): Table {
  const columns: Columns = { ...Object.fromEntries(axes.map(({ key }) => [key, typeOf(declared[key])])), ...measured };
  const blank = Object.fromEntries(Object.keys(columns).map((key) => [key, null]));
  return tableOf(
    columns,
    cellsOf(axes).flatMap((cell, i): Row[] => (metrics[i] === undefined ? [] : [{ ...blank, ...cell, ...metrics[i] }])),
  );
}
