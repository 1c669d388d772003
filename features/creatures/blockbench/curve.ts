import { hermite, keyBefore } from "../../../loaders/scene/keys.ts";
import { clamp, lerp } from "../../../math/numbers.ts";
import type { Evaluator, Signal } from "./molang.ts";
import type { Key } from "./project.ts";

interface Knot {
  key: Key;
  /** The values on the way in and on the way out, which differ where the curve jumps. */
  pre: Signal;
  post: Signal;
  jumps: boolean;
}

/** Seconds. Key times are saved rounded, so a frame that is this near a key is on it. */
const ON_KEY = 1 / 1200;
const AXES = ["x", "y", "z"] as const;

/** One axis of one channel, as Blockbench plays it. There must be at least one key. */
export function curveOf(keys: readonly Key[], axis: number, loops: boolean, { compile }: Evaluator): Signal {
  const knots = keys
    .toSorted((a, b) => a.time - b.time)
    .map((key): Knot => {
      const points = key.data_points.length > 0 ? key.data_points : [key];
      const values = points.map((point) => compile(point[AXES[axis]], Number(key.channel === "scale")));
      return { key, pre: values[0], post: values[values.length - 1], jumps: values.length > 1 };
    });
  const times = knots.map(({ key }) => key.time);
  // A loop's last key repeats its first, so the neighbours across the seam are the second from each end.
  const wraps = loops && knots.length >= 3;
  let at = 0;
  return (time) => {
    at = keyBefore(times, time + ON_KEY, at);
    const [from, to] = [knots[at], knots[at + 1]];
    if (time <= times[at] + ON_KEY) return from.pre(time);
    if (!to || from.key.interpolation === "step") return from.post(time);
    const [start, end] = [from.post(time), to.pre(time)];
    const fraction = (time - times[at]) / (times[at + 1] - times[at]);
    const kinds = [from.key.interpolation, to.key.interpolation];
    if (kinds.includes("catmullrom")) {
      const earlier = from.jumps ? undefined : (knots[at - 1] ?? (wraps ? knots.at(-2) : undefined));
      const later = to.jumps ? undefined : (knots[at + 2] ?? (wraps ? knots[1] : undefined));
      // Its slopes take no account of how the keys are spaced.
      const [slopeIn, slopeOut] = [end - (earlier?.post(time) ?? start), (later?.pre(time) ?? end) - start];
      return hermite(start, slopeIn / 2, end, slopeOut / 2, fraction);
    }
    return kinds.includes("bezier") ? bezier(from.key, start, to.key, end, axis, fraction) : lerp(start, end, fraction);
  };
}

/** Handles are offsets from their keys, in seconds and in value. */
function bezier(from: Key, start: number, to: Key, end: number, axis: number, fraction: number): number {
  const gap = to.time - from.time;
  const lead = clamp(from.bezier_right_time[axis] / gap, 0, 1);
  const trail = clamp(-to.bezier_left_time[axis] / gap, 0, 1);
  let [low, high] = [0, 1];
  while (high - low > 1e-7) {
    const middle = (low + high) / 2;
    if (hermite(0, 3 * lead, 1, 3 * trail, middle) < fraction) low = middle;
    else high = middle;
  }
  return hermite(start, 3 * from.bezier_right_value[axis], end, -3 * to.bezier_left_value[axis], low);
}
