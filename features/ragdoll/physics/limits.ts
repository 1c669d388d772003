// Rapier limits a ball joint's three axes one by one, which makes no cone, so the limits are applied here.

import { createPose, type Pose, positionOf, rotationOf } from "../../../animation/pose.ts";
import { STANDARD } from "../../../locomotion/course/course.ts";
import { CourseRun } from "../../../locomotion/course/course-run.ts";
import type { Moveset } from "../../../locomotion/moveset/moveset.ts";
import { best, clamp, largest, norm } from "../../../math/numbers.ts";
import {
  align,
  angleBetween,
  axisAngle,
  conjugate,
  cross,
  DEGREES,
  FORWARD,
  LEFT,
  multiply,
  normalize,
  type Quat,
  rotate,
  rotationAngle,
  swing,
} from "../../../math/vector.ts";
import { KINDS, type Part } from "./parts.ts";

/** Radians either way from the middle of a joint's range: its swing, the sideways part of that, and its twist. */
export interface Reach {
  cone: number;
  sideways: number;
  twist: number;
}

/** A joint's range. Its frames have X along the limb, and Z along the hinge where there is one. */
export interface Limit {
  /** The middle of the range in the parent joint's frame, and the limb in its own joint's. */
  middle: Quat;
  limb: Quat;
  usual: Reach;
  /** What the character's own clips take up, with a margin. */
  least: Reach;
}

const MARGIN = 10 / DEGREES;
/** A knee or an elbow that the clips bend this far shows its hinge. Its range is then centred on `HALF_BENT`. */
const [SHOWS_HINGE, HALF_BENT, HINGE_PLAY] = [20 / DEGREES, 70 / DEGREES, 25 / DEGREES];
const SAMPLE_EVERY = 12;

/** Each part's range. It is centred by how the character moves, since a rest pose may be a T or the middle of a stride. */
export function findLimits(moveset: Moveset, parts: readonly Part[]): Limit[] {
  const { skeleton } = moveset.rig;
  const poses: Pose[] = [];
  for (const lock of [false, true]) {
    const run = new CourseRun(moveset, { "feet.lock": lock }, STANDARD);
    while (run.step()) {
      if (run.steps % SAMPLE_EVERY > 0) continue;
      poses.push(createPose(skeleton));
      run.controller.pose(poses[poses.length - 1], [...skeleton.parents.keys()]);
    }
  }
  return parts.map((part) => limitOf(part, poses));
}

function limitOf({ kind, joint, axis }: Part, poses: readonly Pose[]): Limit {
  const turns = poses.map((pose) => rotationOf(pose, joint));
  const straight = positionOf(poses[0], joint);
  const bend = (turn: Quat): number => angleBetween(straight, rotate(turn, axis));
  const mostBent = best(turns, bend) as Quat;
  const hinged = (kind === "shin" || kind === "forearm") && bend(mostBent) > SHOWS_HINGE;
  const hinge = normalize(cross(straight, rotate(mostBent, axis)));
  const limb = hinged ? align(LEFT, FORWARD, axis, rotate(conjugate(mostBent), hinge)) : swing(LEFT, axis);
  const some = turns.filter((_, i) => i % 8 === 0);
  const centre = hinged
    ? multiply(axisAngle(hinge, HALF_BENT - bend(mostBent)), mostBent)
    : (best(some, (turn) => -some.reduce((all, other) => all + rotationAngle(turn, other) ** 2, 0)) as Quat);
  const frames = { middle: multiply(centre, limb), limb };
  const seen = turns.map((turn) => reachOf(anglesOf(frames, turn)));
  const [cone, twist] = [KINDS[kind].cone / DEGREES, KINDS[kind].twist / DEGREES];
  return {
    ...frames,
    usual: { cone, twist, sideways: hinged ? HINGE_PLAY : cone },
    least: eachOf((key) => largest(seen.map((reach) => reach[key])) + MARGIN),
  };
}

const eachOf = (value: (key: keyof Reach) => number): Reach => ({
  cone: value("cone"),
  sideways: value("sideways"),
  twist: value("twist"),
});

/** The twist about X, and then the swing as a rotation vector in Y and Z. */
type Angles = [twist: number, y: number, z: number];

function anglesOf({ middle, limb }: Pick<Limit, "middle" | "limb">, local: Quat): Angles {
  const turn = multiply(conjugate(middle), multiply(local, limb));
  const sign = turn[3] < 0 ? -1 : 1;
  const twist = 2 * Math.atan2(sign * turn[0], sign * turn[3]);
  const [, y, z, w] = multiply(turn, axisAngle(LEFT, -twist));
  const k = (2 * sign * Math.atan2(norm(y, z), Math.abs(w))) / (norm(y, z) || 1);
  return [twist, k * y, k * z];
}

const reachOf = ([twist, y, z]: Angles): Reach => ({ cone: norm(y, z), sideways: Math.abs(y), twist: Math.abs(twist) });

/** The range under `hits.limits`. */
const rangeOf = ({ usual, least }: Limit, fraction: number): Reach =>
  eachOf((key) => Math.max(fraction * usual[key], least[key]));

/** Radians by which a joint's local rotation is outside its range; 0 within it. */
export function pastLimit(limit: Limit, fraction: number, local: Quat): number {
  const [range, reach] = [rangeOf(limit, fraction), reachOf(anglesOf(limit, local))];
  return Math.max(0, reach.cone - range.cone, reach.sideways - range.sideways, reach.twist - range.twist);
}

/** `local` brought within its range, or itself. The range gives way to `animated`, so it never fights an emote. */
export function withinLimit(limit: Limit, fraction: number, local: Quat, animated: Quat): Quat {
  if (pastLimit(limit, fraction, local) === 0) return local;
  const [range, own] = [rangeOf(limit, fraction), reachOf(anglesOf(limit, animated))];
  const { cone, sideways, twist } = eachOf((key) => Math.max(range[key], own[key]));
  const [x, y, z] = anglesOf(limit, local);
  const side = clamp(y, -sideways, sideways);
  const swung = axisAngle(normalize([0, side, z]), Math.min(cone, norm(side, z)));
  const turn = multiply(swung, axisAngle(LEFT, clamp(x, -twist, twist)));
  return multiply(multiply(limit.middle, turn), conjugate(limit.limb));
}
