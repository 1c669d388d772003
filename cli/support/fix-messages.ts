// What `fix` says around its table of changes.

import { groups } from "d3-array";
import { brief, capitalized, counted } from "../../core/format.ts";
import { type Change, changeText, leftText } from "../../locomotion/game/fix/propose-fix.ts";
import { matchText, theGoing } from "../../locomotion/game/fix/words.ts";
import { isWritable } from "../../locomotion/game/formula.ts";
import { best } from "../../math/numbers.ts";
import type { GameFix } from "../../project/game/game-fix.ts";
import { NO_CLIPS } from "../../project/game/game-slides.ts";
import { tell } from "../output/printable.ts";

type Outcome = GameFix["outcomes"][0];

/** Slide that shows, in m/s and as a fraction of the ground speed. */
const SHOWS = { least: 0.1, fraction: 0.05 };

/** The mismatch that slides most, before the changes or after them. */
const worstOf = (outcomes: readonly Outcome[], when: "before" | "after"): Outcome | undefined =>
  best(
    outcomes.filter((outcome) => outcome[when].mismatched),
    (outcome) => outcome.slides()[when] ?? outcome[when].gap,
  );

const isAltered = ({ before, after }: Outcome): boolean => before.gap !== after.gap || !after.mismatched;

/** For each character that slides: how much, why, and what the changes leave. Gives the warnings that it has said. */
export function tellAnswers({ outcomes }: GameFix): string[] {
  return groups(outcomes, ({ subject }) => subject.name).flatMap(([name, own]) => {
    const worst = worstOf(own, "before");
    if (!worst) return [];
    const { before, after } = worst.slides();
    const slides = `${name}'s feet slide${before === null ? "" : ` ${own.length > 1 ? "up to " : ""}${brief(before)} m/s`}.`;
    if (!isAltered(worst)) {
      tell(`${slides} ${leftText(worst)}`);
      tell("");
      return `${name}: ${leftText(worst)}`;
    }
    const count = own.flatMap(({ changes }) => changes).length;
    const these =
      count === 1 ? "the change below" : count > 1 ? `the ${counted(count, "change")} below` : "the changes below";
    const gain = after === null ? "the two speeds come closer" : `that slide is ${brief(after)} m/s`;
    const left = worstOf(own, "after");
    const rest = !left
      ? ""
      : left === worst
        ? " A warning below says how to remove more."
        : ` ${capitalized(theGoing(left.after))} still slides, and a warning below says why.`;
    tell(`${slides} ${matchText(worst.set, worst.before)} With ${these}, ${gain}.${rest}`);
    tell("");
    return [];
  });
}

export function tellLeftOut(saved: number): void {
  tell(
    `note: this leaves out ${counted(saved, "value")} saved from the Game page's sliders; --tried starts from those`,
  );
}

export function tellSlides({ outcomes }: GameFix): void {
  const rows = outcomes.flatMap(({ subject, after, slides, unjudged }) => {
    const slide = unjudged === null && after.ground.speed > 0 ? slides() : null;
    return slide ? { name: `${subject.name}, ${after.label}`, ...slide } : [];
  });
  if (rows.length === 0) return;
  const head = "Foot slide (m/s)";
  const width = Math.max(head.length, ...rows.map(({ name }) => name.length));
  tell(`${head.padEnd(width)}    now  after  of which in the clips themselves`);
  for (const { name, before, after, own } of rows)
    tell([name.padEnd(width), ...[before, after, own].map((value) => brief(value).padStart(5))].join("  "));
  tell("");
}

export function tellWarnings(
  { outcomes, unplayed }: GameFix,
  changes: readonly Change[],
  said: readonly string[],
): void {
  const warnings = outcomes.flatMap(({ subject, warnings }) => warnings.map((text) => `${subject.name}: ${text}`));
  for (const warning of new Set(warnings)) if (!said.includes(warning)) tell(`warning: ${warning}`);
  for (const { name } of unplayed) tell(`warning: ${name}: Nothing is proposed, since ${NO_CLIPS}.`);
  for (const change of changes.filter(({ literal }) => !isWritable(literal))) {
    const { file, line } = change.literal;
    const where =
      line === 0
        ? `It is known only from ${file}, so change it in the game and then there.`
        : "--write cannot add it, so do that in the editor.";
    tell(`warning: Change ${changeText(change)}. ${where}`);
  }
}

/** Whether a pace that no longer mismatches still slides enough to see, which only a foot lock or a better clip mends. */
export const clipsStillSlide = ({ outcomes }: GameFix): boolean =>
  outcomes.some(
    ({ after, unjudged, slides }) =>
      unjudged === null &&
      !after.mismatched &&
      (slides().after ?? 0) > Math.max(SHOWS.least, SHOWS.fraction * after.ground.speed),
  );
