// A fix for a game's characters, as they are opened.

import { perObject } from "../../core/memo.ts";
import { valuesOf } from "../../loaders/games/merge-alike.ts";
import { type Change, type Keep, type Outcome, proposeFixes } from "../../locomotion/game/fix/propose-fix.ts";
import type { Changed, Literal } from "../../locomotion/game/formula.ts";
import type { GameSet } from "../../locomotion/game/game-set.ts";
import { canPlay } from "../../locomotion/game/play/game-player.ts";
import type { Project } from "../file/schema.ts";
import type { Character } from "../library/character.ts";
import { type GameSubject, gameSettingsOf, gameSubjects, triedValues } from "./game-subject.ts";

/** A character, as far as its numbers go. */
type Cast = Pick<GameSubject, "character">;

export interface GameFix<Subject = GameSubject> {
  /** From the values that the files have, so with those that were held. */
  changes: Change[];
  outcomes: (Outcome & { subject: Subject })[];
  /** Those that were asked for and have no clip that can be played. */
  unplayed: Subject[];
}

const HELD = "It was set on the Game page.";

/** Every number of a character's, with those that are written along with them. */
export const literalsIn = ({ character }: Cast): Literal[] =>
  valuesOf(character).literals.flatMap((literal) => [literal, ...(literal.along ?? []).map((other) => other.literal)]);

const idsIn = perObject((subject: Cast) => new Set(literalsIn(subject).map(({ id }) => id)));

/** The game's characters on one of the library's, with their relatives. None where the folder is no game. */
export function subjectsAround({ original }: Character, project: Project): GameSubject[] {
  const all = original.library ? gameSubjects(original.library, project) : [];
  return withRelatives(
    all.filter(({ owner }) => owner === original),
    all,
  );
}

/** Some characters and all that share a number with one of them, at any remove, in the game's order. */
export function withRelatives<Subject extends Cast>(some: readonly Subject[], all: readonly Subject[]): Subject[] {
  const found = new Set(some);
  for (const one of found)
    for (const other of all) if ([...idsIn(one)].some((id) => idsIn(other).has(id))) found.add(other);
  return all.filter((subject) => found.has(subject));
}

/** The values saved from the Game page's sliders that still apply, and that differ from the game's. */
export function triedFor(project: Project, subjects: readonly GameSubject[]): Changed {
  const entries = subjects.flatMap((subject) => {
    const present = new Map(literalsIn(subject).map(({ id, value }) => [id, value]));
    const tried = triedValues(gameSettingsOf(project, subject.name), present);
    return Object.entries(tried).filter(([id, to]) => to !== present.get(id));
  });
  return Object.fromEntries(entries);
}

/** Mends `wanted`, and makes none of `all` worse. It reads the frames of those and of their relatives. */
export function fixGame<Subject extends Cast>(
  wanted: readonly Subject[],
  all: readonly Subject[],
  setOf: (subject: Subject) => GameSet | null,
  keep: Keep,
  held: Changed = {},
): GameFix<Subject> {
  const fix: GameFix<Subject> = { changes: [], outcomes: [], unplayed: [] };
  const done = new Set<Subject>();
  for (const first of wanted) {
    if (done.has(first)) continue;
    const family = withRelatives([first], all);
    for (const subject of family) done.add(subject);
    const played = family.flatMap((subject) => {
      const set = setOf(subject);
      if (!canPlay(set) && wanted.includes(subject)) fix.unplayed.push(subject);
      return set ? { subject, set } : [];
    });
    const sets = played.flatMap(({ subject, set }) => (wanted.includes(subject) ? set : []));
    const { changes, changed, outcomes } = proposeFixes(
      sets,
      keep,
      held,
      played.map(({ set }) => set),
    );
    const tried = family
      .flatMap(literalsIn)
      .filter(({ id }) => id in held)
      .map((literal) => ({ literal, to: changed[literal.id], reason: HELD }));
    const byId = new Map([...tried, ...changes].map((change) => [change.literal.id, change]));
    fix.changes.push(...[...byId.values()].filter(({ literal, to }) => literal.value !== to));
    for (const { subject, set } of played)
      fix.outcomes.push(
        ...outcomes.filter((outcome) => outcome.set === set).map((outcome) => ({ ...outcome, subject })),
      );
  }
  return fix;
}

/** The changes with all that must be written along with them, each once. */
export function withAlong(changes: readonly Change[]): Change[] {
  const own = new Set(changes.map(({ literal }) => literal.id));
  const followers = ({ literal: { along = [], field, object }, to }: Change): Change[] =>
    along.flatMap(({ literal, to: fixed, bound }) => {
      if (own.has(literal.id) || literal.value === (fixed ?? to)) return [];
      if (bound && (bound === "max" ? to < literal.value : to > literal.value)) return [];
      own.add(literal.id);
      if (bound) return [{ literal, to, reason: `Otherwise ${object} would lie outside the blend space.` }];
      const reason =
        fixed === undefined
          ? `This instance has its own copy of ${field} of ${object}.`
          : `Otherwise the editor would undo the change to ${field} of ${object}.`;
      const change = { literal, to: fixed ?? to, reason };
      return [change, ...followers(change)];
    });
  return changes.flatMap((change) => [change, ...followers(change)]);
}
