import { csvParse } from "d3-dsv";
import { expect, test } from "vitest";
import { toCsv } from "../../exporters/csv.ts";

test("writes the chosen columns in order, with null as an empty cell", () => {
  const rows = [{ b: -1.5, a: true, c: null, hidden: 1 }, { b: 0 }];
  expect(toCsv(rows, ["a", "b", "c"])).toBe("a,b,c\ntrue,-1.5,\n,0,\n");
  expect(toCsv([], ["a", "b"])).toBe("a,b\n");
});

test("commas, quotes and line breaks survive", () => {
  const clip = 'walk, "slow"\n歩く';
  expect(csvParse(toCsv([{ clip }], ["clip"]))[0].clip).toBe(clip);
});

test.each(["=1+1", "+1", "-run", "@home", "\tx", "\rx", "  =1"])("%j stays text in a spreadsheet", (text) => {
  const parsed = csvParse(toCsv([{ [text]: text }], [text]));
  expect(parsed[0]).toEqual({ [`'${text}`]: `'${text}` });
});
