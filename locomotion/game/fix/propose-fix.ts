import { brief, listed } from "../../../core/format.ts";
import { lazy } from "../../../core/memo.ts";
import { type Changed, isWritable, type Literal } from "../formula.ts";
import type { GameSet } from "../game-set.ts";
import { gapText } from "../play/playing.ts";
import { type Altered, byHand, cautions, idleText } from "./advice.ts";
import { doubtfulClips, type Match, ownSlide } from "./matches.ts";
import { type Keep, type Move, Moves, valueIn } from "./moves.ts";
import { type Case, Replay } from "./replay.ts";
import { search } from "./search.ts";
import { matchText, reasonFor, theGoing } from "./words.ts";

export type { Keep };

export interface Change {
  literal: Literal;
  to: number;
  reason: string;
}

export interface Fix {
  changes: Change[];
  /** `held` with the changes. */
  changed: Changed;
  warnings: string[];
  /** By label, the paces that are left mismatched and that the other `Keep` would mend. */
  otherwise?: Record<string, Outcome["otherwise"]>;
}

/** What a fix does for one character going one way. */
export interface Outcome {
  set: GameSet;
  /** As the game's files have it, without the held values. */
  before: Match;
  after: Match;
  /** The slide in m/s, and how much of what is left the clips would slide by themselves. */
  slides(): { before: number | null; after: number | null; own: number };
  /** Those that were made for it. */
  changes: Change[];
  /** What to do about it by hand, if it is still mismatched. */
  byHand: string | null;
  /** The same, without a word of the other `Keep`. */
  advice: string | null;
  /** What the other `Keep` would change for it then, and the m/s of slide that it would leave, where that mends it. */
  otherwise: { keep: Keep; changes: Change[]; slide: number | null } | null;
  /** Ends "it cannot be judged, since …"; null where it can. */
  unjudged: string | null;
  /** All that is said of it, those included. */
  warnings: string[];
}

/**
 * The fewest changes to a game's numbers that stop a character's feet sliding, around the `held` values, which stay.
 * None of them makes one of the `others` worse.
 *
 * @example
 * const { changes, changed } = proposeFix(set, "speeds");
 */
export function proposeFix(set: GameSet, keep: Keep, held: Changed = {}, others: readonly GameSet[] = []): Fix {
  const { changes, changed, outcomes } = proposeFixes([set], keep, held, others);
  const warnings = [...new Set(outcomes.flatMap(({ warnings }) => warnings))];
  const left = outcomes.flatMap(({ after, otherwise }) => (otherwise ? [[after.label, otherwise]] : []));
  return { changes, changed, warnings, ...(left.length > 0 && { otherwise: Object.fromEntries(left) }) };
}

/** One consistent set of changes for several characters. Where they pull a number two ways, the first has it. */
export function proposeFixes(
  sets: readonly GameSet[],
  keep: Keep,
  held: Changed = {},
  others: readonly GameSet[] = [],
): Pick<Fix, "changes" | "changed"> & { outcomes: Outcome[] } {
  const all = [...new Set([...sets, ...others])];
  const replay = new Replay(all);
  const targets = replay.cases.filter(({ set }) => sets.includes(set));
  const moves = new Moves(replay, keep, all, held);
  const { changed, purposes } = search(replay, moves, targets, held);
  const changes = changesOf(replay, held, { changed, purposes });
  const otherKeep = keep === "speeds" ? "clips" : "speeds";
  const otherMove = lazy(() => search(replay, new Moves(replay, otherKeep, all, held), targets, held));

  const instead = (one: Case): Outcome["otherwise"] => {
    const { changed, purposes } = otherMove();
    if (replay.match(one, changed).mismatched) return null;
    const own = changesOf(replay, held, otherMove()).filter(({ literal }) => purposes[literal.id].of === one);
    return own.length > 0 ? { keep: otherKeep, changes: own, slide: replay.slide(one, changed) } : null;
  };
  const isAltered = (one: Case): boolean => replay.signature(one, {}) !== replay.signature(one, changed);
  const played = new Map(
    targets.map((one) => [one, { before: replay.match(one, {}), after: replay.match(one, changed) }]),
  );
  const outcomeOf = ([one, { before, after }]: [Case, Altered]): Outcome => {
    const { set } = one;
    const altered = isAltered(one);
    const all = [...played].flatMap(([other, both]) => (other.set === set && isAltered(other) ? both : []));
    const otherwise = after.mismatched ? instead(one) : null;
    const own = after.mismatched ? byHand(replay, moves, keep, one, changed) : null;
    const advice = own && withOtherwise(own, otherwise, altered);
    const unjudged = whyUnjudged(set, after);
    return {
      ...{ set, before, after, byHand: advice, advice: own, otherwise, unjudged },
      slides: () => {
        const left = replay.slide(one, changed);
        return { before: replay.slide(one, {}), after: left, own: Math.min(ownSlide(set, after), left ?? Infinity) };
      },
      changes: changes.filter(({ literal }) => purposes[literal.id].of === one),
      warnings: [
        ...(altered ? cautions(set, keep, { before, after }, all) : []),
        ...(altered ? replay.retimedIdles(set, {}, changed).map((idle) => idleText(one, idle)) : []),
        ...(altered && replay.slide(one, changed) === null ? [unplanted(one)] : []),
        ...(advice ? [leftText({ set, after, byHand: advice })] : []),
        ...(unjudged ? [`Nothing is proposed for ${theGoing(one)}, since ${unjudged}.`] : []),
      ],
    };
  };
  return { changes, changed, outcomes: [...played].map(outcomeOf) };
}

function changesOf(replay: Replay, held: Changed, { changed, purposes }: Move): Change[] {
  return differing(replay, held, changed).map((literal) => {
    const reason = reasonFor(replay, literal, purposes[literal.id], held, changed);
    const added = literal.addition && "The file has no such value yet, so it is added there.";
    return { literal, to: changed[literal.id], reason: [reason, added, literal.byHand].filter(Boolean).join(" ") };
  });
}

/** Where a change of speed is the only one that helps, that comes first. */
function withOtherwise(advice: string, otherwise: Outcome["otherwise"], altered: boolean): string {
  if (!otherwise) return advice;
  const { keep, changes, slide } = otherwise;
  const leaves = slide === null ? "" : `, which leaves ${brief(slide)} m/s of slide`;
  const other = `--keep ${keep} changes ${listed(changes.map(changeText))}${leaves}.`;
  return keep === "clips" && !altered
    ? `Of the game's numbers, only its speed helps: ${other} To keep the speed: ${advice}`
    : `${advice} Or ${other}`;
}

/** The warning about a mismatch that the changes leave. */
export const leftText = ({ set, after, byHand }: Pick<Outcome, "set" | "after" | "byHand">): string =>
  `${matchText(set, after)} ${byHand}`;

const unplanted = (one: Case): string =>
  `No foot reaches the floor in ${theGoing(one)}, so its slide cannot be measured, and only the two speeds were compared.`;

function whyUnjudged(set: GameSet, match: Match): string | null {
  const untold = doubtfulClips(set, match).filter(({ doubt }) => doubt[0] === Infinity);
  const reasons = [
    ...match.gaps.map(gapText),
    ...untold.map(({ node }) => `the speed of "${node.clip.name}" cannot be told`),
  ];
  return reasons.length > 0 ? listed([...new Set(reasons)]) : null;
}

/** "Threshold of Move / Run from 6 to 5.3 (Hero.controller:90)". */
export function changeText({ literal, to }: Omit<Change, "reason">): string {
  const { field, object, value, file, line } = literal;
  const where = [line > 0 && `${file}:${line}`, !isWritable(literal) && "by hand"].filter(Boolean).join(", ");
  return `${field} of ${object} from ${Number(value.toPrecision(10))} to ${to} (${where})`;
}

const differing = ({ literals }: Replay, before: Changed, after: Changed): Literal[] =>
  [...literals.values()].filter((literal) => valueIn(literal, before) !== valueIn(literal, after));
