import { expect, test } from "vitest";
import { Spring, softMax } from "../../math/spring.ts";

function after(seconds, steps, { value = 1, velocity = 0, goal = 0, halfLife = 0.1 } = {}) {
  const spring = new Spring();
  spring.reset(value, velocity);
  for (let i = 0; i < steps; i++) spring.step(goal, halfLife, seconds / steps);
  return spring;
}

test("from rest it covers half the way in a half-life", () => {
  expect(after(0.1, 1, { value: 3, goal: 5 }).value).toBeCloseTo(4, 3);
});

test.each([1, 3, 12, 1000])("in %i steps it follows x = (x₀ + (v₀ + ωx₀)t)·e^(−ωt) exactly", (steps) => {
  const [omega, t] = [16.78, 0.2];
  const { value, velocity } = after(t, steps, { velocity: -4 });
  expect(value).toBeCloseTo((1 + (omega - 4) * t) * Math.exp(-omega * t), 10);
  expect(velocity).toBeCloseTo((-4 - omega * (omega - 4) * t) * Math.exp(-omega * t), 10);
});

test("from rest it never overshoots, however long or uneven its steps", () => {
  const spring = after(0, 0);
  for (const dt of [0.001, 0.3, 0.016, 0.016, 1, 50]) {
    const before = spring.value;
    expect(spring.step(0, 0.1, dt)).toBeLessThan(before);
    expect(spring.value).toBeGreaterThanOrEqual(0);
  }
});

test("a step of no time changes nothing", () => {
  expect(after(0, 1, { velocity: 2 })).toMatchObject({ value: 1, velocity: 2 });
});

test("a soft maximum is exact outside its width, and a quarter of that higher at the corner", () => {
  expect([softMax(1, 0, 0.4), softMax(0, 0.4, 0.4)]).toEqual([1, 0.4]);
  expect(softMax(2, 2, 0.4)).toBeCloseTo(2.1, 12);
});
