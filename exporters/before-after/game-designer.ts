// What a fix does to the way that a game plays.

import { brief, listed, percent } from "../../core/format.ts";
import { clipUses, cruising } from "../../locomotion/game/clip-uses.ts";
import { gaitUses } from "../../locomotion/game/fix/knobs.ts";
import { clipName, matchText, theGoing } from "../../locomotion/game/fix/words.ts";
import { type Changed, evaluate } from "../../locomotion/game/formula.ts";
import { paceFor } from "../../locomotion/game/play/paces.ts";
import { type Handling, handlingOf } from "../../locomotion/game/study/handling.ts";
import type { Task, Work } from "./before-after.ts";
import { type CommandOf, changeText, howToApply, placeOf, slideText, withFlags } from "./change-words.ts";
import { changesSpeed, type GamePlan, isRetimed, type Pace, rateOf, speedRatio } from "./game-plan.ts";
import { joined, say, strong, type Text } from "./text.ts";

const HANDLING: Record<keyof Handling, string> = {
  start_s: "Time to full speed (s)",
  stop_s: "Time to stop (s)",
  turn_s: "Time to turn about (s)",
};

/** `other` is the plan that keeps what this one changes. */
export function designerWork(plan: GamePlan, other: GamePlan, commandOf: CommandOf): Work {
  const { set, changed } = plan;
  const paces = plan.paces.filter(({ unjudged }) => unjudged === null);
  const [was, is] = [handlingOf(set, {}), handlingOf(set, changed)];
  // A time of 0 only says that no easing was found, which a script may do in a way that is not read.
  const handling = (Object.keys(HANDLING) as (keyof Handling)[]).filter((key) => was[key]);
  const slower = handling.some((key) => brief(was[key]) !== brief(is[key]));
  const row = (label: string, before: number | null, after: number | null): Text[] => [
    [label],
    [brief(before)],
    [brief(before) === brief(after) ? brief(after) : strong(brief(after))],
  ];
  const of = ({ before }: Pace): string => (plan.paces.length > 1 ? ` of ${theGoing(before)}` : "");
  const rows = [
    ...paces
      .filter((pace) => changesSpeed(pace) || !pace.before.going.heading)
      .map((pace) => row(`Speed${of(pace)} (m/s)`, pace.before.ground.speed, pace.after.ground.speed)),
    ...handling.map((key) => row(HANDLING[key], was[key], is[key])),
    ...paces.filter(isRetimed).map((pace) => row(`Play rate${of(pace)}`, rateOf(pace.before), rateOf(pace.after))),
  ];
  const retimed = otherRetimedClips(plan);
  const ratio = speedRatio(plan);
  const lead = [
    paces.some(changesSpeed) ? "Its speed changes, as below." : "Its speeds do not change.",
    slower
      ? "So does the time that it takes to start and stop."
      : "No number of its acceleration or its turning changes.",
    ratio === 1
      ? "No number of its jump changes."
      : `Its jump is as high as before, but a running jump that keeps the ground speed, as most do, goes ${percent(ratio)} of the distance. Check the gaps in your levels.`,
    retimed.length > 0 && `Other clips under the same play rate change with it, such as ${listed(retimed)}.`,
  ];
  const feel: Task = {
    title: say`Speed and responsiveness`,
    lines: handling.length > 0 ? [say`The times come from a simple model of its scripts, so they are only near.`] : [],
    listing: { columns: ["", "Before", "After"], firstNumber: 1, rows },
  };
  return { lead: [lead.filter(Boolean).join(" ")], tasks: [feel, ...otherWay(plan, other, commandOf)] };
}

/** Those besides the gaits, such as a jump under the same time scale. */
function otherRetimedClips({ set, changed }: GamePlan): string[] {
  const { character } = set;
  const gaits = new Set(gaitUses(set).map(({ node }) => node));
  const [before, after] = [{}, changed].map((values: Changed) =>
    cruising(character, paceFor(character, "walk"), values),
  );
  const uses = clipUses(character.graph).filter(
    ({ node, timeScales }) =>
      !gaits.has(node) && timeScales.some((scale) => evaluate(scale, before) !== evaluate(scale, after)),
  );
  return [...new Set(uses.map(({ node }) => clipName(set, node.clip)))];
}

/** None where it is no other, or leaves nothing to say. */
function otherWay(plan: GamePlan, other: GamePlan, commandOf: CommandOf): Task[] {
  if (other.changes.length === 0) {
    const advice =
      plan.changes.length > 0 && other.keep === "speeds"
        ? other.paces.flatMap(({ after, advice }) => (advice ? `${matchText(other.set, after)} ${advice}` : []))
        : [];
    return advice.length > 0 ? [{ title: say`If the speed must stay`, lines: advice.map(withFlags) }] : [];
  }
  if (JSON.stringify(other.changed) === JSON.stringify(plan.changed)) return [];
  const rows = other.paces
    .filter(({ unjudged }) => unjudged === null)
    .map((pace) => {
      const speeds = [pace.before, ...(changesSpeed(pace) ? [pace.after] : [])].map(({ ground }) =>
        brief(ground.speed),
      );
      return [[pace.before.label], [speeds.join(" → ")], [brief(rateOf(pace.after))], [slideText(pace)]];
    });
  const changes = other.changes.map((change) => say`${changeText(change)} (${placeOf(change)})`);
  const task: Task = {
    title: [
      other.keep === "clips"
        ? "The other choice: change the speeds, and leave the clips' rates"
        : "The other choice: change the clips' rates, and leave the speeds",
    ],
    lines: [say`Instead of the programmer's changes above, change ${joined(changes)}.`, howToApply(other, commandOf)],
    listing: { columns: ["Pace", "Speed (m/s)", "Play rate", "Slide (m/s)"], firstNumber: 1, rows },
  };
  return [task];
}
