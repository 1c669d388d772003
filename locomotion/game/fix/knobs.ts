import { perObject } from "../../../core/memo.ts";
import { type ClipUse, clipUses } from "../clip-uses.ts";
import { type Formula, type Literal, literalsOf } from "../formula.ts";
import type { GameCharacter } from "../game.ts";
import type { GameSet } from "../game-set.ts";
import { feetOf } from "../play/game-clips.ts";
import { canPlay } from "../play/game-player.ts";
import { settled } from "../play/steady-state.ts";
import { goingsOf, playerFor } from "./goings.ts";

export interface Knob {
  literal: Literal;
  /** One that is a speed and something else too is a `speed`. `other` steers a blend, from a script or as a stored value. */
  kind: "speed" | "threshold" | "timeScale" | "other";
}

/** The game's numbers that bear on a character's walking and running, each once. Idle's and the jumps' are left out. */
export const knobsOf = perObject((set: GameSet): Knob[] => {
  const { character } = set;
  const uses = gaitUses(set);
  const blends = uses.flatMap(({ blends }) => blends);
  const behind = (formulas: Formula[]): Literal[] => formulas.flatMap((formula) => valuesBehind(character, formula));
  const speeds = character.movement.paces.map(({ speed }) => speed);
  const kinds: [Knob["kind"], Literal[]][] = [
    ["speed", behind(speeds)],
    ["other", speeds.flatMap(literalsOf)],
    // A 2D point on an axis belongs there.
    ["threshold", behind(blends.flatMap(({ point }) => [point.x, point.y ?? 0])).filter(({ value }) => value !== 0)],
    ["timeScale", uses.flatMap((use) => rateLiterals(character, use))],
    ["other", behind(blends.flatMap(({ blend }) => [blend.x, blend.y ?? 0]))],
  ];
  const knobs = new Map<string, Knob>();
  for (const [kind, literals] of kinds)
    for (const literal of literals) if (!knobs.has(literal.id)) knobs.set(literal.id, { literal, kind });
  return [...knobs.values()];
});

/** The places of the clips that it walks and runs with, and of the others that travel in the same blends. */
export const gaitUses = perObject((set: GameSet): ClipUse[] => {
  if (!canPlay(set)) return [];
  const uses = clipUses(set.character.graph);
  const steadies = goingsOf(set).map(({ going }) => settled(playerFor(set), {}, going));
  const played = uses.filter((use) => steadies.some(({ clips }) => clips.some(({ node }) => node === use.node)));
  const blends = new Set(played.flatMap(({ blends }) => blends.map(({ blend }) => blend)));
  return uses.filter(
    (use) =>
      (played.includes(use) || (use.blend && blends.has(use.blend))) &&
      feetOf(set, use.node.clip)?.measure.stays === false,
  );
});

/** Those that set a clip's play rate, its own first. Where none is its alone, the one that could be added is last. */
export function rateLiterals(character: GameCharacter, use: ClipUse): Literal[] {
  const present = presentRates(character, use);
  const isOwn = ({ id }: Literal): boolean => !sharedRates(character).has(id);
  return present.some(isOwn) ? present : [...present, ...new Set(literalsOf(use.node.addedScale ?? 1))];
}

const presentRates = (character: GameCharacter, { node, timeScales }: ClipUse): Literal[] =>
  [node.length ?? 0, ...timeScales.toReversed()].flatMap((formula) => valuesBehind(character, formula));

/** The ids of the numbers that time more than one clip, or that a speed is made of. */
const sharedRates = perObject((character: GameCharacter): Set<string> => {
  const shared = new Set(character.movement.paces.flatMap(({ speed }) => literalsOf(speed).map(({ id }) => id)));
  const seen = new Set<string>();
  for (const use of clipUses(character.graph))
    for (const id of new Set(presentRates(character, use).map(({ id }) => id))) (seen.has(id) ? shared : seen).add(id);
  return shared;
});

/** The literals that a formula's value is made of, through its parameters too. Those that only choose a branch are not. */
export function valuesBehind(character: GameCharacter, formula: Formula, passed: string[] = []): Literal[] {
  if (typeof formula === "number") return [];
  const within = (...inner: Formula[]): Literal[] => inner.flatMap((each) => valuesBehind(character, each, passed));
  if ("literal" in formula) return [formula.literal];
  if ("condition" in formula) return within(formula.yes, formula.no);
  if ("operator" in formula) return within(formula.left, formula.right);
  if (!("parameter" in formula) || passed.includes(formula.parameter)) return [];
  const { parameter } = formula;
  const fed = character.movement.feeds.findLast((feed) => feed.parameter === parameter)?.value;
  const stored = Object.hasOwn(character.parameters, parameter) ? character.parameters[parameter] : 0;
  return valuesBehind(character, fed ?? stored, [...passed, parameter]);
}
