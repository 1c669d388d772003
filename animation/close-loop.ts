import { range } from "../math/numbers.ts";
import { type Clip, jointCount } from "./clip.ts";
import { frameOf, JOINT, normalizePose, sideOf } from "./pose.ts";
import type { Rig } from "./rig.ts";
import { seamFacts } from "./seam-facts.ts";

/** More keys than this that hold one pose at the seam are a pause that was meant. */
const MOST_REPEATS = 3;

/** A loop without the keys at its seam that only repeat a pose, and so freeze it for a moment each time round. */
export function withoutRepeats(clip: Clip, rig: Rig): Clip {
  const { repeats = 0, leading = 0 } = (clip.loop && seamFacts(clip, rig, true)) || {};
  if (repeats === 0 || repeats > MOST_REPEATS) return clip;
  const [frames, size] = [clip.frames - repeats, clip.poses.length / clip.frames];
  const kept = clip.rootMotion?.slice(2 * leading, 2 * (leading + frames));
  return {
    ...clip,
    frames,
    duration: (frames - 1) / clip.fps,
    poses: clip.poses.slice(leading * size, (leading + frames) * size),
    rootMotion: kept?.map((value, i) => value - kept[i % 2]) ?? null,
  };
}

/** A loop that ends on its first pose, with the difference spread over its length. A one-shot is left as it is. */
export function closeLoop(clip: Clip): Clip {
  if (!clip.loop) return clip;
  const joints = range(jointCount(clip));
  const poses = clip.poses.slice();
  const [first, last] = [0, clip.frames - 1].map((frame) => frameOf(clip.poses, joints.length, frame));
  for (let frame = 0; frame < clip.frames; frame++) {
    const [pose, fraction] = [frameOf(poses, joints.length, frame), frame / (clip.frames - 1)];
    for (const joint of joints) {
      const at = joint * JOINT;
      const [firstSide, lastSide] = [sideOf(first, last, at), sideOf(pose, last, at)];
      for (let k = at; k < at + 3; k++) pose[k] += fraction * (first[k] - last[k]);
      for (let k = at + 3; k < at + JOINT; k++) pose[k] += fraction * lastSide * (firstSide * first[k] - last[k]);
    }
    normalizePose(pose, joints);
  }
  return { ...clip, poses, seam: "closed" };
}
