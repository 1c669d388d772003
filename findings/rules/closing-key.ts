import { counted, percent } from "../../core/format.ts";
import { atEnds, endFrames } from "../evidence/end-frames.ts";
import { seamChart } from "../evidence/seam-chart.ts";
import { ANIMATION_TAB, byExport, inEngine } from "../survey/engine-advice.ts";
import { type Draft, eachClip, grade, popOf, type Rule, type Seen, type Survey } from "../survey/rule.ts";
import { popsInPose } from "./loop-pop.ts";

/** Legs a second at which the pose moves at the seam. One frame lost or gained shows only in what moves briskly. */
const PACE = [0.05, 0.5];
/** Except in a gait, a rest of more frames than this is a pause that was meant. */
const MOST_HELD = 3;
const TRIM = `trim them with the clip's Start and End, ${ANIMATION_TAB}`;

/** One repeat of the first pose is right: 32 keys are a cycle of 31 frames. */
export const doubledClosingKey: Rule = {
  id: "doubled-closing-key",
  shared: true,
  topic: "Loops",
  rank: 170,
  help: "More keys than the last repeat the first pose, and the pose moves there at 0.05 / 0.5 legs a second. One repeat is right. Or a looping gait holds a pose for over 3 frames at either end.",
  check: eachClip(({ asset, clip, facts: { seam }, intent, played }, survey) => {
    const paused = asset.mended?.paused;
    if (paused && intent.loops) return heldPose(clip, paused, survey);
    if (!seam || seam.repeats === 0 || clip.seam !== "closed" || !intent.loops) return null;
    if (seam.repeats > MOST_HELD && !intent.gait) return null;
    const severity = grade((seam.step * clip.fps) / asset.rig.legLength, PACE, played);
    if (!severity) return null;
    const extra = seam.repeats / clip.fps;
    return {
      severity,
      removes: popOf(seam.step * seam.repeats),
      time_s: clip.duration - extra,
      title: "It freezes at the loop: the last key is doubled",
      message: `The pose at the loop point is keyed ${seam.repeats + 2} times, where twice is right, so it freezes for ${counted(seam.repeats, "frame")} in every loop. That makes the loop ${percent(extra / (clip.duration - extra))} too long.`,
      fix: `Delete the extra keys at the loop point, so that only the last key repeats the first.${inEngine(survey, { unity: TRIM })}`,
      evidence: () => seamChart(asset),
    };
  }),
};

const heldPose = (clip: Seen["clip"], counts: number[], survey: Survey): Draft => ({
  ...atEnds(clip, counts, "held"),
  severity: "warning",
  title: "A pose is held at the loop",
  message: `Nothing moves in the clip's ${endFrames(counts)}. They are left out here, but an engine freezes for ${counted(counts[0] + counts[1], "frame")} in every loop.`,
  fix: `Trim the ${endFrames(counts)}, or fit the timeline to the keys before you export it.${inEngine(survey, { unity: TRIM })}${byExport()}`,
});

export const missingClosingKey: Rule = {
  id: "missing-closing-key",
  shared: true,
  topic: "Loops",
  rank: 180,
  help: "The last key is one frame short of the first pose, at the same paces.",
  check: eachClip(({ asset, clip, facts: { seam }, played }) => {
    if (!seam || clip.seam !== "wrapped" || asset.cutFrom !== null || popsInPose(seam, asset.rig.legLength))
      return null;
    const severity = grade((seam.step * clip.fps) / asset.rig.legLength, PACE, played);
    if (!severity) return null;
    const held = asset.mended?.held;
    return {
      severity,
      removes: popOf(seam.step),
      time_s: clip.duration - 1 / clip.fps,
      title: "It skips a frame at the loop: the last key is missing",
      message: held
        ? "The key at one end repeats its neighbour, where it should match the other end. In every loop it freezes for a frame and then skips one."
        : `The last key stops one frame short of the first pose. An engine that loops from key to key skips that frame, and plays it ${percent(1 / (clip.duration * clip.fps - 1))} too fast.`,
      fix: held
        ? `Delete the repeated key, and end the clip on a copy of its first pose.${byExport()}`
        : `Export one more frame, with a copy of the first pose.${byExport()}`,
      evidence: () => seamChart(asset),
    };
  }),
};
