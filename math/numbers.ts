export const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));
export const lerp = (a: number, b: number, t: number): number => a + (b - a) * t;
/** `value` modulo `period`, never negative. */
export const wrap = (value: number, period: number): number => value - period * Math.floor(value / period);
/** The same angle in radians, from −π to π. */
export const wrapAngle = (radians: number): number => wrap(radians + Math.PI, 2 * Math.PI) - Math.PI;
/** The length of a vector. `Math.hypot` guards against overflow, and is many times slower for it. */
export const norm = (x: number, y: number, z = 0): number => Math.sqrt(x * x + y * y + z * z);

export function range(count: number): number[] {
  const indices: number[] = [];
  for (let i = 0; i + 1 <= count; i++) indices.push(i);
  return indices;
}

/** 0 at `from`, 1 at `to`, clamped; a step where `to` is not above `from`. */
export function ramp(value: number, from: number, to: number): number {
  return to > from ? clamp((value - from) / (to - from), 0, 1) : Number(value >= to);
}

/** Eases a fraction from 0 to 1 so that it starts and ends at rest. */
export const smooth = (fraction: number): number => fraction * fraction * (3 - 2 * fraction);

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

/** NaN for no values. */
export const mean = (values: ArrayLike<number>): number => sum(values) / values.length;

/** Interpolated between neighbours; NaN for no values. */
export function quantiles(values: ArrayLike<number>, fractions: readonly number[]): number[] {
  const sorted = new Float64Array(values).sort();
  return fractions.map((fraction) => {
    const at = (sorted.length - 1) * fraction;
    return lerp(sorted[Math.floor(at)], sorted[Math.ceil(at)], at % 1);
  });
}

export const quantile = (values: ArrayLike<number>, fraction: number): number => quantiles(values, [fraction])[0];

export const median = (values: ArrayLike<number>): number => quantile(values, 0.5);

/** Unlike `Math.max(...values)`, safe on the frames of a long take. −Infinity for no values. */
export function largest(values: ArrayLike<number>): number {
  let most = -Infinity;
  for (let i = 0; i < values.length; i++) if (values[i] > most) most = values[i];
  return most;
}

export function smallest(values: ArrayLike<number>): number {
  let least = Infinity;
  for (let i = 0; i < values.length; i++) if (values[i] < least) least = values[i];
  return least;
}

/** The first item with the highest score; undefined where none scores above −Infinity. */
export function best<T>(items: Iterable<T>, score: (item: T) => number): T | undefined {
  let winner: T | undefined;
  let top = -Infinity;
  for (const item of items) {
    const value = score(item);
    if (value > top) [winner, top] = [item, value];
  }
  return winner;
}

export function round(value: number, decimals: number): number {
  // Adding zero turns −0 into 0.
  return Math.round(value * 10 ** decimals) / 10 ** decimals + 0;
}

/** The mean direction of some angles in radians. */
export function meanAngle(angles: ArrayLike<number>): number {
  let [sines, cosines] = [0, 0];
  for (let i = 0; i < angles.length; i++) {
    sines += Math.sin(angles[i]);
    cosines += Math.cos(angles[i]);
  }
  return Math.atan2(sines, cosines);
}

/** A parabola that is 0 where `fraction` is 0 or 1, and 1 half way. */
export const arc = (fraction: number): number => 4 * fraction * (1 - fraction);
