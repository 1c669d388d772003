import type { Clip } from "../../animation/clip.ts";
import { counted } from "../../core/format.ts";
import type { Draft } from "../survey/rule.ts";

/** Some frames at either end of a clip, in words: "first frame and last 2 frames". */
export const endFrames = ([head, tail]: number[]): string =>
  [head && `first ${counted(head, "frame")}`, tail && `last ${counted(tail, "frame")}`]
    .filter(Boolean)
    .join(" and ")
    .replaceAll(" 1 frame", " frame");

/** Where those frames are, and their count beside the loop's. */
export const atEnds = (
  { duration, fps }: Pick<Clip, "duration" | "fps">,
  [head, tail]: number[],
  name: string,
): Pick<Draft, "time_s" | "span" | "evidence"> => ({
  time_s: head ? 0 : duration,
  span: head ? { from: -head / fps, to: -1 / fps } : { from: duration + 1 / fps, to: duration + tail / fps },
  evidence: () => ({
    kind: "bars",
    x: "Frames",
    bars: [
      { name, value: head + tail, flagged: true },
      { name: "the loop", value: duration * fps },
    ],
  }),
});
