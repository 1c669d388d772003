import { SLIGHT_SLIDE } from "../../analysis/checks/slide-cures.ts";
import { OBVIOUS_SLIDE } from "../../analysis/checks/slide-verdict.ts";
import { DOUBTS } from "../../analysis/measure/doubt.ts";
import { percent } from "../../core/format.ts";
import { best } from "../../math/numbers.ts";
import { lengthOf } from "../../math/spans.ts";
import { toeSpeeds } from "../evidence/foot-lines.ts";
import { eachClip, grade, type Rule, type Seen, slideOfStep } from "../survey/rule.ts";
import { speed, speedWithin } from "../survey/words.ts";
import { creeps } from "./drift.ts";

/** Fractions of the clip's speed. Captured walks slide by 3% to 8%, and good hand-keyed ones by up to 30%. */
const MOVING = [SLIGHT_SLIDE.moving, OBVIOUS_SLIDE.moving];
/** The same where root motion does not match the steps, which shows all through each stance. */
const MISMATCHED = [SLIGHT_SLIDE.moving, 0.18];
/** Legs a second, for an idle, in which any creep of the feet shows. */
const STANDING = [SLIGHT_SLIDE.standing, OBVIOUS_SLIDE.standing];
/** Where soles that bear weight skid by less than this fraction of the slide, the rest is a swinging toe's. */
const DRAGS = 0.5;
/** m/s. Less slide than this is rounding, and is not promised. */
const LEAST = 0.01;

export const footSlide: Rule = {
  id: "foot-slide",
  atFeet: true,
  topic: "Feet and travel",
  rank: 190,
  help: "Planted feet slide at 10% / 35% of the clip's own speed, or 10% / 18% where its root motion does not match its steps. In an idle, at 0.025 / 0.06 legs a second. A toe that only drags as it swings is `info`.",
  check: eachClip((seen, { character }) => {
    const { asset, measure, facts, intent, played } = seen;
    const { travel, skid } = measure;
    if (!intent.grounded || (intent.gait && !travel) || creeps(seen)) return null;
    const moving = intent.gait ? travel : null;
    const slide = measure.slide ?? 0;
    const mismatched = moving !== null && facts.cures.scaled !== null;
    const limits = mismatched ? MISMATCHED : moving ? MOVING : STANDING;
    const severity = grade(slide / (moving?.speed ?? asset.rig.legLength), limits, played);
    // The role animator's gaits all slide alike, as they do in the games that it stands for.
    if (!severity || (character.puppet && seen.role !== "walk")) return null;
    const drags = moving !== null && !mismatched && !character.puppet && skid !== null && skid < DRAGS * slide;
    return {
      severity: character.puppet || (drags && skid < MOVING[1] * moving.speed) ? "info" : severity,
      about: mismatched ? "root-motion" : "feet",
      time_s: facts.floor.time,
      span: best(
        measure.contacts.flatMap(({ spans }) => spans),
        lengthOf,
      ),
      removes: slideOfStep(seen, slide - (facts.cures.scaled?.slide ?? facts.cures.cleaned ?? 0)),
      title: drags ? "A toe drags on the floor as it swings" : "The feet slide in the clip itself",
      message: moving
        ? `${slideAt(seen, moving.speed, slide)}${drags ? ` Most of that is a toe that swings too low: feet that bear weight move at ${speed(skid)}.` : ""}`
        : `Its planted feet slide at ${speed(slide)} while it stands.`,
      fix: character.puppet
        ? 'A leg that swings on a sine slides at any speed. Set Swing follows to even on the Creatures page ("--set creature.wave=even"), and swing it so in your game.'
        : cureOf(seen, drags),
      evidence: () => ({
        ...toeSpeeds(asset),
        levels: [{ y: slide, label: "mean while planted" }],
      }),
    };
  }),
};

function slideAt({ measure: { speedRange } }: Seen, own: number, slide: number): string {
  const slides = `Its planted feet slide at ${speed(slide)} even at its own speed of ${speed(own)}, which is ${percent(slide / own)} of it.`;
  return speedRange?.doubt
    ? `${slides} That speed could be anything from ${speedWithin(own, speedRange)}, since ${DOUBTS[speedRange.doubt]}.`
    : slides;
}

function cureOf({ facts: { cures } }: Seen, drags: boolean): string {
  const { scaled, cleaned } = cures;
  if (scaled)
    return `Its feet step at ${speedWithin(scaled.speed, scaled.range)}. Scale its root motion to ${scaled.range.doubt ? `within that: ${speed(scaled.speed)}` : "that speed, which"} leaves ${speed(scaled.slide)} of slide.`;
  const byHand = drags ? "Lift the toe in its swing" : "Pin the planted feet in the clip";
  const cure = `${byHand}, or use foot IK, such as Gaitbench's foot lock.`;
  return cleaned === null
    ? cure
    : `${cure} Or clean the clip with "gaitbench export --to gltf --clean", which leaves ${speed(Math.max(cleaned, LEAST))} of slide.`;
}
