import type { Clip, RawClip } from "../../animation/clip.ts";
import { frameOf, positionOf, rotationOf, setJoint } from "../../animation/pose.ts";
import type { Rig } from "../../animation/rig.ts";
import { clamp } from "../../math/numbers.ts";
import type { Span } from "../../math/spans.ts";
import {
  add,
  axisAngle,
  conjugate,
  IDENTITY,
  length,
  multiply,
  normalize,
  type Quat,
  rotationAngle,
  scale,
  subtract,
} from "../../math/vector.ts";
import { finishClip, framesIn, rawOf } from "./finish-clip.ts";

/** A span of a clip as a clip of its own. With `loop`, the difference between its ends is spread over its length. */
export function cutClip(clip: Clip, rig: Rig, name: string, { from, to }: Span, loop?: boolean): Clip {
  const whole = rawOf({ ...clip, seam: "open" }, rig);
  const first = clamp(Math.round(from * clip.fps), 0, whole.frames - 2);
  const last = clamp(Math.round(to * clip.fps), first + 1, whole.frames - 1);
  const raw = framesIn({ ...whole, name }, first, last + 1);
  if (loop) closeLoop(raw, rig.skeleton.parents);
  return finishClip(raw, rig, loop);
}

function closeLoop({ poses, frames }: RawClip, parents: readonly number[]): void {
  const [first, last] = [0, frames - 1].map((frame) => frameOf(poses, parents.length, frame).slice());
  parents.forEach((parent, joint) => {
    const [x, y, z] = subtract(positionOf(first, joint), positionOf(last, joint));
    const turn = multiply(rotationOf(first, joint), conjugate(rotationOf(last, joint)));
    for (let frame = 1; frame < frames; frame++) {
      const [pose, fraction] = [frameOf(poses, parents.length, frame), frame / (frames - 1)];
      // A root's horizontal difference is the stride, and stays.
      const position = add(positionOf(pose, joint), scale(parent < 0 ? [0, y, 0] : [x, y, z], fraction));
      setJoint(pose, joint, position, multiply(partOf(turn, fraction), rotationOf(pose, joint)));
    }
  });
}

function partOf(turn: Quat, fraction: number): Quat {
  const axis = scale([turn[0], turn[1], turn[2]], Math.sign(turn[3]) || 1);
  return length(axis) > 1e-9 ? axisAngle(normalize(axis), fraction * rotationAngle(IDENTITY, turn)) : IDENTITY;
}
