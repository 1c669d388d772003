import { expect, test } from "vitest";
import { PlugPoint } from "../../core/plug-point.ts";

test("a point that was never filled throws, and one filled with nothing is empty", () => {
  const point = new PlugPoint("readers");
  expect(() => point.all).toThrow("No readers are installed");
  point.fill();
  expect(point.all).toEqual([]);
});
