// The three sentences about a game's character.

import { brief, counted, listed } from "../../core/format.ts";
import { knobsOf } from "../../locomotion/game/fix/knobs.ts";
import { mainGait } from "../../locomotion/game/fix/matches.ts";
import type { Change } from "../../locomotion/game/fix/propose-fix.ts";
import { NATURAL_RATE } from "../../locomotion/game/fix/replay.ts";
import { clipName, theGoing } from "../../locomotion/game/fix/words.ts";
import { best, round } from "../../math/numbers.ts";
import type { BeforeAfter } from "./before-after.ts";
import { changesSpeed, type GamePlan, isRetimed, type Pace, rateOf, slideOf } from "./game-plan.ts";
import { code, fromTo, joined, mps, relative, say, strong, type Text } from "./text.ts";

/** With `forced` where the speed changes because nothing else helps. */
export function gameSummary(plan: GamePlan, worst: Pace, forced: boolean): BeforeAfter["summary"] {
  const { name } = plan.set.character;
  const slides = worst.slides[0] === null ? null : strong(mps(worst.slides[0]));
  if (worst.before.mismatched) {
    const [wrong, rest] = [plan.paces.filter(({ before }) => before.mismatched).length - 1, plan.paces.length - 1];
    const others =
      wrong > 0 &&
      `, and they slide in ${rest === 1 ? "its other pace" : `${wrong < rest ? `${wrong} of ` : ""}its other ${rest} paces`} too`;
    const first = say`${name}'s feet slide${slides && say` at ${slides}`}${where(plan, worst)}, because ${causeOf(worst)}${others}.`;
    return plan.changes.length > 0
      ? [first, changesIn(plan, forced), gainOf(plan, worst)]
      : [
          first,
          say`No number in the game's files mends that, so it takes a change by hand.`,
          say`Nothing is gained until that is made; the programmer's part below says what it is.`,
        ];
  }
  const partly = plan.paces.some(({ unjudged }) => unjudged !== null) && ", as far as could be judged";
  const first = say`${name} ${plan.set.character.rootMotion ? "is moved by its clips' root motion" : "moves as fast as it is animated to"}${partly}${slides && say`, and its feet slide at ${slides} at most${where(plan, worst)}`}.`;
  return plan.changes.length > 0
    ? [first, changesIn(plan, forced), gainOf(plan, worst)]
    : [
        first,
        say`None of the game's numbers needs to change.`,
        say`What slide there is comes from the clips and their blending, so only an animator or a foot lock can remove it.`,
      ];
}

/** A character's only pace is not named, since it may be no walk at all. */
export const where = ({ paces }: GamePlan, { before }: Pace): string =>
  paces.length > 1 ? ` in ${theGoing(before)}` : "";

function causeOf({ before: { fault, ground, carried } }: Pace): string {
  if (fault === "blend") return "the game mixes clips whose steps do not line up";
  if (fault === "direction") return "its clips step in another direction than the game moves it";
  if (ground.speed === 0) return `its legs are animated for ${mps(carried.speed)} while the game does not move it`;
  return `the game moves it at ${mps(ground.speed)} while its legs are animated for ${mps(carried.speed)}`;
}

export const placeOf = ({ literal: { file, line } }: Change): Text => [code(line > 0 ? `${file}:${line}` : file)];

function changesIn(plan: GamePlan, forced: boolean): Text {
  const { changes } = plan;
  const files = [...new Set(changes.map(({ literal }) => literal.file))];
  const named = (change: Change): Text => {
    const { field, object, value } = change.literal;
    return say`${strong(field)} of ${object} from ${strong(`${value} to ${change.to}`)} in ${placeOf(change)}`;
  };
  const within = files.length > 2 ? [`${files.length} files`] : joined(files.map((file) => [code(file)]));
  const what = changes.length > 1 ? say`${strong(counted(changes.length, "number"))} in ${within}` : named(changes[0]);
  return say`Change ${what}, so that ${effectOf(plan)}${forced && ", since no other number in its files helps"}.`;
}

function effectOf({ paces, set, changes }: GamePlan): string {
  const slowed = paces.filter(changesSpeed);
  const ahead = slowed.filter(({ before }) => !before.going.heading);
  const speeds = (ahead.length > 0 ? ahead : slowed).map(
    ({ before, after }) =>
      `${paces.length > 1 ? theGoing(before) : "it"} goes at ${mps(after.ground.speed)} instead of ${brief(before.ground.speed)}`,
  );
  if (speeds.length > 0) return listed(speeds);
  const retimed = paces.filter(isRetimed);
  const clips = [
    ...new Set(retimed.flatMap(({ after }) => mainGait(after)?.node.clip ?? []).map((clip) => clipName(set, clip))),
  ];
  const suits = "each pace plays the clip that suits it";
  if (clips.length === 0) return `${suits}, and the game's speeds stay as they are`;
  const rates = fromTo(retimed.map(({ after }) => rateOf(after)));
  const moved = knobsOf(set).some(
    ({ kind, literal }) => kind === "threshold" && changes.some((each) => each.literal.id === literal.id),
  );
  if (moved) return `${suits}, at ${rates} times its own rate, and the game's speeds stay as they are`;
  const plays =
    clips.length === 1
      ? `${clips[0]} plays at ${rates} times its`
      : `${clips.length} clips play at ${rates} times their`;
  return `${plays} own rate and the game's speeds stay as they are`;
}

/** The changes take it beyond the rates at which its clip still looks like itself. */
export function looksUnnatural(pace: Pace): boolean {
  const rate = round(rateOf(pace.after), 2);
  return isRetimed(pace) && (rate > NATURAL_RATE.high || rate < NATURAL_RATE.low);
}

function gainOf(plan: GamePlan, worst: Pace): Text {
  const [before, after] = worst.slides;
  const then =
    before === null || after === null
      ? say`The two speeds${where(plan, worst)} then differ by ${strong(mps(worst.after.gap))} instead of ${brief(worst.before.gap)}`
      : say`The feet then slide at ${strong(mps(after))}${where(plan, worst)}, which is ${strong(relative(before, after))}`;
  const next = best(
    plan.paces.filter((pace) => pace !== worst && pace.slides[1] !== null),
    (pace) => slideOf(pace, 1),
  );
  const rest =
    next &&
    `, and at ${mps(next.slides[1])} ${plan.paces.length > 2 ? "at most in the others" : `in ${theGoing(next.after)}`}`;
  const odd = plan.paces.filter(looksUnnatural);
  const look = odd.some(({ after }) => rateOf(after) > 1) ? "hurried" : "slow";
  const price =
    odd.length > 0
      ? `; the price is that its legs will look ${look}`
      : plan.paces.some(changesSpeed) && "; the price is that players will feel the new speed";
  return say`${then}${rest}${price}.`;
}
