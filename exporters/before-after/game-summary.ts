// The three sentences about a game's character.

import { slideVerdict } from "../../analysis/checks/slide-verdict.ts";
import { brief, counted, listed, percent } from "../../core/format.ts";
import { knobsOf } from "../../locomotion/game/fix/knobs.ts";
import { mainGait } from "../../locomotion/game/fix/matches.ts";
import { clipName, theGoing } from "../../locomotion/game/fix/words.ts";
import { best } from "../../math/numbers.ts";
import { type BeforeAfter, type SlideRow, worsened } from "./before-after.ts";
import { changeText, placeOf } from "./change-words.ts";
import {
  changesSpeed,
  type GamePlan,
  isRetimed,
  looksUnnatural,
  type Pace,
  rateOf,
  slideOf,
  speedRatio,
} from "./game-plan.ts";
import { code, joined, mps, relative, say, strong, type Text } from "./text.ts";

/** Times as much slide in a part of the course, from which the summary tells of it. */
const MUCH_WORSE = 1.5;

/** With `forced` where the speed changes because nothing else helps. */
export function gameSummary(
  plan: GamePlan,
  worst: Pace,
  segments: readonly SlideRow[],
  forced: boolean,
): BeforeAfter["summary"] {
  const { name } = plan.set.character;
  const slides = worst.slides[0] === null ? null : strong(mps(worst.slides[0]));
  if (worst.before.mismatched) {
    const [wrong, rest] = [plan.paces.filter(({ before }) => before.mismatched).length - 1, plan.paces.length - 1];
    const others =
      wrong > 0 &&
      `, and they slide in ${rest === 1 ? "its other pace" : `${wrong < rest ? `${wrong} of ` : ""}its other ${rest} paces`} too`;
    const first = say`${name}'s feet slide${slides && say` at ${slides}`}${where(plan, worst)}, because ${causeOf(worst)}${others}.`;
    return plan.changes.length > 0
      ? [first, changesIn(plan, forced), gainOf(plan, worst, segments)]
      : [
          first,
          say`No number in the game's files mends that, so it takes a change by hand.`,
          say`Nothing is gained until that is made; the programmer's part below says what it is.`,
        ];
  }
  const partly = plan.paces.some(({ unjudged }) => unjudged !== null) && ", as far as could be judged";
  const first = say`${name} ${plan.set.character.rootMotion ? "is moved by its clips' root motion" : "moves as fast as it is animated to"}${partly}${slides && say`, and its feet slide at ${slides} at most${where(plan, worst)}, which is ${verdictOf(plan, worst, 0)}`}.`;
  return plan.changes.length > 0
    ? [first, changesIn(plan, forced), gainOf(plan, worst, segments)]
    : [
        first,
        say`None of the game's numbers needs to change.`,
        say`What slide there is comes from the clips and their blending, so only an animator or a foot lock can remove it.`,
      ];
}

/** A character's only pace is not named, since it may be no walk at all. */
const where = ({ paces }: GamePlan, { before }: Pace): string => (paces.length > 1 ? ` in ${theGoing(before)}` : "");

/** Follows "which is". */
function verdictOf({ set }: GamePlan, pace: Pace, when: 0 | 1): string {
  const verdict = slideVerdict(slideOf(pace, when), [pace.before, pace.after][when].ground.speed, set.rig.legLength);
  return when === 1 && verdict !== "hard to see" ? `still ${verdict}` : verdict;
}

function causeOf({ before: { fault, ground, carried } }: Pace): string {
  if (fault === "blend") return "the game mixes clips whose steps do not line up";
  if (fault === "direction") return "its clips step in another direction than the game moves it";
  if (ground.speed === 0) return `its legs are animated for ${mps(carried.speed)} while the game does not move it`;
  return `the game moves it at ${mps(ground.speed)} while its legs are animated for ${mps(carried.speed)}`;
}

function changesIn(plan: GamePlan, forced: boolean): Text {
  const { changes } = plan;
  const files = [...new Set(changes.map(({ literal }) => literal.file))];
  const within = files.length > 2 ? [`${files.length} files`] : joined(files.map((file) => [code(file)]));
  const what =
    changes.length > 1
      ? say`${strong(counted(changes.length, "number"))} in ${within}`
      : say`${changeText(changes[0])} in ${placeOf(changes[0])}`;
  return say`Change ${what}, so that ${effectOf(plan)}${forced && "; playing its clips at another rate is no cure here"}.`;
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
  const moved = knobsOf(set).some(
    ({ kind, literal }) => kind === "threshold" && changes.some((each) => each.literal.id === literal.id),
  );
  if (moved) return `${suits}, at the right rate, and the game's speeds stay as they are`;
  const ways = new Set(retimed.map(({ before, after }) => (rateOf(after) > rateOf(before) ? "faster" : "slower")));
  const plays = clips.length === 1 ? `${clips[0]} plays` : `${clips.length} clips play`;
  return `${plays} ${[...ways].join(" or ")}, to match the game's speeds, which stay as they are`;
}

function gainOf(plan: GamePlan, worst: Pace, segments: readonly SlideRow[]): Text {
  const [before, after] = worst.slides;
  const then =
    before === null || after === null
      ? say`The two speeds${where(plan, worst)} then differ by ${strong(mps(worst.after.gap))} instead of ${brief(worst.before.gap)}`
      : say`The feet then slide at ${strong(mps(after))}${where(plan, worst)}, which is ${strong(relative(before, after))} and ${verdictOf(plan, worst, 1)}`;
  const next = best(
    plan.paces.filter((pace) => pace !== worst && pace.slides[1] !== null),
    (pace) => slideOf(pace, 1),
  );
  const rest =
    next &&
    `, and at ${mps(next.slides[1])} ${plan.paces.length > 2 ? "at most in the others" : `in ${theGoing(next.after)}`}`;
  const costs = costsOf(plan, segments);
  return say`${then}${rest}${costs.length > 0 && `; the price is that ${listed(costs)}`}.`;
}

function costsOf(plan: GamePlan, segments: readonly SlideRow[]): string[] {
  const rates = plan.paces.filter(looksUnnatural).map(({ after }) => rateOf(after));
  const rate = best(rates, (each) => Math.abs(Math.log(each)));
  const ratio = speedRatio(plan);
  const worse = worsened(segments).filter(({ slides: [before, after] }) => (after ?? 0) > MUCH_WORSE * (before ?? 0));
  return [
    rate !== undefined &&
      `its legs look ${rate > 1 ? "hurried" : "slow"}, at ${rates.length > 1 ? "as much as " : ""}${brief(rate)} times their own rate`,
    ratio !== 1 &&
      `it is ${percent(Math.abs(ratio - 1))} ${ratio < 1 ? "slower, and a running jump may fall as much shorter" : "faster, and a running jump may go as much further"}`,
    ratio === 1 && plan.paces.some(changesSpeed) && "players will feel the new speed",
    worse.length > 0 && `it slides more in the test course's ${listed(worse.map(({ name }) => `"${name}"`))}`,
  ].filter((cost) => typeof cost === "string");
}
