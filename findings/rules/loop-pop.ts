import { type SeamFacts, STANDS_OUT } from "../../animation/seam-facts.ts";
import { best } from "../../math/numbers.ts";
import { DEGREES } from "../../math/vector.ts";
import { atEnds, endFrames } from "../evidence/end-frames.ts";
import { seamChart } from "../evidence/seam-chart.ts";
import { ANIMATION_TAB, byExport, inEngine } from "../survey/engine-advice.ts";
import { type Draft, eachClip, grade, popOf, type Rule, type Seen, type Survey } from "../survey/rule.ts";
import { length, seconds, speed } from "../survey/words.ts";

/** In legs, slight and plain: on an adult, 1.3 cm and 3 cm. */
const GAP = [0.015, 0.035];
/** Fast motion hides a gap below this fraction of what its fastest joint covers in a frame. */
const HIDDEN = 0.3;
/** Radians, for a joint such as the head, which can turn without moving any other. */
const TWIST = [4 / DEGREES, 10 / DEGREES];
/** In legs: how far from a joint that turns the skin is that it moves. */
const TWIST_ARM = 0.2;
/** Legs a second. */
const KINK = [0.25, 0.6];
/** Frames a second. Between denser keys velocity hardly changes, and any seam would stand out. */
const SHOWN = 60;

const CUT = `that is the clip's Start and End, ${ANIMATION_TAB}`;
const CLOSE = `tick Loop Pose for the clip, ${ANIMATION_TAB}`;

const gapOf = ({ gap }: SeamFacts): number => (gap.value > STANDS_OUT * gap.usual ? gap.value : 0);

const gapLimits = ({ step }: SeamFacts, legLength: number): number[] => [
  GAP[0] * legLength,
  Math.max(GAP[1] * legLength, HIDDEN * step),
];

export const popsInPose = (seam: SeamFacts, legLength: number): boolean => gapOf(seam) >= gapLimits(seam, legLength)[1];

export const loopPop: Rule = {
  id: "loop-pop",
  topic: "Loops",
  rank: 160,
  help: "A joint is 0.015 / 0.035 legs, or 4° / 10°, from its first pose at the last key. A gap below 30% of the fastest joint's move in a frame is only `info`. Or a stray pose, such as a T-pose, is stuck on either end, or the root is 0.2 legs out of line there. Or, in a gait, an idle or a played clip, a joint's velocity or the pace of the whole pose changes by 0.25 / 0.6 legs a second across the seam, and 1.7 times as much as between other frames, or in 1/60 s of denser keys. A change below 30% of the fastest joint's speed is only `info`.",
  check: eachClip((seen, survey) => {
    const { seam } = seen.facts;
    if (!seam || !seen.intent.loops) return null;
    const { trimmed, snapped } = seen.asset.mended ?? {};
    if (snapped) return snappedRoot(seen, snapped);
    if (trimmed && seen.clip.loop) return strayPose(seen, trimmed, survey);
    const [pose, velocity] = [posePop(seen, seam, survey), velocityPop(seen, seam)];
    return pose?.severity === "warning" || velocity?.severity !== "warning" ? (pose ?? velocity) : velocity;
  }),
};

function strayPose({ clip }: Seen, counts: number[], survey: Survey): Draft {
  const ends = endFrames(counts);
  return {
    ...atEnds(clip, counts, "stray"),
    removes: popOf(Infinity),
    severity: "warning",
    about: "stray-pose",
    title: "A stray pose flashes at the loop",
    message: `The file has a pose far from the rest, such as a T-pose, in the clip's ${ends}. It is left out here, but an engine shows it in every loop.`,
    fix: `Trim the ${ends} when you export or import it.${inEngine(survey, { unity: CUT })}`,
  };
}

function snappedRoot({ clip }: Seen, counts: number[]): Draft {
  const ends = endFrames(counts);
  return {
    ...atEnds(clip, counts, "stray"),
    removes: popOf(Infinity),
    severity: "warning",
    about: "root",
    title: "The root snaps at the loop",
    message: `The file has the whole body somewhere else in the clip's ${ends}. It is put back in line here, but an engine shows the jump, and takes it for root motion.`,
    fix: `Move the root's keys in the ${ends} into line with their neighbours.${byExport()}`,
  };
}

function posePop(
  { asset, clip, facts, suggested, played, intent }: Seen,
  seam: SeamFacts,
  survey: Survey,
): Draft | null {
  const { legLength, skeleton } = asset.rig;
  const moves = grade(gapOf(seam), gapLimits(seam, legLength), played);
  const turns = grade(seam.twist.value, TWIST, played);
  const byTurn = !moves || (turns === "warning" && moves === "info");
  const severity = byTurn ? turns : moves;
  if (!severity) return null;
  const jumps = byTurn
    ? `the bone "${skeleton.names[seam.twist.joint]}" turns by ${Math.round(seam.twist.value * DEGREES)}°`
    : `the bone "${skeleton.names[seam.gap.joint]}" jumps by ${length(seam.gap.value)}`;
  const cut = !clip.loop && facts.laps > 1 && suggested;
  return {
    severity,
    time_s: clip.duration,
    joint: byTurn ? seam.twist.joint : seam.gap.joint,
    removes: popOf(byTurn ? seam.twist.value * TWIST_ARM * legLength : seam.gap.value),
    about: "pose",
    title: cut ? "It is not cut to a loop" : "The pose pops at the loop",
    message: `Its last pose is not its first: ${jumps} each time that it loops.`,
    fix: cut
      ? `Cut it to its cleanest cycle, from ${seconds(suggested.from)} to ${seconds(suggested.to)}. To try that here, press Cut range on the Clips page.${inEngine(survey, { unity: CUT })}`
      : `Copy the first pose to the last key, and ease the keys before it.${inEngine(survey, { unity: CLOSE })}${clip.loop && (intent.gait || intent.idle) ? byExport("--close-loops") : ' If it is not meant to loop, choose one-shot on the Clips page, or set its "loop" to false in gaitbench.json.'}`,
    evidence: () => seamChart(asset, byTurn ? undefined : seam.gap.joint),
  };
}

function velocityPop({ asset, clip, played, intent }: Seen, { kink, surge, repeats, step }: SeamFacts): Draft | null {
  const standsOut = STANDS_OUT * Math.max(1, clip.fps / SHOWN);
  // A doubled key stops everything dead, and has a finding of its own.
  const change = best([kink, surge], ({ value, usual }) => (value >= standsOut * usual ? value : -Infinity));
  if (repeats > 0 || !change) return null;
  // A clap or a stamp may well fall on the seam of an emote.
  if (!played && !intent.gait && !intent.idle) return null;
  const [slight, plain] = KINK.map((legs) => legs * asset.rig.legLength);
  const severity = grade(change.value, [slight, Math.max(plain, HIDDEN * step * clip.fps)], played);
  if (!severity) return null;
  const joint = change === kink ? kink.joint : undefined;
  const message =
    joint === undefined
      ? `The poses meet, but their pace changes at once by ${speed(change.value)} at the loop point.`
      : `The poses meet, but the velocity of the bone "${asset.rig.skeleton.names[joint]}" changes by ${speed(change.value)} at the loop point, against at most ${speed(change.usual)} between other frames.`;
  return {
    severity,
    time_s: clip.duration,
    joint,
    removes: popOf(change.value / Math.min(clip.fps, SHOWN)),
    about: "velocity",
    title: "The motion jerks at the loop",
    message,
    fix: "Give the first and last keys the same tangents: make the curves cyclic before you bake them.",
    evidence: () => seamChart(asset, joint),
  };
}
