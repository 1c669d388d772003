import { tableFromIPC } from "apache-arrow";
import { expect, test } from "vitest";
import { byColumn, joinToArrow, toArrow } from "../../tables/arrow.ts";

const columns = { clip: "text", "turn.time": "number", frame: "integer", "d => d.loop": "boolean" };
const rows = [
  { clip: "Marché", "turn.time": 2, frame: 3, "d => d.loop": true },
  { clip: null, "turn.time": null, frame: null, "d => d.loop": null },
];
const read = (bytes) => {
  const table = tableFromIPC(bytes);
  return [table.schema.fields.map(({ type }) => String(type)), table.toArray().map((row) => row.toJSON())];
};

test.each([[rows], [rows.slice(1)], [[]]])("the declared types hold whatever the rows are (%#)", (rows) => {
  expect(read(toArrow({ columns, rows }))).toEqual([["Utf8", "Float64", "Int32", "Bool"], rows]);
});

test("pieces join into the same bytes as the whole", () => {
  const pieces = [[], rows.slice(0, 1), [], rows.slice(1)].map((rows) => byColumn({ columns, rows }));
  expect(joinToArrow(columns, pieces)).toEqual(toArrow({ columns, rows }));
});
