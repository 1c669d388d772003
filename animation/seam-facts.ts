import { best, largest, median, norm, range } from "../math/numbers.ts";
import { type Quat, rotationAngle } from "../math/vector.ts";
import type { Clip } from "./clip.ts";
import { kindsOf, largestByKind, placesAt, type Rows, stepOf } from "./landmark-rows.ts";
import { rotationOf, withAncestors } from "./pose.ts";
import { landmarks, type Rig } from "./rig.ts";

/** Seconds at each end that show how a clip usually moves. Together they hold a whole gait cycle. */
const WINDOW = 0.7;
/** A key that moves less than this fraction of the step beside it only repeats a pose. */
const HELD = 0.1;
/** The fewest frames looked at there, whatever the rate. */
const LEAST_WINDOW = 4;

/** A pop stands out this many times from the rest of the clip, where heels strike and keys are sparse too. */
export const STANDS_OUT = 1.7;

/** The joint at which something is worst, with the most that it and its twin show of it away from the seam. */
export interface Worst {
  joint: number;
  value: number;
  usual: number;
}

/** How a clip's end meets its start, going by the keys that its file has. */
export interface SeamFacts {
  /** Metres between the last pose and the first, beyond the step that a missing closing key accounts for. */
  gap: Worst;
  /** Radians between them, likewise. */
  twist: Omit<Worst, "usual">;
  /** m/s by which velocity changes across the seam. */
  kink: Worst;
  /** m/s by which the pace of the whole pose does, which shows a clip that speeds up all through. */
  surge: Omit<Worst, "joint">;
  /** Keys at either end that only repeat their neighbour. */
  repeats: number;
  /** How many of those are at the start. */
  leading: number;
  /** Metres that the fastest joint moves in a frame, at the slower end, and at the median. */
  step: number;
  usualStep: number;
}

/** The step across the seam should be the mean of those on either side of it. */
const SURPRISE = [0.5, -1.5, 1.5, -0.5];

/**
 * null for a clip of too few keys to tell. Most of a pack's clips neither loop nor step, and are not `thorough`: a few
 * frames at each end do for them.
 */
export function seamFacts(clip: Clip, rig: Rig, thorough: boolean): SeamFacts | null {
  const last = clip.frames - 1;
  if (last < 5) return null;
  const marks = landmarks(rig);
  const joints = withAncestors(rig.skeleton.parents, marks);
  const reach = Math.max(LEAST_WINDOW, thorough ? Math.round(WINDOW * clip.fps) : 0);
  const cut = last > 2 * reach;
  const frames = cut ? range(2 * reach + 2).map((i) => (i > reach ? last - 2 * reach - 1 + i : i)) : range(last + 1);
  const rows: Rows = { places: placesAt(clip, rig, marks, joints, frames), frames, marks, kinds: kindsOf(rig) };
  const end = frames.length - 1;
  const wrapped = clip.seam === "wrapped";
  // The closing frame that baking added is the seam itself.
  const usual = (weights: number[]): Float64Array => largestByKind(rows, weights, end - Number(wrapped));
  const steps = range(end).map((row) => (cut && row === reach ? Number.NaN : stepOf(rows, row)));
  const known = steps.filter((step) => step >= 0);
  const [head, tail] = [heldAt(steps), heldAt(steps.toReversed())];
  // Animation on twos holds every other key, at the seam as anywhere.
  const stepped = known
    .slice(head, known.length - tail)
    .some((step, i, inner) => step < HELD * Math.min(inner[i - 1], inner[i + 1]));
  // Pace goes by proportion, since a swing gains more in a frame than a stance has at all.
  const usualSurge = largest(
    steps.map((step, row) => Math.abs(step - steps[row - 1]) / (Math.min(step, steps[row - 1]) + 1e-6) || 0),
  );
  return {
    gap: wrapped
      ? worstOf(rows, [end - 2, end - 1, 0, 1], SURPRISE, usual(SURPRISE), 1)
      : worstOf(rows, [end, 0], [1, -1], null, 1),
    twist: twistOf(clip, rig, joints),
    kink: worstOf(rows, [end - 1, end, 0, 1], [1, -1, -1, 1], usual([1, -2, 1]), clip.fps),
    surge: {
      value: Math.abs(steps[0] - steps[end - 1]) * clip.fps,
      usual: usualSurge * (Math.min(steps[0], steps[end - 1]) + 1e-6) * clip.fps,
    },
    repeats: stepped ? 0 : head + tail,
    leading: stepped ? 0 : head,
    step: Math.min(steps[head], steps[end - 1 - tail]),
    usualStep: median(known),
  };
}

/** The landmark for which a weighted sum of its places in the rows `picked` stands out most. */
function worstOf(
  { places, marks, kinds }: Rows,
  picked: number[],
  weights: number[],
  usual: Float64Array | null,
  unit: number,
): Worst {
  const all = marks.map((joint, mark) => {
    const along = (axis: number): number => {
      let total = 0;
      for (let i = 0; i < picked.length; i++)
        total += weights[i] * places[3 * (picked[i] * marks.length + mark) + axis];
      return total;
    };
    return { joint, value: unit * norm(along(0), along(1), along(2)), usual: unit * (usual?.[kinds[mark]] ?? 0) };
  });
  return best(all, (each) => each.value - STANDS_OUT * each.usual) ?? all[0];
}

const heldAt = (steps: readonly number[]): number =>
  range(steps.length >> 1).findLast(
    (count) => count > 0 && steps[0] < HELD * steps[count] && largest(steps.slice(0, count)) < HELD * steps[count],
  ) ?? 0;

function twistOf({ poses, frames, seam }: Clip, { skeleton }: Rig, joints: number[]): SeamFacts["twist"] {
  const at = (joint: number, frame: number): Quat => rotationOf(poses, frame * skeleton.parents.length + joint);
  const turn = (joint: number, a: number, b: number): number => rotationAngle(at(joint, a), at(joint, b));
  const beyond = (joint: number): number =>
    seam === "wrapped"
      ? turn(joint, frames - 2, 0) - 2 * Math.max(turn(joint, 0, 1), turn(joint, frames - 3, frames - 2))
      : turn(joint, frames - 1, 0);
  const joint = best(joints, beyond) ?? 0;
  return { joint, value: Math.max(0, beyond(joint)) };
}
