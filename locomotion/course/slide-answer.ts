import { type SlideVerdict, slideVerdict } from "../../analysis/checks/slide-verdict.ts";
import type { Rig } from "../../animation/rig.ts";
import { brief } from "../../core/format.ts";
import { best } from "../../math/numbers.ts";
import type { Settings } from "../parameters/parameters.ts";
import type { SegmentResult } from "../probe/tally.ts";
import { NEGLIGIBLE } from "../probe/worst-step.ts";
import { moveName } from "./course.ts";
import type { SegmentRow } from "./simulate.ts";

type Slid = Pick<SegmentResult, "segment" | "slide_mps" | "travel_m" | "duration_s">;

export const verdictOn = ({ slide_mps, travel_m, duration_s }: Slid, legLength: number): SlideVerdict =>
  slideVerdict(slide_mps ?? 0, travel_m / (duration_s || 1), legLength);

/** Where a run slides most and whether that shows, as a clause: "feet slide most in the pivot, at 0.42 m/s (noticeable)". */
export function slideAnswer(results: readonly Slid[], legLength: number): string {
  const worst = best(results, ({ slide_mps }) => slide_mps ?? -Infinity);
  if (!worst || worst.slide_mps === null) return "no foot was planted, so there is no slide to measure";
  if (worst.slide_mps < NEGLIGIBLE) return "no planted foot slides";

  return `feet slide most in the ${moveName(worst.segment)}, at ${brief(worst.slide_mps)} m/s (${verdictOn(worst, legLength)})`;
}

/** The same for a run on `settings`, to the end of its sentence. With the foot lock, it also tells what that hides. */
export function courseAnswer(rows: readonly SegmentRow[], settings: Settings, { footless, legLength }: Rig): string {
  if (footless) return "it has no feet to slide.";
  const played = slideAnswer(rows, legLength);
  if (!settings["feet.lock"]) return `${played}.`;
  const column = settings["blend.clock"] === "time" ? "plain_mps" : "matched_mps";
  const unlocked = rows.map((row) => ({ ...row, slide_mps: row[column] }));
  const hidden = rows.every((row) => row.slide_mps !== null && verdictOn(row, legLength) === "hard to see");
  return `${hidden ? "the foot lock hides the slide" : `with the foot lock, ${played}`}. Without it, ${slideAnswer(unlocked, legLength)}.`;
}
