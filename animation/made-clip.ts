import { axisAngle, conjugate, IDENTITY, LEFT, multiply } from "../math/vector.ts";
import type { Clip } from "./clip.ts";
import { clearanceOf } from "./outline.ts";
import { createPose, JOINT, type Pose, placePose, rootsOf, rotationOf, worldOf } from "./pose.ts";
import type { Leg, Rig } from "./rig.ts";

const FPS = 60;

/** A clip of about `seconds`, each frame of which `write` fills with a local pose. */
export function makeClip(
  name: string,
  seconds: number,
  loop: boolean,
  rig: Rig,
  write: (pose: Pose, time: number) => void,
): Clip {
  const frames = Math.max(2, Math.round(seconds * FPS) + 1);
  const pose = createPose(rig.skeleton);
  const poses = new Float32Array(frames * pose.length);
  for (let frame = 0; frame < frames; frame++) {
    write(pose, frame / FPS);
    poses.set(pose, frame * pose.length);
  }
  const seam = loop ? "closed" : "open";
  return { name, fps: FPS, frames, duration: (frames - 1) / FPS, loop, seam, poses, rootMotion: null };
}

/** Pitches one joint of a local pose about the character's left axis. A positive angle swings a hanging limb back. */
export function pitch(pose: Pose, { skeleton }: Rig, joint: number, radians: number): void {
  const parent = skeleton.parents[joint];
  const above = parent < 0 ? IDENTITY : rotationOf(worldOf(pose, skeleton.parents), parent);
  const quaternion = multiply(multiply(conjugate(above), axisAngle(LEFT, radians)), above);
  pose.set(multiply(quaternion, rotationOf(pose, joint)), joint * JOINT + 3);
}

/** Bends a leg's knee by twice `radians`, keeping its foot level and about where it was under the hip. */
export function crouch(pose: Pose, rig: Rig, { upper, lower, foot }: Leg, radians: number): void {
  pitch(pose, rig, upper, -radians);
  pitch(pose, rig, lower, 2 * radians);
  pitch(pose, rig, foot, -radians);
}

/** `clearanceOf`, for a local pose. */
export const clearanceIn = (pose: Pose, rig: Rig): number => clearanceOf(worldOf(pose, rig.skeleton.parents), rig);

export function raise(pose: Pose, { skeleton }: Rig, metres: number): void {
  placePose(pose, rootsOf(skeleton.parents), 0, metres, 0, 0);
}
