// The ways in which a developer might mend one mismatch. Each is only a proposal, until it has been played.

import { best, norm, range } from "../../../math/numbers.ts";
import type { ClipUse } from "../clip-uses.ts";
import { type Changed, evaluate, type Formula, isWritable, type Literal, literalsOf } from "../formula.ts";
import type { GameSet } from "../game-set.ts";
import type { BlendPoint } from "../graph.ts";
import { feetOf } from "../play/game-clips.ts";
import { carriedBy, type Steady } from "../play/steady-state.ts";
import { angleBetween, SAME_WAY } from "./goings.ts";
import { gaitUses, knobsOf, rateLiterals, valuesBehind } from "./knobs.ts";
import { doubtfulClips, gaitsOf, mainGait } from "./matches.ts";
import type { Case, Replay } from "./replay.ts";
import { rounded, solveFor } from "./solve-for.ts";

/** What stays as it is. */
export type Keep = "speeds" | "clips";

/** Why a number has its new value. */
export interface Purpose {
  /** `rate`, `speed` and `mix` close the gap. `land` puts a clip where the pace is, and `clear` moves one out of its way. */
  kind: "rate" | "speed" | "mix" | "land" | "clear";
  of: Case;
  use: ClipUse;
}

export interface Move {
  changed: Changed;
  purposes: Record<string, Purpose>;
}

/** How one case is mended: the clip that it is to play alone, and the number that closes what gap is left. */
interface Plan {
  of: Case;
  onto?: ClipUse;
  lever?: Lever;
}

type Lever = Purpose & { kind: "rate" | "speed" | "mix"; literal: Literal };

/** The weight at which a clip plays alone. */
export const ALONE = 0.997;
/** As fractions: how far a number that closes a gap may be rounded, one that lands a pace, and one that only makes room. */
const SLACK = { lever: 0.005, land: 0.0005, clear: 0.03 };
/** The values that are played around a speed that is in doubt, as fractions of that doubt. */
const WITHIN_DOUBT = [0, -0.35, 0.35, -0.7, 0.7];
/** The fraction by which a number is changed to see what it bears on. */
const NUDGE = 0.02;
/** Cases that share numbers are solved in turn, so many times over. */
const ROUNDS = 3;

export class Moves {
  /** The ids of the numbers that gameplay depends on, for any character. */
  private readonly gameplay: Set<string>;

  /** `all` has the characters that cannot be played, too. No move changes a value that is `held`. */
  constructor(
    private readonly replay: Replay,
    private readonly keep: Keep,
    all: readonly GameSet[],
    readonly held: Changed,
  ) {
    const literals = all.flatMap(({ character }) => character.movement.paces.flatMap(({ speed }) => literalsOf(speed)));
    const copies = literals.flatMap(({ along = [] }) => along.map(({ literal }) => literal));
    this.gameplay = new Set([...literals, ...copies].map(({ id }) => id));
  }

  /** The plainest come first. */
  for(one: Case, changed: Changed): Move[] {
    const steady = this.replay.steady(one, changed);
    const plans = [undefined, ...this.landings(one, steady)].flatMap((onto): Plan[] => {
      const landed = onto ? this.land(one, onto, { changed, purposes: {} }).changed : changed;
      const levers = this.levers(one, landed, onto === undefined).filter(({ literal }) => !(literal.id in this.held));
      return [...(onto ? [undefined] : []), ...levers].map((lever) => ({ of: one, onto, lever }));
    });
    const moves = plans.flatMap((plan) => [true, false].map((landing) => this.carryOut(plan, changed, landing)));
    return [...new Map(moves.map((move) => [JSON.stringify(move.changed), move])).values()];
  }

  /** The numbers that could close a case's gap, those that bear on the fewest other cases first. */
  levers(one: Case, changed: Changed, mixing = false): Lever[] {
    const { replay, keep } = this;
    const { set } = one;
    const uses = gaitsOf(replay.steady(one, changed))
      .toSorted((a, b) => b.weight - a.weight)
      .flatMap(({ node }) => gaitUses(set).find((use) => use.node === node) ?? []);
    const named = (kind: Lever["kind"], use: ClipUse, literals: Literal[]): Lever[] =>
      literals.map((literal) => ({ kind, of: one, use, literal }));
    const speeds = knobsOf(set).flatMap(({ kind, literal }) => (kind === "speed" ? literal : []));
    const positions = ({ blends }: ClipUse): Literal[] =>
      blends.flatMap(({ point }) => [point.x, point.y ?? 0].flatMap((formula) => this.movable(set, formula)));
    const found =
      keep === "clips"
        ? uses.slice(0, 1).flatMap((use) => named("speed", use, speeds))
        : [
            ...uses.slice(0, 1).flatMap((use) => named("rate", use, this.free(set, rateLiterals(set.character, use)))),
            ...(mixing ? uses.flatMap((use) => named("mix", use, positions(use))) : []),
          ];
    return (
      found
        .flatMap((lever) => {
          const nudged = { ...changed, [lever.literal.id]: valueIn(lever.literal, changed) * (1 + NUDGE) };
          const bears = (other: Case): boolean => replay.signature(other, nudged) !== replay.signature(other, changed);
          const [was, is] = [changed, nudged].map((values) => replay.steady(one, values).ground.speed);
          const works = {
            mix: () => true,
            rate: () => bears(one) && replay.undisturbed(changed, nudged),
            // Friction and the like bear on a speed too, and are not one.
            speed: () => is / was - 1 > 0.15 * NUDGE,
          }[lever.kind]();
          const idles = lever.kind === "rate" && replay.retimedIdles(set, changed, nudged).length > 0;
          return works ? { lever, idles, reach: replay.cases.filter(bears).length } : [];
        })
        // A time scale that is the idle's too is the last resort, unless it is in a file and the others must be added.
        .filter(({ idles, lever: { literal } }, _, all) => {
          const rivals = all.flatMap((other) =>
            !other.idles && other.lever.kind === "rate" ? other.lever.literal : [],
          );
          return !idles || !rivals.some((rival) => rival.text || (!literal.text && isWritable(rival)));
        })
        .toSorted((a, b) => Number(a.lever.kind === "mix") - Number(b.lever.kind === "mix") || a.reach - b.reach)
        .map(({ lever }) => lever)
    );
  }

  /**
   * Follows a plan, and then puts right the other cases that it has upset, with numbers of their own. Those that played
   * one clip alone go on doing so, and with `landing` the rest are made to.
   */
  private carryOut(first: Plan, start: Changed, landing: boolean): Move {
    const { replay } = this;
    const plans = [first];
    let move: Move = { changed: start, purposes: {} };
    for (const _ of range(ROUNDS)) {
      const before = move.changed;
      for (const plan of plans) move = this.follow(plan, move);
      for (const other of replay.cases) {
        if (plans.some(({ of }) => of === other)) continue;
        if (replay.signature(other, move.changed) === replay.signature(other, start)) continue;
        const [was, is] = [replay.steady(other, start), replay.match(other, move.changed)];
        const upset = is.mismatched && missOf(is) >= missOf(was);
        if (!upset && !(landing && replay.score(other, move.changed) > replay.score(other, start))) continue;
        const gait = mainGait(was);
        const onto = gaitUses(other.set).find(({ node }) => node === gait?.node && (landing || gait.weight >= ALONE));
        const taken = ({ literal }: { literal: Literal }): boolean =>
          literal.id in this.held ||
          literal.id in move.purposes ||
          plans.some(({ lever }) => lever?.literal.id === literal.id);
        plans.push({ of: other, onto, lever: this.levers(other, move.changed).find((lever) => !taken(lever)) });
        move = this.follow(plans[plans.length - 1], move);
      }
      if (plans.length === 1 || JSON.stringify(before) === JSON.stringify(move.changed)) break;
    }
    return move;
  }

  private follow({ of, onto, lever }: Plan, move: Move): Move {
    const landed = (from: Move): Move => (onto ? this.land(of, onto, from) : from);
    if (!lever) return landed(move);
    const { literal } = lever;
    // A new speed moves the pace in the blend, so the landing is made again for each.
    const base = lever.kind === "speed" ? move : landed(move);
    const at = (value: number): Move => landed(withValue(base, literal, value, lever));
    const root = solveFor(valueIn(literal, base.changed), (value) =>
      excessOf(this.replay.steady(of, at(value).changed)),
    );
    if (root === undefined) return landed(move);
    const match = this.replay.match(of, at(root).changed);
    if (doubtfulClips(of.set, match).length === 0) return at(rounded(root, SLACK.lever, literal));
    // A speed that is in doubt only says where to look, and the probe chooses.
    const spread = Math.min(1, match.doubt / match.ground.speed);
    const tries = WITHIN_DOUBT.map((part) => at(rounded(root * (1 + part * spread), SLACK.clear, literal)));
    const slide = ({ changed }: Move): number => {
      const { ground, mismatched } = this.replay.match(of, changed);
      return Number(mismatched) + this.replay.score(of, changed) / ground.speed;
    };
    return best(tries, (each) => -slide(each)) ?? tries[0];
  }

  /** The clips that a case could play alone: those that it mixes now, and with its speed kept, their neighbours. */
  private landings({ set }: Case, steady: Steady): ClipUse[] {
    const played = gaitUses(set).filter((use) => steady.clips.some(({ node }) => node === use.node));
    const blends = gaitUses(set).filter((use) => this.keep === "speeds" && played.some((p) => p.blend === use.blend));
    return [...new Set([...played, ...blends])].filter(({ node, blend }) => {
      const feet = feetOf(set, node.clip);
      const carried = steady.clips.find((clip) => clip.node === node)?.carried ?? (feet && carriedBy(feet, 1));
      return blend && carried && carried.speed > 0 && angleBetween(carried, steady.ground) < SAME_WAY;
    });
  }

  /** Moves a clip's points to where a case is in their blends, and those that would be passed to their own speeds. */
  private land(of: Case, use: ClipUse, start: Move): Move {
    const { replay } = this;
    let move = start;
    const isAlone = (): boolean =>
      replay.steady(of, move.changed).clips.some(({ node, weight }) => node === use.node && weight >= ALONE);
    for (const { blend, point } of use.blends) {
      if (blend.method === "direct" || isAlone()) continue;
      const now = replay.situation(of, move.changed);
      const at = ({ x, y = 0 }: Pick<BlendPoint, "x" | "y">): number[] => [evaluate(x, now), evaluate(y, now)];
      const [goal, from] = [at(blend), at(point)];
      // A point stays on its side of the centre.
      if (goal[0] * from[0] + goal[1] * from[1] < 0) continue;
      const reach = norm(goal[0], goal[1]);
      const outwards = ([x, y]: number[]): number => (x * goal[0] + y * goal[1]) / reach ** 2;
      const passed = gaitUses(of.set).flatMap((other) => {
        if (other.blend !== blend || !other.point || other.point === point) return [];
        const there = at(other.point);
        const inLine = outwards(there) * reach > 0.95 * norm(there[0], there[1]);
        const crossed = (outwards(there) - outwards(from)) * (outwards(there) - 1) <= 0;
        return inLine && crossed ? { other, point: other.point } : [];
      });
      move = this.place(point, goal, move, { kind: "land", of, use });
      for (const { other, point } of passed) {
        const ratio = speedOf(of.set, other) / speedOf(of.set, use);
        move = this.place(point, [goal[0] * ratio, goal[1] * ratio], move, { kind: "clear", of, use: other });
      }
    }
    return move;
  }

  private place({ x, y = 0 }: BlendPoint, goal: number[], start: Move, purpose: Purpose): Move {
    let move = start;
    for (const [axis, formula] of [x, y].entries()) {
      const [literal] = this.movable(purpose.of.set, formula);
      // One that this move has already placed for another case stays there.
      if (!literal || literal.id in this.held || (move.purposes[literal.id] ?? purpose).of !== purpose.of) continue;
      const now = this.replay.situation(purpose.of, move.changed);
      const error = (value: number): number =>
        evaluate(formula, { ...now, changed: { ...move.changed, [literal.id]: value } }) - goal[axis];
      const plain = Math.abs(error(goal[axis])) < 1e-9;
      const root = plain ? goal[axis] : solveFor(valueIn(literal, move.changed), error);
      const slack = purpose.kind === "land" ? SLACK.land : SLACK.clear;
      if (root !== undefined && Math.abs(error(valueIn(literal, move.changed))) > slack * Math.abs(goal[axis]))
        move = withValue(move, literal, rounded(root, slack, literal), purpose);
    }
    return move;
  }

  private movable(set: GameSet, position: Formula): Literal[] {
    const isThreshold = ({ id }: Literal): boolean =>
      knobsOf(set).some(({ kind, literal }) => kind === "threshold" && literal.id === id);
    return this.free(set, valuesBehind(set.character, position).filter(isThreshold));
  }

  /** Those that gameplay does not depend on. Where the speeds were told, any number of a script's may be one of them. */
  private free({ character }: GameSet, literals: Literal[]): Literal[] {
    const { paces, feeds } = character.movement;
    const told = paces.some(({ certainty }) => certainty === "told");
    const scripted = new Set(feeds.flatMap(({ value }) => literalsOf(value)).map(({ id }) => id));
    return literals.filter(
      ({ id, file, addition, along = [] }) =>
        ![id, ...along.map(({ literal }) => literal.id)].some((each) => this.gameplay.has(each)) &&
        !(told && !addition && (scripted.has(id) || ![character.graphFile, character.scene].includes(file))),
    );
  }
}

export const valueIn = ({ id, value }: Literal, changed: Changed): number => changed[id] ?? value;

const withValue = ({ changed, purposes }: Move, { id }: Literal, value: number, purpose: Purpose): Move => ({
  changed: { ...changed, [id]: value },
  purposes: { ...purposes, [id]: purpose },
});

/** By what fraction the clips carry it farther than it goes, the way that it goes. */
const excessOf = ({ ground, carried }: Steady): number =>
  (carried.left * ground.left + carried.ahead * ground.ahead) / ground.speed ** 2 - 1;

const missOf = (steady: Steady): number => Math.abs(excessOf(steady));

const speedOf = (set: GameSet, { node }: ClipUse): number => feetOf(set, node.clip)?.measure.travel?.speed ?? 0;
