import { norm } from "../math/numbers.ts";

/** Metres along the floor, per frame. */
export interface Path {
  x: Float64Array;
  z: Float64Array;
}

export const createPath = (frames: number): Path => ({ x: new Float64Array(frames), z: new Float64Array(frames) });

/** The hips' path without their sway, from 0; null if it goes nowhere. */
export function rootMotionOf({ x, z }: Path, fps: number, loops: boolean, legLength: number): Path | null {
  const last = x.length - 1;
  const [netX, netZ] = [x[last] - x[0], z[last] - z[0]];
  const straight = createPath(x.length);
  let [furthest, strays] = [0, 0];
  for (let i = 0; i <= last; i++) {
    straight.x[i] = (netX * i) / last;
    straight.z[i] = (netZ * i) / last;
    furthest = Math.max(furthest, norm(x[i] - x[0], z[i] - z[0]));
    strays = Math.max(strays, norm(x[i] - x[0] - straight.x[i], z[i] - z[0] - straight.z[i]));
  }
  const roams = furthest > 1.5 * legLength;
  if (!roams && norm(netX, netZ) < (loops ? 0.1 : 0.4) * legLength) return null;
  if (strays < (loops ? 0.5 : 0.15) * legLength) return straight;
  // A moving average over about a stride.
  const reach = Math.min(last, Math.round(0.45 * fps));
  return { x: smoothed(x, reach), z: smoothed(z, reach) };
}

/** The mean of the values within `reach` of each, less the first value. */
function smoothed(values: Float64Array, reach: number): Float64Array {
  const means = new Float64Array(values.length);
  let total = 0;
  for (let i = -reach; i <= reach; i++) total += reflected(values, i);
  for (let i = 0; i < values.length; i++) {
    if (i > 0) total += reflected(values, i + reach) - reflected(values, i - reach - 1);
    means[i] = total / (2 * reach + 1) - values[0];
  }
  return means;
}

/** Continues the values past each end by reflection, so that a moving average keeps both ends. */
function reflected(values: Float64Array, i: number): number {
  const last = values.length - 1;
  if (i < 0) return 2 * values[0] - values[-i];
  return i > last ? 2 * values[last] - values[2 * last - i] : values[i];
}
