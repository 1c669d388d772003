import { Quaternion, Vector } from "../math/mutable.ts";
import { add, normalize, rotate, subtract, type Vec3 } from "../math/vector.ts";
import type { RawClip } from "./clip.ts";
import { gazeOf } from "./gaze.ts";
import { createPath, type Path } from "./path.ts";
import { frameOf, JOINT, type Pose, positionOf, rotationOf, toWorld, withAncestors, worldOf } from "./pose.ts";
import { landmarks, type Rig } from "./rig.ts";
import type { Shapes } from "./shapes.ts";

/** The few things per frame that show whether a clip loops, travels and turns. */
export interface Outline {
  fps: number;
  /** The hips'. */
  path: Path;
  /** The landmarks' coordinates, less the hips' x and z. */
  shapes: Shapes;
  /** Where the pelvis and the head face, in radians from +Z. */
  yaws: Float64Array;
  headYaws: Float64Array;
  /** Per leg, the ankle from the hips. */
  feet: Path[];
  /** Metres from the floor to the lowest point of any sole. */
  clearances: Float64Array;
}

export function outlineOf({ poses, frames, fps }: RawClip, rig: Rig): Outline {
  const { parents, rest } = rig.skeleton;
  const marks = landmarks(rig);
  const joints = withAncestors(parents, marks);
  const world = worldOf(rest, parents);
  const gaze = gazeOf(rig, parents, world);
  const [path, feet] = [createPath(frames), rig.legs.map(() => createPath(frames))];
  const [yaws, headYaws, clearances] = [0, 1, 2].map(() => new Float64Array(frames));
  const width = 3 * marks.length;
  const values = new Float64Array(frames * width);
  for (let frame = 0; frame < frames; frame++) {
    toWorld(world, frameOf(poses, parents.length, frame), parents, joints);
    const x = world[rig.hips * JOINT];
    const z = world[rig.hips * JOINT + 2];
    path.x[frame] = x;
    path.z[frame] = z;
    for (let mark = 0, at = frame * width; mark < marks.length; mark++, at += 3) {
      values[at] = world[marks[mark] * JOINT] - x;
      values[at + 1] = world[marks[mark] * JOINT + 1];
      values[at + 2] = world[marks[mark] * JOINT + 2] - z;
    }
    for (let leg = 0; leg < feet.length; leg++) {
      feet[leg].x[frame] = world[rig.legs[leg].foot * JOINT] - x;
      feet[leg].z[frame] = world[rig.legs[leg].foot * JOINT + 2] - z;
    }
    yaws[frame] = pelvisYaw(world, rig);
    headYaws[frame] = gaze ? gaze(world) : yaws[frame];
    clearances[frame] = clearanceOf(world, rig);
  }
  return { fps, path, shapes: { values, width }, yaws, headYaws, feet, clearances };
}

/** Metres from the floor to the lowest point of any sole. */
export function clearanceOf(world: Pose, { legs }: Rig): number {
  let lowest = Infinity;
  for (let i = 0; i < legs.length; i++) {
    lowest = Math.min(lowest, placePoint(world, legs[i].foot, legs[i].heelPoint).y);
    lowest = Math.min(lowest, placePoint(world, legs[i].toe, legs[i].toePoint).y);
  }
  return lowest;
}

const [placed, origin, quaternion] = [new Vector(), new Vector(), new Quaternion()];

/** `pointOn` for work done every frame. Each call overwrites the last one's result. */
export function placePoint(world: Pose, joint: number, point: Vec3): Vector {
  placed.set(point[0], point[1], point[2]).rotate(quaternion.read(world, joint * JOINT + 3));
  return placed.add(origin.read(world, joint * JOINT));
}

export const pointOn = (world: Pose, joint: number, point: Vec3): Vec3 =>
  add(positionOf(world, joint), rotate(rotationOf(world, joint), point));

/** The unit vector from the right hip joint to the left. */
export const pelvisAxis = (world: Pose, { legs }: Rig): Vec3 =>
  normalize(subtract(positionOf(world, legs[0].upper), positionOf(world, legs[1].upper)));

export function pelvisYaw(world: Pose, { legs }: Rig): number {
  const left = legs[0].upper * JOINT;
  const right = legs[1].upper * JOINT;
  return Math.atan2(world[right + 2] - world[left + 2], world[left] - world[right]);
}
