import type { Flips } from "../../../animation/clip.ts";

/** Keys whose dot product is below this are near each other with opposite signs, and not just far apart. */
const FLIPPED = -0.5;
/** How far compression may move a component. */
const SLACK = 2e-3;

type Convention = (x: number, y: number, z: number, w: number) => boolean;

const leads = (...parts: number[]): boolean => Math.max(...parts) >= -Math.min(...parts) - SLACK;

/** Ways in which exporters choose each key's sign by itself: by w, by the largest part, or as it comes from a matrix. */
const CONVENTIONS: Convention[] = [
  (_x, _y, _z, w) => w > 0,
  leads,
  (x, y, z, w) => w > 0.5 - SLACK || (w > -0.5 - SLACK && leads(x, y, z)),
];

interface Rotations {
  times: ArrayLike<number>;
  values: Float32Array;
  cubic: boolean;
}

/**
 * Where a bone's rotation keys change sign; null if they do not. Nearly every file has changes that come of a
 * convention, and glTF requires players to slerp those the short way, so they count only under a spline.
 */
export function flipsOf({ times, values, cubic }: Rotations, bone: string, start: number): Flips | null {
  const [first, stride] = cubic ? [4, 12] : [0, 4];
  let count = 0;
  let time = 0;
  for (let key = 1, b = first + stride; key < times.length; key++, b += stride) {
    let dot = 0;
    for (let i = 0; i < 4; i++) dot += values[b - stride + i] * values[b + i];
    if (dot < FLIPPED && count++ === 0) time = times[key] - start;
  }
  if (count === 0 || (!cubic && CONVENTIONS.some((convention) => follows(values, convention)))) return null;
  return { bone, count, time, cubic };
}

function follows(values: Float32Array, convention: Convention): boolean {
  for (let i = 0; i < values.length; i += 4)
    if (!convention(values[i], values[i + 1], values[i + 2], values[i + 3])) return false;
  return true;
}
