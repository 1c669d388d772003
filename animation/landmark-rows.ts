import { norm } from "../math/numbers.ts";
import type { Clip } from "./clip.ts";
import { createPose, frameOf, JOINT, toWorld } from "./pose.ts";
import type { Rig } from "./rig.ts";

/** Where a rig's landmarks are in some of a clip's frames, a row to each. */
export interface Rows {
  places: Float64Array;
  frames: number[];
  marks: number[];
  kinds: number[];
}

/** x, y and z of each of `marks` in each of `frames`, without the clip's root motion. `joints` are they and their ancestors. */
export function placesAt(
  clip: Clip,
  { skeleton }: Rig,
  marks: number[],
  joints: number[],
  frames: number[],
): Float64Array {
  const world = createPose(skeleton);
  const places = new Float64Array(3 * marks.length * frames.length);
  for (let row = 0, at = 0; row < frames.length; row++) {
    toWorld(world, frameOf(clip.poses, skeleton.parents.length, frames[row]), skeleton.parents, joints);
    for (let i = 0; i < marks.length; i++)
      for (let axis = 0; axis < 3; axis++) places[at++] = world[marks[i] * JOINT + axis];
  }
  return places;
}

/** Per landmark, a number that it shares with its twins. One heel may strike at the seam, and then the other does so away from it. */
export const kindsOf = ({ legs, arms, spine }: Rig): number[] => [
  0,
  ...legs.flatMap(() => [1, 2, 3]),
  ...arms.flatMap(() => [4, 5]),
  ...spine.slice(-1).map(() => 6),
];

/** Per kind, the longest that a weighted sum of a landmark's places in consecutive frames gets, up to the row `end`. */
export function largestByKind({ places, frames, kinds }: Rows, weights: number[], end: number): Float64Array {
  const most = new Float64Array(7);
  const width = 3 * kinds.length;
  const span = weights.length - 1;
  for (let row = 0; row + span <= end; row++) {
    if (frames[row + span] - frames[row] !== span) continue;
    for (let mark = 0; mark < kinds.length; mark++) {
      let x = 0;
      let y = 0;
      let z = 0;
      for (let i = 0, at = row * width + 3 * mark; i <= span; i++, at += width) {
        x += weights[i] * places[at];
        y += weights[i] * places[at + 1];
        z += weights[i] * places[at + 2];
      }
      most[kinds[mark]] = Math.max(most[kinds[mark]], norm(x, y, z));
    }
  }
  return most;
}

/** How far the fastest landmark moves from the hips, which come first, between a row and the next. */
export function stepOf({ places, marks }: Rows, row: number): number {
  const width = 3 * marks.length;
  const from = row * width;
  const hipsX = places[from + width] - places[from];
  const hipsZ = places[from + width + 2] - places[from + 2];
  let most = 0;
  for (let a = from, b = from + width; a < from + width; a += 3, b += 3)
    most = Math.max(
      most,
      norm(places[b] - places[a] - hipsX, places[b + 1] - places[a + 1], places[b + 2] - places[a + 2] - hipsZ),
    );
  return most;
}
