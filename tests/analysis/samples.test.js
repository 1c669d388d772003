import { expect, test } from "vitest";
import { range } from "../../math/numbers.ts";
import { seededRandom } from "../../math/random.ts";
import { coveredSamples, covers } from "../../math/spans.ts";
import { weightedQuantiles } from "../../math/weighted-quantiles.ts";

const FRACTIONS = [0, 0.25, 0.5, 0.58, 1];

test("a whole weight counts as that many copies of a value", () => {
  for (const seed of range(200)) {
    const random = seededRandom(seed);
    const values = range(1 + (seed % 40)).map(() => Math.round(20 * random()) - 10);
    const weights = values.map(() => 1 + Math.floor(4 * random()));
    const copies = values.flatMap((value, i) => range(weights[i]).map(() => value)).sort((a, b) => a - b);
    const expected = FRACTIONS.map((fraction) => copies[Math.max(0, Math.ceil(fraction * copies.length) - 1)]);
    expect(weightedQuantiles(values, weights, FRACTIONS)).toEqual(expected);
  }
});

test("it ends on values that are not numbers", () => {
  expect(weightedQuantiles([Number.NaN, Number.NaN], [1, 1], [0.5])).toEqual([Number.NaN]);
});

test.each([
  [[{ from: 0, to: 1 }]],
  [[{ from: 0.9, to: 1.25 }]],
  [[0.1, 0.52].map((from) => ({ from, to: from + 0.2 }))],
])("the samples that spans cover (%#)", (spans) => {
  expect([...coveredSamples(spans, 60, 60)]).toEqual(range(60).map((i) => Number(covers(spans, i / 60, 1))));
});
