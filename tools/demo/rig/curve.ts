import { MathUtils } from "three";

/** A time, a value and, where it must be exact, the slope there. */
export type Key = readonly [time: number, value: number, slope?: number];
export type Curve = (time: number) => number;

/**
 * A smooth curve through keys in time order, held beyond the ends. Unlike three's splines it never overshoots a key,
 * so a foot keyed at the floor cannot dip under it.
 */
export function curve(...keys: Key[]): Curve {
  const slopes = keys.map(([time, value, slope], i) => {
    if (slope !== undefined) return slope;
    if (i === 0 || i === keys.length - 1) return 0;
    const before = (value - keys[i - 1][1]) / (time - keys[i - 1][0]);
    const after = (keys[i + 1][1] - value) / (keys[i + 1][0] - time);
    return before * after > 0 ? (2 * before * after) / (before + after) : 0;
  });
  return (time) => {
    const next = keys.findIndex((key) => key[0] > time);
    if (next <= 0) return keys[next === 0 ? 0 : keys.length - 1][1];
    const [start, from] = keys[next - 1];
    const [end, to] = keys[next];
    const u = (time - start) / (end - start);
    const bow = (end - start) * u * (1 - u) * (slopes[next - 1] * (1 - u) - slopes[next] * u);
    return MathUtils.lerp(from, to, MathUtils.smoothstep(u, 0, 1)) + bow;
  };
}

/** A cosine with a period of 1 that peaks at `peak`. */
export const cycle = (phase: number, peak = 0) => Math.cos(2 * Math.PI * (phase - peak));
