import { clamp, ramp, smooth, wrap } from "../../math/numbers.ts";
import type { Sampling } from "../measure/tracks.ts";

/** A clip's frames, for work that looks at their neighbours. */
export interface Frames extends Sampling {
  count: number;
  /** The frame that stands for any index: a loop wraps, and a one-shot holds its ends. */
  at(index: number): number;
}

export function framesOf(count: number, { rate, loop }: Sampling): Frames {
  return { count, rate, loop, at: (index) => (loop ? wrap(index, count - 1) : clamp(index, 0, count - 1)) };
}

/** A falloff that eases from 1 to 0 in `length` seconds. */
export const fading =
  (length: number) =>
  (seconds: number): number =>
    1 - smooth(ramp(seconds, 0, length));

/** Per frame, the largest of its neighbours' values, each weighted by `falloff` of its distance in seconds. */
export function spread(values: Float64Array, { rate, at }: Frames, falloff: (seconds: number) => number): Float64Array {
  const weights: number[] = [];
  while (falloff(weights.length / rate) > 0) weights.push(falloff(weights.length / rate));
  return values.map((_, i) =>
    weights.reduce((most, weight, k) => Math.max(most, weight * values[at(i - k)], weight * values[at(i + k)]), 0),
  );
}
