import { clamp } from "./numbers.ts";

type Value = number | string | boolean;

/** One thing that a search may change: a number between two ends, or one of some options. */
export type Dimension = { key: string } & ({ low: number; high: number } | { options: readonly Value[] });

export type Point = Readonly<Record<string, Value | undefined>>;

export interface Search {
  /** Every dimension has a value here. Other keys are carried along. */
  start: Point;
  dimensions: readonly Dimension[];
  /** Lower is better. It need not be smooth, and may give Infinity as soon as it sees that it will not get `below`. */
  cost(point: Point, below: number): number;
  tries: number;
  random(): number;
}

/** The spread of a change, as a fraction of its dimension's range, on the first try and on the last. */
const SPREAD = [0.35, 0.08];

/**
 * The best point found in so many tries, which is never worse than the start. Each try changes some dimensions of the
 * best so far: many of them at first, and one at the end. That suits a few hundred tries of a cost with steps in it,
 * where there is no gradient to follow. Numbers get three significant digits, so the answer is one that can be typed.
 */
export function minimise({ start, dimensions, cost, tries, random }: Search): Point {
  let [best, least] = [start, cost(start, Infinity)];
  for (let i = 0; i < tries && dimensions.length > 0; i++) {
    const chance = 1 - Math.log(i + 2) / Math.log(tries + 2);
    const spread = SPREAD[0] * (SPREAD[1] / SPREAD[0]) ** (i / tries);
    const forced = Math.floor(random() * dimensions.length);
    const changes = dimensions
      .filter((_, k) => k === forced || random() < chance)
      .map((dimension) => [dimension.key, nudged(dimension, best[dimension.key], spread, random)]);
    const point = { ...best, ...Object.fromEntries(changes) };
    const value = cost(point, least);
    if (value < least) [best, least] = [point, value];
  }
  return best;
}

function nudged(dimension: Dimension, value: Value | undefined, spread: number, random: () => number): Value {
  if ("options" in dimension) return dimension.options[Math.floor(random() * dimension.options.length)];
  const { low, high } = dimension;
  // Three uniform numbers add up to nearly a normal one.
  const step = 2 * (random() + random() + random() - 1.5) * spread * (high - low);
  return Number(clamp(Number(value) + step, low, high).toPrecision(3));
}
