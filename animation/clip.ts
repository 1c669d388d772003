import { clamp, wrap } from "../math/numbers.ts";
import type { BlendArcs } from "./blend-arcs.ts";
import { JOINT, type Pose } from "./pose.ts";
import { type Channel, channelAt, type Trajectory } from "./trajectory.ts";

/**
 * How a clip's end meets its start. `closed`: the last key repeats the first. `wrapped`: it stops one key short of
 * that, so the first pose was added at the end. `open`: they do not meet.
 */
export type Seam = "closed" | "wrapped" | "open";

/** A baked clip. Its frames are evenly spaced from time 0 to `duration`, both included, even in a loop. */
export interface Clip {
  name: string;
  fps: number;
  frames: number;
  /** Seconds: (frames − 1) / fps. */
  duration: number;
  loop: boolean;
  seam: Seam;
  /** A local pose per frame, with the root motion taken out. Bob and sway stay in, and so do the turns of a one-shot. */
  poses: Float32Array;
  /** Per frame, the root motion that was taken out. null for a clip that stays in place. */
  rootMotion: Trajectory | null;
  /** Of a baked take: seconds on its file's own clock at which it begins. */
  start?: number;
  /** The rate at which its file counts frames, where that is not `fps`. */
  timelineFps?: number;
  /** What baking put right, and so no longer shows in the frames. */
  mended?: Mended;
}

/** Local poses with their root motion still in them. */
export interface RawClip {
  name: string;
  fps: number;
  frames: number;
  poses: Float32Array;
  /** Whether it is known to face +Z, however its body is turned. */
  faced?: boolean;
}

export interface Mended {
  /** Radians from its file's facing to where it faced, before it was turned to +Z. */
  yaw: number;
  /** Whether a key that held the pose, where the closing key belongs, was dropped. */
  held: boolean;
  /** The frames of a stray pose, such as a T-pose, that were dropped from its start and its end. */
  trimmed?: [head: number, tail: number];
  /** The frames of a held pose that were dropped from the start and the end of a gait. */
  paused?: [head: number, tail: number];
  /** The frames at its start and its end whose root was out of line with the rest. */
  snapped?: [head: number, tail: number];
  /** Metres from its file's floor up to the one that it stood on. */
  lowered?: number;
  /** Per bone whose rotation keys change sign from one to the next. */
  flips?: Flips[];
}

export interface Flips {
  bone: string;
  count: number;
  /** Seconds into the take of the first. */
  time: number;
  /** Whether a spline joins its keys. That takes the signs as they are, where a slerp goes the short way. */
  cubic: boolean;
}

/**
 * Adds `weight` times the pose at `time` seconds to a weighted sum. A loop wraps; a one-shot holds its ends.
 * The `first` term overwrites `out`, and the `last` normalises it. This is the controller's hottest loop, so clearing,
 * both keys and normalising share one pass.
 */
export function addClip(
  out: Pose,
  clip: Clip,
  time: number,
  weight: number,
  joints: readonly number[],
  first: boolean,
  last: boolean,
  arcs: BlendArcs | null = null,
): void {
  const { poses, frames } = clip;
  const position = frameAt(clip, time);
  const frame = Math.min(Math.floor(position), frames - 2) | 0;
  const late = weight * (position - frame);
  const early = weight - late;
  const size = (poses.length / frames) | 0;
  for (let i = 0; i < joints.length; i++) {
    const at = joints[i] * JOINT;
    const a = frame * size + at;
    const b = a + size;
    let px = early * poses[a] + late * poses[b];
    let py = early * poses[a + 1] + late * poses[b + 1];
    let pz = early * poses[a + 2] + late * poses[b + 2];
    const ax = poses[a + 3];
    const ay = poses[a + 4];
    const az = poses[a + 5];
    const aw = poses[a + 6];
    const bx = poses[b + 3];
    const by = poses[b + 4];
    const bz = poses[b + 5];
    const bw = poses[b + 6];
    // q and −q are one rotation; adding the one on the far side would take the long way round.
    const signed = ax * bx + ay * by + az * bz + aw * bw < 0 ? -late : late;
    let x = early * ax + signed * bx;
    let y = early * ay + signed * by;
    let z = early * az + signed * bz;
    let w = early * aw + signed * bw;
    if (!first) {
      const ox = out[at + 3];
      const oy = out[at + 4];
      const oz = out[at + 5];
      const ow = out[at + 6];
      const side = arcs ? arcs.side(out, joints[i], x, y, z, w) : ox * x + oy * y + oz * z + ow * w < 0 ? -1 : 1;
      px += out[at];
      py += out[at + 1];
      pz += out[at + 2];
      x = ox + side * x;
      y = oy + side * y;
      z = oz + side * z;
      w = ow + side * w;
    }
    const k = last ? 1 / (Math.sqrt(x * x + y * y + z * z + w * w) || 1) : 1;
    out[at] = px;
    out[at + 1] = py;
    out[at + 2] = pz;
    out[at + 3] = k * x;
    out[at + 4] = k * y;
    out[at + 5] = k * z;
    out[at + 6] = k * w;
  }
}

export function sampleClip(out: Pose, clip: Clip, time: number, joints: readonly number[]): void {
  addClip(out, clip, time, 1, joints, true, true);
}

/** One channel of the root motion at `time`, which must be within the clip. */
export function rootMotionAt({ rootMotion, duration }: Clip, time: number, channel: Channel): number {
  return rootMotion ? channelAt(rootMotion[channel], time / duration) : 0;
}

/** The seconds of its take that baking left out before its first frame. */
export const droppedAtStart = ({ mended, fps }: Pick<Clip, "mended" | "fps">): number =>
  ((mended?.trimmed?.[0] ?? 0) + (mended?.paused?.[0] ?? 0)) / fps;

export const jointCount = (clip: Pick<Clip, "poses" | "frames">): number => clip.poses.length / clip.frames / JOINT;

function frameAt({ loop, duration, fps, frames }: Clip, time: number): number {
  // The end of a loop is its last frame, not its first, so that a whole cycle can be sampled.
  return clamp((loop && (time < 0 || time > duration + 1e-9) ? wrap(time, duration) : time) * fps, 0, frames - 1);
}
