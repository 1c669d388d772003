import { soleHeights } from "../evidence/foot-lines.ts";
import { ANIMATION_TAB, inEngine } from "../survey/engine-advice.ts";
import type { LineEvidence } from "../survey/finding.ts";
import { floorShift } from "../survey/floor-shift.ts";
import { type Draft, eachClip, grade, type Rule, type Seen, type Survey } from "../survey/rule.ts";
import { length } from "../survey/words.ts";

/** In legs, slight and plain. A gap shows against the shadow sooner than a sunken sole does. */
const ABOVE = [0.02, 0.035];
const BELOW = [0.025, 0.045];

export const feetAboveFloor: Rule = {
  id: "feet-above-floor",
  atFeet: true,
  shared: true,
  topic: "Feet and travel",
  rank: 200,
  causedBy: ["suspect-units", "skeleton-mismatch"],
  help: "Planted soles are 0.02 / 0.035 legs above the file's floor.",
  check: eachClip((seen, survey) => offFloor(seen, survey, 1)),
};

export const feetUnderFloor: Rule = {
  id: "feet-under-floor",
  atFeet: true,
  shared: true,
  topic: "Feet and travel",
  rank: 210,
  causedBy: ["suspect-units", "skeleton-mismatch"],
  help: "Planted soles are 0.025 / 0.045 legs under the floor.",
  check: eachClip((seen, survey) => offFloor(seen, survey, -1)),
};

function offFloor(
  { asset, measure, facts: { floor }, intent, played }: Seen,
  survey: Survey,
  side: 1 | -1,
): Draft | null {
  // A table that is off the floor is so in every clip, and has one finding for that.
  const { character } = survey;
  if (!intent.grounded || character.puppet) return null;
  // A slope lies wherever its feet are.
  if (measure.travel?.slope) return null;
  const shift = floorShift(asset, character.body);
  const level = floor.level + shift;
  const severity = grade((side * level) / asset.rig.legLength, level > 0 ? ABOVE : BELOW, played);
  if (!severity) return null;
  const amount = length(Math.abs(level));
  const setting = inEngine(survey, { unity: `that is Offset under Root Transform Position (Y), ${ANIMATION_TAB}` });
  const evidence = (): LineEvidence => soleHeights(asset, shift);
  // Raising the whole clip would leave these feet hovering where they stand.
  if (level < 0 && floor.still !== null && floor.still + shift > level / 3)
    return {
      severity,
      time_s: floor.time,
      title: "The feet pass through the floor",
      message: `Its feet dip ${amount} under the floor for part of each step, though they do not stand there.`,
      fix: `Raise the feet by ${amount} where they dip, and leave the hips as they are.`,
      evidence,
    };
  return {
    severity,
    time_s: floor.time,
    title: level > 0 ? "The feet hover above the floor" : "The feet sink into the floor",
    message: `Its planted feet are ${amount} ${level > 0 ? "above" : "under"} the floor.`,
    fix:
      level > 0
        ? `Lower the hips or the root by ${amount} throughout the clip.${setting}`
        : `Raise the hips or the root by ${amount}.${setting} If the feet dip for only part of each step, raise them alone.`,
    evidence,
  };
}
