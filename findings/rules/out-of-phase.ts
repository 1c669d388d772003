import { counted, percent } from "../../core/format.ts";
import { FORWARD_WITHIN } from "../../locomotion/moveset/gaits.ts";
import { best, range, wrap } from "../../math/numbers.ts";
import { lengthOf } from "../../math/spans.ts";
import { ANIMATION_TAB, byExport, inEngine } from "../survey/engine-advice.ts";
import type { LineEvidence } from "../survey/finding.ts";
import { eachClip, grade, type Rule, type Seen } from "../survey/rule.ts";
import { seconds } from "../survey/words.ts";

/** Fractions of a cycle. At the first, a blend's feet already miss several times as much as in phase. */
const OFFSET = [0.07, 0.15];

const SETTINGS = {
  unity: `that is the clip's Cycle Offset, ${ANIMATION_TAB}`,
  godot: "that is Start Offset on its node in the AnimationTree, with Use Custom Timeline on",
};

const blends = ({ played, clip, measure: { travel, gait } }: Seen): boolean =>
  // A gallop has no left-then-right to line up with a walk's.
  played && clip.loop && travel !== null && Math.abs(travel.heading) < FORWARD_WITHIN && gait?.symmetry != null;

/** Engines blend clips by the fraction of each that has played, so their steps must line up in the files. */
export const outOfPhase: Rule = {
  id: "out-of-phase",
  topic: "The moveset",
  rank: 240,
  ofCharacter: true,
  help: "A forward gait's left foot passes the right 7% / 15% of a cycle away from the walk's, or it holds another number of cycles. Where their left feet land together, the offset is only `info`.",
  check: eachClip((seen, survey) => {
    const { clips } = survey;
    if (!blends(seen)) return null;
    const first = clips.find((each) => each.role === "walk" && blends(each)) ?? clips.find(blends);
    const [own, other] = [seen.measure.cycle, first?.measure.cycle];
    if (!first || first === seen || !own || !other) return null;
    const offset = apart(own.anchor, other.anchor);
    const unequal = own.count !== other.count;
    // Many packs line up their landings instead, which is a fair choice and blends nearly as well.
    const landsTogether = Math.abs(apart(landingOf(seen), landingOf(first))) < OFFSET[0];
    const severity = unequal
      ? "warning"
      : grade(Math.abs(offset), landsTogether ? [OFFSET[0], Infinity] : OFFSET, true);
    if (!severity) return null;
    const { name } = first.asset;
    return {
      severity,
      about: unequal ? "cycles" : "offset",
      time_s: own.passes[0],
      title: `Out of phase with ${name}`,
      message: unequal
        ? `It holds ${counted(own.count, "cycle")} and ${name} holds ${other.count}, so an engine that stretches them to one length blends steps that do not match.`
        : `Its left foot passes the right ${percent(Math.abs(offset))} of a cycle ${offset > 0 ? "later" : "earlier"} than in ${name}, so an engine that blends the two makes the feet shuffle.`,
      fix: unequal
        ? "Cut both to the same number of cycles, starting on the same foot."
        : `Start it ${seconds(wrap(offset, 1) * own.period)} into its cycle (a cycle offset of ${(wrap(offset, 1) / own.count).toFixed(2)}).${inEngine(survey, SETTINGS)}${byExport("--align-phase")}`,
      evidence: () => ({
        kind: "lines",
        x: "Progress through the clip (%)",
        y: "Left foot ahead of the right (m)",
        lines: [{ ...leadOf(first), reference: true }, leadOf(seen)],
      }),
    };
  }),
};

const apart = (a: number, b: number): number => wrap(a - b + 0.5, 1) - 0.5;

/** When the left foot lands, in cycles. */
const landingOf = ({ measure: { contacts, cycle } }: Seen): number =>
  (best(contacts[0].spans, lengthOf)?.from ?? Number.NaN) / (cycle?.period ?? 1);

function leadOf({ asset }: Seen): LineEvidence["lines"][0] {
  const { feet, count } = asset.motion().tracks;
  const lead = (i: number): number => feet[0].toe.z[i] - feet[1].toe.z[i];
  return { name: asset.name, points: range(count).map((i) => [(100 * i) / (count - 1), lead(i)]) };
}
