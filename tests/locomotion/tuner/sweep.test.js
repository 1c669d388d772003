import { expect, test } from "vitest";
import { cellsOf, coarseToFine, neighbourOn, parseAxis, spaced } from "../../../core/sweep.ts";
import { PARAMETERS } from "../../../locomotion/parameters/parameter-list.ts";
import { seededRandom } from "../../../math/random.ts";
import { minimise } from "../../../math/search.ts";

const axis = (text) => parseAxis(PARAMETERS, text);

test.each([
  ["turn.time=0.1:0.3:3", [0.1, 0.2, 0.3]],
  ["turn.time=0.3:0.1:3", [0.3, 0.2, 0.1]],
  [" jump.boost = -0.5 : 0.5 : 1", [-0.5]],
  ["jump.boost=1, 0.5,1", [1, 0.5]],
  ["blend.clock", ["distance", "time"]],
  ["feet.lock=off,on", [false, true]],
])("%s is an axis", (text, values) => expect(axis(text).values).toEqual(values));

test.each([
  ["turn.tme=0:1:2", /nearest is "turn.time"/],
  ["turn.time", /FROM:TO:COUNT/],
  ["turn.time=0:1", /FROM:TO:COUNT/],
  ["turn.time=0:1:0", /count for turn.time/],
  ["turn.time=0:1:2.5", /count for turn.time/],
  ["turn.time=0:x:2", /turn.time must be a number/],
  ["turn.time=-1:1:2", /from 0 to 10/],
  ["turn.time=", /turn.time must be a number/],
  ["blend.clock=0:1:2", /blend.clock=distance,time/],
])("%s is refused", (text, message) => expect(() => axis(text)).toThrow(message));

test("cells are every combination, with the last axis fastest", () => {
  expect(cellsOf([axis("turn.time=0.1,0.2"), axis("feet.lock")]).map(Object.values)).toEqual([
    [0.1, false],
    [0.1, true],
    [0.2, false],
    [0.2, true],
  ]);
  expect(() => cellsOf([axis("feet.lock"), axis("feet.lock")])).toThrow("feet.lock is varied twice");
  expect(() => cellsOf([axis("turn.time=0:1:1000"), axis("jump.boost=0:1:1000")])).toThrow("over the limit");
});

test("the order visits each cell once: the corners, then the middles, then the rest", () => {
  const order = coarseToFine([axis("turn.time=0:1:5"), axis("jump.boost=0:1:5")]);
  expect(order.slice(0, 4)).toEqual([0, 4, 20, 24]);
  expect(order.slice(4, 9)).toEqual([2, 10, 12, 14, 22]);
  expect(order.toSorted((a, b) => a - b)).toEqual(spaced(0, 24, 25));
});

test("a neighbour is the next value on, from on the grid or off it", () => {
  const times = axis("turn.time=0.1:0.3:3");
  expect([0.2, 0.25, 0.3].map((value) => neighbourOn(times, value, 1))).toEqual([0.3, 0.3, 0.3]);
  expect([0.2, 0.25, 0.05].map((value) => neighbourOn(times, value, -1))).toEqual([0.1, 0.2, 0.05]);
  expect(neighbourOn(axis("blend.clock"), "distance", 1)).toBe("time");
});

test.each([1, 2, 3])("the search finds the bottom of a stepped bowl, within its bounds (seed %i)", (seed) => {
  const cost = ({ a, b, c }) => Math.round(200 * (a - 0.7) ** 2) / 200 + (b - 9) ** 2 + (c === "right" ? 0 : 1);
  const dimensions = [
    { key: "a", low: 0, high: 1 },
    { key: "b", low: -2, high: 2 },
    { key: "c", options: ["wrong", "right"] },
  ];
  const start = { a: 0, b: 0, c: "wrong", kept: 5 };
  const found = minimise({ start, dimensions, cost, tries: 300, random: seededRandom(seed) });
  expect(found).toMatchObject({ b: 2, c: "right", kept: 5 });
  expect(Math.abs(found.a - 0.7)).toBeLessThan(0.06);
});
