import { clamp, norm } from "../math/numbers.ts";

/** Metres along the floor, per frame. */
export interface Path {
  x: Float64Array;
  z: Float64Array;
}

/** Hips sway less than `most` legs to either side of their way. On a short path, less than that is already part of it. */
const SWAY = { most: 0.06, least: 0.01, ofExtent: 0.04 };
/** Seconds either way over which sway averages out: about a stride in all. */
export const STRIDE_REACH = 0.45;

export const createPath = (frames: number): Path => ({ x: new Float64Array(frames), z: new Float64Array(frames) });

/** The frames at which a path changes direction by more than sway, with both ends (Douglas and Peucker's method). */
function cornersOf({ x, z }: Path, legLength: number): number[] {
  let extent = 0;
  for (let i = 0; i < x.length; i++) extent = Math.max(extent, norm(x[i] - x[0], z[i] - z[0]));
  const sway = clamp(SWAY.ofExtent * extent, SWAY.least * legLength, SWAY.most * legLength);
  const corners = [0];
  const ahead = [x.length - 1];
  for (let to = ahead.at(-1); to !== undefined; to = ahead.at(-1)) {
    const from = corners[corners.length - 1];
    const [dx, dz] = [x[to] - x[from], z[to] - z[from]];
    let [furthest, most] = [-1, sway];
    for (let i = from + 1; i < to; i++) {
      const along = Math.min(
        1,
        Math.max(0, ((x[i] - x[from]) * dx + (z[i] - z[from]) * dz) / (dx * dx + dz * dz) || 0),
      );
      const off = norm(x[i] - x[from] - along * dx, z[i] - z[from] - along * dz);
      if (off <= most) continue;
      furthest = i;
      most = off;
    }
    if (furthest < 0) corners.push(ahead.pop() as number);
    else ahead.push(furthest);
  }
  return corners;
}

/** Calls `visit` for each frame after the first, with the frames of the corners on either side and the unit vector between them. */
function alongCorners(
  path: Path,
  legLength: number,
  visit: (i: number, from: number, x: number, z: number, length: number) => void,
): void {
  const corners = cornersOf(path, legLength);
  corners.slice(1).forEach((to, k) => {
    const from = corners[k];
    const [dx, dz] = [path.x[to] - path.x[from], path.z[to] - path.z[from]];
    const length = norm(dx, dz);
    for (let i = from + 1; i <= to; i++) visit(i, from, dx / (length || 1), dz / (length || 1), length);
  });
}

/** Per frame, the metres covered so far. It never falls, and sway adds nothing to it. */
export function distancesAlong(path: Path, legLength: number): Float64Array {
  const distances = new Float64Array(path.x.length);
  alongCorners(path, legLength, (i, from, x, z, length) => {
    const along = (path.x[i] - path.x[from]) * x + (path.z[i] - path.z[from]) * z;
    distances[i] = Math.max(distances[i - 1], distances[from] + Math.min(along, length));
  });
  return distances;
}

/**
 * The hips' path from 0, without their sway. Only what is across their way is smoothed, since a moving average along it
 * would set off before a start does, and cut a pivot short.
 */
export function withoutSway(hips: Path, fps: number, legLength: number): Path {
  const aside = createPath(hips.x.length);
  alongCorners(hips, legLength, (i, from, x, z) => {
    const left = (hips.x[i] - hips.x[from]) * z - (hips.z[i] - hips.z[from]) * x;
    aside.x[i] = left * z;
    aside.z[i] = -left * x;
  });
  const [x, z] = (["x", "z"] as const).map((axis) => {
    const kept = smoothed(aside[axis], Math.round(STRIDE_REACH * fps));
    for (let i = 0; i < kept.length; i++) kept[i] += hips[axis][i] - hips[axis][0] - aside[axis][i];
    return kept;
  });
  return { x, z };
}

/** The mean of the values within `reach` of each, less the first value. Both ends stay where they are. */
export function smoothed(values: Float64Array, wanted: number): Float64Array {
  const reach = Math.min(values.length - 1, wanted);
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
