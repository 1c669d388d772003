import { tableFromArrays } from "apache-arrow";
import { expect, test } from "vitest";
import { chooseChannels, chooseMark } from "../../components/sql/choose-chart.ts";
import { toResult } from "../../components/sql/result.ts";

function chartOf(arrays) {
  const { columns, rows } = toResult(tableFromArrays(arrays));
  const channels = chooseChannels(columns, rows());
  return channels && { ...channels, mark: chooseMark(channels, columns, rows()) };
}

test.each([
  [
    { clip: ["a", "b"], speed_mps: [1, 2] },
    { x: "speed_mps", y: "clip", colour: null, mark: "bar" },
  ],
  [
    { clip: ["a", "a"], foot: ["left", "right"], to_s: [1, 2] },
    { x: "to_s", y: "clip", colour: "foot", mark: "dot" },
  ],
  [
    { frame: [0, 1], time_s: [0, 0.1], height_m: [0, 1] },
    { x: "time_s", y: "height_m", colour: null, mark: "line" },
  ],
  [
    { air_s: [1, 2], rise_m: [3, 4], clip: ["a", "b"] },
    { x: "air_s", y: "rise_m", colour: "clip", mark: "dot" },
  ],
  [{ clip: ["a", "b"] }, null],
  [{ count: [7] }, null],
])("the chart of %j is %j", (arrays, chart) => {
  expect(chartOf(arrays)).toEqual(chart);
});
