import { floorShift } from "../common/floor-shift.ts";
import { soleHeights } from "../common/foot-lines.ts";
import { eachClip, grade } from "../common/rule.ts";
import { length } from "../common/words.ts";

/** In legs, slight and plain. A gap shows against the shadow sooner than a sunken sole does. */
const ABOVE = [0.02, 0.035];
const BELOW = [0.025, 0.045];

export const offFloor = eachClip(({ asset, facts: { floor }, intent, played }, { character }) => {
  // A table that is off the floor is so in every clip, and has one finding for that.
  if (!intent.grounded || character.puppet) return null;
  const shift = floorShift(asset, character.body);
  const level = floor.level + shift;
  const severity = grade(Math.abs(level) / asset.rig.legLength, level > 0 ? ABOVE : BELOW, played);
  if (!severity) return null;
  const amount = length(Math.abs(level));
  return {
    id: level > 0 ? "feet-above-floor" : "feet-under-floor",
    severity,
    time_s: floor.time,
    title: level > 0 ? "The feet hover above the floor" : "The feet sink into the floor",
    message: `Its planted feet are ${amount} ${level > 0 ? "above" : "under"} the floor.`,
    fix:
      level > 0
        ? `Lower the hips or the root by ${amount} throughout the clip.`
        : `Raise the hips or the root by ${amount}, or only the feet if they dip for part of each step.`,
    evidence: () => soleHeights(asset, shift),
  };
});
