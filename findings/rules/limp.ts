import { capitalized, percent } from "../../core/format.ts";
import { best, mean } from "../../math/numbers.ts";
import { lengthOf } from "../../math/spans.ts";
import { eachClip, grade, type Rule, type Seen } from "../survey/rule.ts";
import { length, seconds } from "../survey/words.ts";

/** By how much the lesser side falls short of the other, slight and plain. Healthy walkers differ by under 10%. */
const UNEVEN = [0.14, 0.2];
/** A stance's ends depend on thresholds, and a swing's height is partly style. */
const STANCE = [0.2, 0.3];
const LIFT = [0.33, 0.45];
/** A `symmetry` above the first clears its timing, unless the swings are the second fraction of a cycle from taking turns. */
const [EVEN, GROSS] = [0.9, 0.085];
/** Landings within this fraction of a cycle of taking even turns are short of a plain limp. */
const IN_TIME = UNEVEN[1] / (2 * (2 - UNEVEN[1]));
/** Much of a run's swing is its kick behind, which a twisted trunk makes uneven. */
const KICK = [0.2, 0.35];
/** Radians that a gait may head off forward. A strafe or a retreat leads with one foot by nature. */
const SIDEWAYS = 0.4;

interface Pair {
  what: string;
  unit: "s" | "m";
  sides: number[];
  limits: number[];
}

export const limp: Rule = {
  id: "limp",
  topic: "Feet and travel",
  rank: 230,
  help: "Left and right differ by 14% / 20% in step time or swing (20% / 35% in a run's swing), 20% / 30% in a walk's stance, or 33% / 45% in lift. Uneven swings that land in even time are only `info`. Only upright forward gaits are asked, and no turn, gallop or clip named as hurt.",
  check: eachClip((seen) => {
    const { asset, measure, played, intent } = seen;
    const { gait, travel } = measure;
    if (!gait || gait.symmetry === null || !travel || !intent.grounded || !intent.even) return null;
    if (Math.abs(travel.heading) > SIDEWAYS || Math.abs(travel.turn) > 0.5) return null;
    const shortfall = ({ sides }: Pair): number => 1 - Math.min(...sides) / Math.max(...sides) || 0;
    const pair = best(
      pairsOf(seen).filter((each) => grade(shortfall(each), each.limits, played)),
      (each) => shortfall(each) / each.limits[1],
    );
    const severity = pair && grade(shortfall(pair), pair.limits, played);
    if (!pair || !severity) return null;
    const { what, unit, sides } = pair;
    const { legs } = asset.rig;
    const lesser = Number(sides[1] < sides[0]);
    const [short, long] = [lesser, 1 - lesser].map((leg) => legs[leg].name);
    const shown = unit === "s" ? seconds : length;
    return {
      severity,
      time_s: measure.contacts[lesser].spans[0]?.from ?? 0,
      title: pair.limits[1] === Infinity ? "Its legs swing unlike each other" : "It limps",
      message: `The ${short} foot's ${what} is ${shown(sides[lesser])} and the ${long}'s ${shown(sides[1 - lesser])}: they differ by ${percent(shortfall(pair))}.`,
      fix: "Mirror the better half of the cycle onto the other. If it is meant to limp, mute this.",
      evidence: () => ({
        kind: "bars",
        x: `${capitalized(what)} (${unit})`,
        bars: sides.map((value, leg) => ({
          name: legs[leg].name,
          side: legs[leg].side,
          value,
          flagged: leg === lesser,
        })),
      }),
    };
  }),
};

function pairsOf({ clip, measure: { gait, cycle, contacts }, facts: { swings } }: Seen): Pair[] {
  if (!swings || !cycle) return [];
  const stances = contacts.slice(0, 2).map(({ spans }) => {
    const lengths = spans.filter(({ from, to }) => clip.loop || (from > 0 && to < clip.duration)).map(lengthOf);
    return mean(lengths.filter((each) => each > 0.6 * Math.max(...lengths)));
  });
  // Contacts and swings must agree. A take's pace wanders, so there the more even of the two is believed.
  const landed = gait?.footfall[1] ?? 0.5;
  const off = Math.abs(swings.lag - 0.5);
  const trusted = clip.loop
    ? (off > GROSS && contacts.length === 2) || (gait?.symmetry ?? 1) < EVEN
    : off < Math.abs(landed - 0.5);
  const halves = (lag: number): number[] => [1 - lag, lag].map((fraction) => fraction * cycle.period);
  // Feet that land in even time do not limp, though one swings earlier or faster than the other.
  const swingsOnly = trusted && clip.loop && [landed, swings.landing].some((each) => Math.abs(each - 0.5) < IN_TIME);
  const pairs: Pair[] = [
    swingsOnly
      ? {
          what: "delay after the other's swing",
          unit: "s",
          sides: halves(swings.lag),
          limits: [UNEVEN[0], Infinity],
        }
      : { what: "step time", unit: "s", sides: halves(trusted ? swings.lag : landed), limits: UNEVEN },
    { what: "swing", unit: "m", sides: swings.reach, limits: gait?.name === "run" ? KICK : UNEVEN },
    { what: "lift", unit: "m", sides: swings.lift, limits: LIFT },
  ];
  // A run's stance is a few frames long, and a paw's has no clear ends.
  const timed = gait?.name === "walk" && contacts.length === 2;
  return timed ? [...pairs, { what: "time on the ground", unit: "s", sides: stances, limits: STANCE }] : pairs;
}
