import { slideVerdict } from "../../analysis/checks/slide-verdict.ts";
import { brief } from "../../core/format.ts";
import { best } from "../../math/numbers.ts";
import type { SegmentResult } from "../probe/tally.ts";
import { NEGLIGIBLE } from "../probe/worst-step.ts";
import { moveName } from "./course.ts";

type Slid = Pick<SegmentResult, "segment" | "slide_mps" | "travel_m" | "duration_s">;

/** Where a run slides most and whether that shows, as a clause: "feet slide most in the pivot, at 0.42 m/s, which is noticeable". */
export function slideAnswer(results: readonly Slid[], legLength: number): string {
  const worst = best(results, ({ slide_mps }) => slide_mps ?? -Infinity);
  if (!worst || worst.slide_mps === null) return "no foot was planted, so there is no slide to measure";
  if (worst.slide_mps < NEGLIGIBLE) return "no planted foot slides";
  const verdict = slideVerdict(worst.slide_mps, worst.travel_m / (worst.duration_s || 1), legLength);
  return `feet slide most in the ${moveName(worst.segment)}, at ${brief(worst.slide_mps)} m/s, which is ${verdict}`;
}
