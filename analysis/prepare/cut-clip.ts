import type { Clip } from "../../animation/clip.ts";
import { spreadSeam } from "../../animation/close-loop.ts";
import { rootsOf } from "../../animation/pose.ts";
import type { Rig } from "../../animation/rig.ts";
import { clamp } from "../../math/numbers.ts";
import type { Span } from "../../math/spans.ts";
import { finishClip, framesIn, rawOf } from "./finish-clip.ts";

/** A span of a clip as a clip of its own. With `loop`, the difference between its ends is spread over its length. */
export function cutClip(clip: Clip, rig: Rig, name: string, { from, to }: Span, loop?: boolean): Clip {
  const whole = rawOf({ ...clip, seam: "open" }, rig);
  const first = clamp(Math.round(from * clip.fps), 0, whole.frames - 2);
  const last = clamp(Math.round(to * clip.fps), first + 1, whole.frames - 1);
  const raw = framesIn({ ...whole, name }, first, last + 1);
  if (loop) spreadSeam(raw, rootsOf(rig.skeleton.parents));
  return finishClip(raw, rig, loop);
}
