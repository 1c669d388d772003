import { frameOf, JOINT, type Pose, positionOf, rotationOf } from "../../animation/pose.ts";
import { largest, mean, median, range } from "../../math/numbers.ts";
import { add, distance, length, reject, rotationAngle, scale, subtract, UP } from "../../math/vector.ts";
import { span } from "../rig/evidence.ts";
import type { Motion } from "./sample.ts";

/** The most frames that capture software puts at either end to hold a T-pose. */
const CALIBRATION_FRAMES = 3;
/** Radians that the bones turn on average, at the least, between a T-pose and the motion. */
const LEAST_JUMP = 0.2;
/** A root snaps if its step is `legs` off the next, and `times` as far off as any other near it. */
const SNAP = { legs: 0.2, times: 5 };
/**
 * A pose is held while it moves less than `still` of the take's longest step, for more than `frames`; fewer are a fault
 * of the seam. Motion stops dead if its last step is `dead` of a usual one.
 */
const HOLD = { still: 0.01, frames: 3, dead: 0.6 };

/** The message for a take that holds a number that is not sound, naming the bone and the time; null for a sound one. */
export function numberError({ world, name, fps }: Motion, names: readonly string[]): string | null {
  const at = firstUnsound(world);
  if (at < 0) return null;
  const [frame, node] = [Math.floor(at / JOINT / names.length), Math.floor(at / JOINT) % names.length];
  return `A key is not a number (NaN), or is vast: bone "${names[node]}"${name && ` in "${name}"`}, near ${(frame / fps).toFixed(2)} s. Fix or delete that key, and export again.`;
}

/** Damaged bytes read as vast numbers as often as they read as NaN, and the squares of those overflow. */
export const isSound = (value: number): boolean => Math.abs(value) < 1e12;

function firstUnsound(values: Float32Array): number {
  for (let i = 0; i < values.length; i++) if (!isSound(values[i])) return i;
  return -1;
}

/** Drops rest poses stuck on either end of a take, which show as one jump far beyond any step near it. */
export function trimCalibration(motion: Motion, nodes: number): Motion {
  const { world, frames } = motion;
  if (frames < 12) return motion;
  const strays = (frameAt: (i: number) => number): number => {
    const stepAt = (i: number): number =>
      change(frameOf(world, nodes, frameAt(i)), frameOf(world, nodes, frameAt(i + 1)));
    if (range(CALIBRATION_FRAMES).every((i) => stepAt(i) <= LEAST_JUMP)) return 0;
    const steps = range(Math.min(frames - 1, 16)).map(stepAt);
    const usual = largest(steps.slice(CALIBRATION_FRAMES));
    const jump = steps.slice(0, CALIBRATION_FRAMES).findLastIndex((step) => step > LEAST_JUMP && step > 3 * usual);
    // A quick move is no calibration: that is held still, and has an ordinary step after it.
    const alone = steps
      .slice(0, CALIBRATION_FRAMES)
      .every((step, i) => i === jump || step < (i < jump ? 1e-3 : 1.5 * usual + 1e-3));
    return alone ? jump + 1 : 0;
  };
  const [head, tail] = [strays((i) => i), strays((i) => frames - 1 - i)];
  return {
    ...motion,
    frames: frames - head - tail,
    trimmed: head + tail > 0 ? [head, tail] : undefined,
    world: world.subarray(head * nodes * JOINT, (frames - tail) * nodes * JOINT),
  };
}

/**
 * Puts back in line, in place, the frames at either end whose pose is right but whose root is somewhere else, as when a
 * cycle's first key is pasted on its end. It returns how many there were at each end.
 */
export function unsnapRoot({ world, frames }: Motion, hips: number, legLength: number): [number, number] | undefined {
  if (frames < 12) return undefined;
  const nodes = world.length / frames / JOINT;
  const mend = (frameAt: (i: number) => number): number => {
    const places = range(Math.min(frames - CALIBRATION_FRAMES, 16)).map((i) =>
      positionOf(world, frameAt(i) * nodes + hips),
    );
    const steps = places.slice(1).map((place, i) => subtract(place, places[i]));
    // Only along the floor, since a landing stops as suddenly.
    const changes = steps.slice(1).map((step, i) => length(reject(subtract(step, steps[i]), UP)));
    const limit = Math.max(SNAP.legs * legLength, SNAP.times * largest(changes.slice(CALIBRATION_FRAMES)));
    const strays = changes.slice(0, CALIBRATION_FRAMES).findLastIndex((change) => change > limit) + 1;
    for (let i = 0; i < strays; i++) {
      const shift = subtract(add(places[strays], scale(steps[strays], i - strays)), places[i]);
      const pose = frameOf(world, nodes, frameAt(i));
      for (let node = 0; node < nodes; node++) pose.set(add(positionOf(pose, node), shift), node * JOINT);
    }
    return strays;
  };
  const [head, tail] = [mend((i) => i), mend((i) => frames - 1 - i)];
  return head + tail > 0 ? [head, tail] : undefined;
}

/**
 * The frames at the start and the end that only hold a pose, as on a timeline longer than its keys, and whether the
 * motion meets them at full pace. null where there are none.
 */
export function heldEnds(
  { world, frames }: Motion,
  joints: readonly number[],
): { counts: [number, number]; dead: boolean } | null {
  const nodes = world.length / frames / JOINT;
  const steps = range(frames - 1).map((frame) =>
    mean(joints.map((joint) => span(world, frame * nodes + joint, (frame + 1) * nodes + joint))),
  );
  const still = HOLD.still * largest(steps);
  const [head, tail] = [steps, steps.toReversed()]
    .map((each) => each.findIndex((step) => step > still))
    .map((count) => (count > HOLD.frames ? count : 0));
  if (head + tail === 0) return null;
  const moving = steps.slice(head, steps.length - tail);
  const brisk = HOLD.dead * median(moving);
  return { counts: [head, tail], dead: (!head || moving[0] > brisk) && (!tail || moving[moving.length - 1] > brisk) };
}

/** Whether any of `nodes` moves visibly; `size` is the character's in the take's units. */
export function moves({ world, frames }: Motion, nodes: readonly number[], size: number): boolean {
  const count = world.length / frames / JOINT;
  const first = frameOf(world, count, 0);
  for (let frame = 1; frame < frames; frame++) {
    const pose = frameOf(world, count, frame);
    for (const node of nodes) {
      if (distance(positionOf(first, node), positionOf(pose, node)) > 1e-4 * size) return true;
      if (rotationAngle(rotationOf(first, node), rotationOf(pose, node)) > 1e-3) return true;
    }
  }
  return false;
}

/** The mean rotation of the nodes between two poses, in radians. */
function change(a: Pose, b: Pose): number {
  const nodes = a.length / JOINT;
  let total = 0;
  for (let node = 0; node < nodes; node++) total += rotationAngle(rotationOf(a, node), rotationOf(b, node));
  return total / nodes;
}
