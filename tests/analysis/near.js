import { expect } from "vitest";

/** Asserts that a number is within `tolerance` of another. null fails, where arithmetic would take it for 0. */
export function expectNear(actual, expected, tolerance, label = "value") {
  expect(actual, label).toBeTypeOf("number");
  expect(Math.abs(actual - expected), `${label} is ${actual}, not ${expected}`).toBeLessThanOrEqual(tolerance);
}

/** The same for angles in degrees, or for anything else that repeats every `period`. */
export function expectNearAround(actual, expected, tolerance, period = 360) {
  expect(actual).toBeTypeOf("number");
  expectNear(actual - period * Math.round((actual - expected) / period), expected, tolerance);
}
