// A fix's changes, by cause.

import { groups } from "d3-array";
import { slideVerdict } from "../../analysis/checks/slide-verdict.ts";
import { brief, capitalized, listed } from "../../core/format.ts";
import { type Change, leftText } from "../../locomotion/game/fix/propose-fix.ts";
import { theGoing } from "../../locomotion/game/fix/words.ts";
import { largest, sum } from "../../math/numbers.ts";
import { withAlong } from "../../project/game/game-fix.ts";
import { type Listing, type SlideRow, type Task, type Work, worsened } from "./before-after.ts";
import { type CommandOf, changeText, howToApply, placeOf, slideText, withFlags } from "./change-words.ts";
import { LOCK_EXPORTS, shellWord } from "./fix-command.ts";
import { type GamePlan, type Pace, removedIn } from "./game-plan.ts";
import { code, fromTo, mps, say, strong } from "./text.ts";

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
      say`${withFlags(change.reason)} ${pace?.byHand && strong("This pace also needs the change by hand below, which may alter this number.")}`,
      [pace ? slideText(pace) : ""],
    ]),
  };
  return { title: [title], gain, lines: oneFile ? [say`In ${code(file)}:`] : [], listing };
}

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
    const gain =
      measured.length > 0
        ? `Removes ${measured.length > 1 ? "up to " : ""}${mps(largest(measured.map(removedIn)))} of slide`
        : undefined;
    return rows.length > 0 ? changesTask(causeTitle(plan, alike), rows, gain) : [];
  });
  const others = changes.map((change) => [change] as const).filter(untold);
  if (others.length > 0) tasks.push(changesTask(tasks.length > 0 ? "Other changes" : "Changes", others));
  const left = [...new Set(paces.filter(({ byHand }) => byHand !== null).map(leftText))];
  if (left.length > 0) tasks.push({ title: say`What is left, to do by hand`, lines: left.map(withFlags) });
  const cautions = [...new Set(paces.flatMap(({ warnings }) => warnings))].filter((text) => !left.includes(text));
  const worse = worsened(segments).map(({ name, slides }) => `"${name}" (from ${slides.map(brief).join(" to ")} m/s)`);
  if (worse.length > 0)
    cautions.push(
      `The changes are chosen for steady motion. On the test course, with its starts and turns, they add slide in ${listed(worse)}.`,
    );
  tasks.push(...lockTask(plan));
  if (cautions.length > 0) tasks.push({ title: say`What to look out for`, lines: cautions.map(withFlags) });
  return { lead: howToApply(plan, commandOf), tasks };
}

/** For the slide that still shows once the numbers are right. */
function lockTask({ set, paces }: GamePlan): Task[] {
  const left = paces.flatMap(({ after, slides: [, slide] }) =>
    slide !== null && slideVerdict(slide, after.ground.speed, set.rig.legLength) !== "hard to see" ? slide : [],
  );
  if (left.length === 0) return [];
  const { to, out } = LOCK_EXPORTS[set.engine];
  const command = code(`gaitbench export . --character ${shellWord(set.character.name)} --to ${to} --out ${out}`);
  const line = say`Up to ${mps(largest(left))} of slide is left. A foot lock holds each planted foot in place with IK, as far as the leg reaches. Run ${command} in the game's folder, and it says what to do in the editor.`;
  return [{ title: say`Add the foot lock for the rest`, lines: [line] }];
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
