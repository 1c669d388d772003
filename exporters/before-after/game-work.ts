// What a fix asks of each reader.

import { groups } from "d3-array";
import { brief, capitalized, listed } from "../../core/format.ts";
import { moveName } from "../../locomotion/course/course.ts";
import { clipLabel, clipUses, cruising } from "../../locomotion/game/clip-uses.ts";
import { gaitUses } from "../../locomotion/game/fix/knobs.ts";
import { mainGait } from "../../locomotion/game/fix/matches.ts";
import { type Change, leftText } from "../../locomotion/game/fix/propose-fix.ts";
import { clipName, theGoing } from "../../locomotion/game/fix/words.ts";
import { type Changed, evaluate, isWritable } from "../../locomotion/game/formula.ts";
import { feetOf } from "../../locomotion/game/play/game-clips.ts";
import { paceFor } from "../../locomotion/game/play/paces.ts";
import { type Handling, handlingOf } from "../../locomotion/game/study/handling.ts";
import { sum } from "../../math/numbers.ts";
import { withAlong } from "../../project/game/game-fix.ts";
import type { Listing, SlideRow, Task, Work } from "./before-after.ts";
import { changesSpeed, type GamePlan, isRetimed, type Pace, rateOf, removedIn } from "./game-plan.ts";
import { looksUnnatural, placeOf } from "./game-summary.ts";
import { code, fromTo, joined, say, strong, type Text } from "./text.ts";

/** The command that makes a plan's changes. */
export type CommandOf = (plan: GamePlan) => string;

/** What counts as sliding more: so many times as much, and so many m/s more. */
const WORSE = { times: 1.1, by: 0.05 };

const HANDLING: Record<keyof Handling, string> = {
  start_s: "Time to full speed (s)",
  stop_s: "Time to stop (s)",
  turn_s: "Time to turn about (s)",
};

const slideText = ({ slides }: Pace): string => slides.map(brief).join(" → ");

const changeText = ({ literal: { field, object, value }, to }: Change): Text =>
  say`${strong(field)} of ${object}, from ${String(value)} to ${strong(String(to))}`;

/** A file that holds them all is named once. */
function changesTask(title: string, rows: readonly (readonly [Change, Pace?])[], gain?: string): Task {
  const { file } = rows[0][0].literal;
  const oneFile = rows.length > 1 && rows.every(([{ literal }]) => literal.file === file && literal.line > 0);
  const listing: Listing = {
    columns: ["Where", "Change", "Why", "Slide (m/s)"],
    firstNumber: 3,
    rows: rows.map(([change, pace]) => [
      oneFile ? [`line ${change.literal.line}`] : placeOf(change),
      changeText(change),
      withFlags(change.reason),
      [pace ? slideText(pace) : ""],
    ]),
  };
  return { title: [title], gain, lines: oneFile ? [say`In ${code(file)}:`] : [], listing };
}

const withFlags = (sentences: string): Text =>
  sentences.split(/(--keep \w+|--write)/).map((piece, i) => (i % 2 === 1 ? code(piece) : piece));

export function programmerWork(plan: GamePlan, segments: readonly SlideRow[], commandOf: CommandOf): Work {
  const { paces, changes } = plan;
  const mended = paces.filter((pace) => pace.changes.length > 0).sort((a, b) => removedIn(b) - removedIn(a));
  const causes = groups(mended, causeKey)
    .map(([, alike]) => alike)
    .sort((a, b) => sum(b.map(removedIn)) - sum(a.map(removedIn)));
  const told = new Set<string>();
  const untold = ([{ literal }]: readonly [Change, Pace?]): boolean =>
    !told.has(literal.id) && Boolean(told.add(literal.id));
  const tasks = causes.flatMap((alike): Task | [] => {
    const rows = alike
      .flatMap((pace) => withAlong(pace.changes).map((change, i) => [change, i === 0 ? pace : undefined] as const))
      .filter(untold);
    const measured = alike.filter(({ slides }) => !slides.includes(null));
    const gain = measured.length > 0 ? `Removes ${fromTo(measured.map(removedIn))} m/s of slide` : undefined;
    return rows.length > 0 ? changesTask(causeTitle(plan, alike), rows, gain) : [];
  });
  const others = changes.map((change) => [change] as const).filter(untold);
  if (others.length > 0) tasks.push(changesTask(tasks.length > 0 ? "Other changes" : "Changes", others));
  const left = [...new Set(paces.filter(({ byHand }) => byHand !== null).map(leftText))];
  if (left.length > 0) tasks.push({ title: say`What is left, to do by hand`, lines: left.map(withFlags) });
  const cautions = [...new Set(paces.flatMap(({ warnings }) => warnings))].filter((text) => !left.includes(text));
  const worse = segments
    .filter(
      ({ slides: [before, after] }) =>
        before !== null && after !== null && after > Math.max(WORSE.times * before, before + WORSE.by),
    )
    .map(({ name, slides }) => `"${moveName(name)}" (from ${slides.map(brief).join(" to ")} m/s)`);
  if (worse.length > 0)
    cautions.push(
      `The changes are chosen for steady motion. On the test course, with its starts and turns, they add slide in ${listed(worse)}.`,
    );
  if (cautions.length > 0) tasks.push({ title: say`What to look out for`, lines: cautions.map(withFlags) });
  return { lead: howToApply(plan, commandOf), tasks };
}

function howToApply(plan: GamePlan, commandOf: CommandOf): Text {
  const written = plan.changes.filter(({ literal }) => isWritable(literal)).length;
  if (plan.changes.length === 0) return say`No number is to be changed.`;
  const these = plan.changes.length === 1 ? "this change" : "these changes";
  if (written === 0) return say`Make ${these} in the editor.`;
  const rest =
    written < plan.changes.length && ` It makes ${written} of the ${plan.changes.length}, and names the rest.`;
  return say`Make ${these} in the editor, or run ${code(commandOf(plan))} in the game's folder.${rest}`;
}

/** Paces that share a speed, and are wrong in the same way, have one cause. */
const causeKey = ({ before: { going, fault, ground, carried } }: Pace): string =>
  [going.pace, fault, fault === "speed" && ground.speed > carried.speed].join();

function causeTitle({ paces, set }: GamePlan, alike: readonly Pace[]): string {
  const [{ before }] = alike;
  const whole = alike.some((each) => !each.before.going.heading);
  const ways = listed(alike.map((each) => each.before.label.slice(before.going.pace.length + 2)));
  const pace =
    paces.length > 1
      ? capitalized(theGoing({ label: whole ? before.going.pace : `${before.going.pace}, ${ways}` }))
      : set.character.name;
  const speeds = (of: "ground" | "carried"): string => `${fromTo(alike.map((each) => each.before[of].speed))} m/s`;
  if (before.fault === "speed") return `${pace} moves at ${speeds("ground")}, but is animated for ${speeds("carried")}`;
  if (before.fault === "direction") return `${pace} steps in another direction than it moves`;
  return before.fault === "blend"
    ? `${pace} mixes clips whose steps do not line up`
    : `${pace} must follow the other changes`;
}

/** The clips that would spare the game an unnatural play rate. */
export function animatorWork({ paces, set }: GamePlan): Work {
  const rows = paces
    .filter(looksUnnatural)
    .toSorted((a, b) => rateOf(b.after) - rateOf(a.after))
    .flatMap(({ after }) => {
      const clip = mainGait(after)?.node.clip;
      if (!clip) return [];
      const own = feetOf(set, clip)?.measure.travel?.speed ?? null;
      return [
        [
          [clipLabel(set.character, clip)],
          [code(clip.file ?? "")],
          [brief(own)],
          [strong(brief(after.ground.speed))],
          [brief(rateOf(after))],
        ],
      ];
    });
  const task: Task = {
    title: say`Make ${rows.length === 1 ? "a clip" : "clips"} for the game's speed`,
    lines: [
      say`The changes stop the slide by playing ${rows.length === 1 ? "this clip far from its" : "these clips far from their"} own rate. A clip that is animated for the game's speed would look natural too.`,
    ],
    listing: {
      columns: ["Clip", "File", "Animated for (m/s)", "The game needs (m/s)", "Play rate until then"],
      firstNumber: 2,
      rows,
    },
  };
  return { lead: [], tasks: rows.length > 0 ? [task] : [] };
}

/** `other` is the plan that keeps what this one changes. */
export function designerWork(plan: GamePlan, other: GamePlan, commandOf: CommandOf): Work {
  const { set, changed } = plan;
  const paces = plan.paces.filter(({ unjudged }) => unjudged === null);
  const [was, is] = [handlingOf(set, {}), handlingOf(set, changed)];
  const handling = (Object.keys(HANDLING) as (keyof Handling)[]).filter((key) => was[key] !== null);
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
    ...handling.map((key) =>
      was[key] === 0 && is[key] === 0
        ? [[HANDLING[key]], ["at once"], ["at once"]]
        : row(HANDLING[key], was[key], is[key]),
    ),
    ...paces.filter(isRetimed).map((pace) => row(`Play rate${of(pace)}`, rateOf(pace.before), rateOf(pace.after))),
  ];
  const retimed = otherRetimedClips(plan);
  const lead = [
    paces.some(changesSpeed) ? "Its speed changes, as below." : "Its speeds do not change.",
    slower ? "So does the time that it takes to start and stop." : "It starts, stops and turns as quickly as before.",
    paces.some(changesSpeed)
      ? "Its jump is as high as before, but one that keeps the ground speed will go another distance."
      : "No number of its jump changes.",
    retimed.length > 0 && `The play rate of ${listed(retimed)} changes with the gaits'.`,
  ];
  const feel: Task = {
    title: say`Speed and responsiveness`,
    lines: [],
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
      plan.changes.length > 0 && other.keep === "speeds" ? other.paces.filter(({ byHand }) => byHand !== null) : [];
    return advice.length > 0
      ? [{ title: say`If the speed must stay`, lines: advice.map(leftText).map(withFlags) }]
      : [];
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
