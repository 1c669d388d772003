// Chooses among the moves by playing them, until none is left that helps.

import { best, sum } from "../../../math/numbers.ts";
import type { Changed, Literal } from "../formula.ts";
import { movedByClips } from "../play/game-clips.ts";
import { angleBetween, SAME_WAY } from "./goings.ts";
import { doubtfulClips, type Match, mainGait, toleranceOf } from "./matches.ts";
import { ALONE, type Move, type Moves, valueIn } from "./moves.ts";
import { type Case, NATURAL_RATE, type Replay } from "./replay.ts";

/** Past so many times faster or slower, it is no gait at all, and no change is proposed. */
export const MOST_RATE = 4;

/** What counts against a move, in the unit of slide over ground speed. */
const COST = {
  /** For each number, and more for one that must be added to a file, or that only the user can add. */
  change: 0.01,
  added: 0.03,
  unwritten: 0.1,
  /** For each case that is left mismatched, that gets another main clip, or whose main clip is not alone. */
  mismatch: 0.15,
  switching: 0.1,
  mixed: 0.02,
  /** Times the weight that the main clip lacks. */
  mixing: 0.15,
  /** Times the logarithm of how far a rate is past the natural, and of how far a speed changes. */
  rate: 0.3,
  speed: 0.1,
};
/** A slide has changed once it differs by this fraction, and by this fraction of the tolerance. */
const NOTICED = { slide: 0.05, tolerance: 0.2 };
/** A move that leaves its case mismatched must leave no more than this fraction of the slide. */
const PARTIAL = 0.75;
/** Likewise, one for a gap that the doubt about the clips' speeds could partly account for. */
const IN_DOUBT = 0.85;
const MOST_PASSES = 8;

/**
 * Mends `targets` in their order, with no case of the replay's made worse. Whether a move is taken depends on the
 * values alone and not on where the search began, so a search from the answer finds nothing.
 */
export function search(replay: Replay, moves: Moves, targets: readonly Case[], held: Changed): Move {
  const descend = (start: Move, order = targets): Move => {
    let state = start;
    for (let pass = 0, before: Move | undefined; pass < MOST_PASSES && before !== state; pass++) {
      before = state;
      for (const one of order) {
        const move = bestMove(replay, moves, one, state.changed);
        if (move) state = { changed: move.changed, purposes: { ...state.purposes, ...move.purposes } };
      }
    }
    return state;
  };
  const fewest = (order: readonly Case[]): Move => {
    const found = descend({ changed: held, purposes: {} }, order);
    const fewer = withoutNeedless(replay, found, held);
    return fewer === found ? found : descend(fewer);
  };
  // Paces that share a blend get in each other's way, so the worst of those that go ahead is also tried first.
  const badness = (one: Case): number => {
    const { mismatched, gap, ground } = replay.match(one, held);
    return mismatched && !one.going.heading ? gap / ground.speed : 0;
  };
  const worst = best(targets, badness);
  const first = targets.find((one) => replay.match(one, held).mismatched);
  if (!worst || worst === first || badness(worst) === 0) return fewest(targets);
  const [one, other] = [fewest(targets), fewest([...new Set([worst, ...targets])])];
  return costOf(replay, held, other.changed) < costOf(replay, held, one.changed) ? other : one;
}

/** Whether matching the measured speed is an improvement wherever in its range of doubt the true speed lies. */
export const isBeyondDoubt = ({ set }: Case, match: Match): boolean =>
  doubtfulClips(set, match).length === 0 || match.gap > 2 * match.doubt;

/** Whether the clips head so far off its way that the fault is in what is fed, and not in a number. */
export const goesElsewhere = ({ ground, carried }: Match): boolean =>
  carried.speed > 0 && angleBetween(ground, carried) > 3 * SAME_WAY;

function bestMove(replay: Replay, moves: Moves, one: Case, changed: Changed): Move | undefined {
  const match = replay.match(one, changed);
  if (!match.mismatched || movedByClips(one.set) || goesElsewhere(match)) return undefined;
  // Only the probe can show that a change helps a clip of uncertain speed.
  if (!isBeyondDoubt(one, match) && replay.slide(one, changed) === null) return undefined;
  const helpful = moves
    .for(one, changed)
    .filter(
      (move) =>
        replay.undisturbed(changed, move.changed) &&
        keepsPaces(replay, changed, move.changed) &&
        keepsRates(replay, changed, move.changed) &&
        helps(replay, one, changed, move.changed) &&
        harmless(replay, changed, move.changed),
    );
  return best(helpful, (move) => -costOf(replay, changed, move.changed));
}

/** Any character slides less at a lower speed, so the slide must fall as a fraction of the speed too. */
function helps(replay: Replay, one: Case, before: Changed, after: Changed): boolean {
  if (trend(replay, one, before, after) >= 0) return false;
  const [was, is] = [before, after].map((each) => replay.score(one, each) / replay.steady(one, each).ground.speed);
  if (replay.match(one, after).mismatched) return is < was * PARTIAL;
  return is < was * (isBeyondDoubt(one, replay.match(one, before)) ? 1 : IN_DOUBT);
}

/** Whether no clip is taken past the most extreme rate, or farther past it. */
function keepsRates(replay: Replay, before: Changed, after: Changed): boolean {
  const times = (one: Case, changed: Changed): number =>
    Math.abs(Math.log(Math.abs(mainGait(replay.steady(one, changed))?.rate ?? 1)));
  return replay.cases.every((one) => times(one, after) <= Math.max(Math.log(MOST_RATE), times(one, before)));
}

/** −1 where a case slides noticeably less, 1 where it slides more or can no longer be measured, and otherwise 0. */
function trend(replay: Replay, one: Case, before: Changed, after: Changed): number {
  if (replay.signature(one, before) === replay.signature(one, after)) return 0;
  if (replay.slide(one, before) !== null && replay.slide(one, after) === null) return 1;
  const [was, is] = [replay.score(one, before), replay.score(one, after)];
  const noticed = Math.max(NOTICED.slide * was, NOTICED.tolerance * toleranceOf(one.set, replay.steady(one, before)));
  return Math.abs(is - was) < noticed ? 0 : Math.sign(is - was);
}

/** Whether no case slides noticeably more, or is mismatched that was not. */
function harmless(replay: Replay, before: Changed, after: Changed): boolean {
  return replay.cases.every((one) => {
    if (replay.signature(one, before) === replay.signature(one, after)) return true;
    const [was, is] = [replay.match(one, before), replay.match(one, after)];
    // Under root motion any change to what plays is a change of speed.
    if (movedByClips(one.set) || is.gaps.length > was.gaps.length) return false;
    return (was.mismatched || !is.mismatched) && trend(replay, one, before, after) <= 0;
  });
}

/** Whether each pace that was slower than another still is, and has not come to play the same clip. */
function keepsPaces(replay: Replay, before: Changed, after: Changed): boolean {
  const ahead = replay.cases.filter(({ going }) => !going.heading);
  const [was, is] = [before, after].map((changed) => ahead.map((one) => replay.steady(one, changed)));
  return ahead.every((slow, i) =>
    ahead.every((fast, k) => {
      if (slow.set !== fast.set || was[i].ground.speed >= was[k].ground.speed) return true;
      // A crouch is told from a walk by its pose, whichever is the faster.
      if ([slow, fast].some(({ going }) => going.pace === "crouch")) return true;
      const ratio = (steadies: typeof was): number => steadies[k].ground.speed / steadies[i].ground.speed;
      const shared = (steadies: typeof was): boolean => mainGait(steadies[i])?.node === mainGait(steadies[k])?.node;
      if (shared(is) && !shared(was)) return false;
      return ratio(is) >= Math.min(1.1, ratio(was)) - 1e-9;
    }),
  );
}

function costOf(replay: Replay, before: Changed, after: Changed): number {
  const changes = [...replay.literals.values()].filter((each) => valueIn(each, before) !== valueIn(each, after));
  const cases = replay.cases.map((one) => {
    const [was, match] = [replay.steady(one, before), replay.match(one, after)];
    const gait = mainGait(match);
    if (!gait || match.ground.speed === 0) return 0;
    const rate = Math.abs(gait.rate);
    return (
      replay.score(one, after) / match.ground.speed +
      COST.mismatch * Number(match.mismatched) +
      COST.mixed * Number(gait.weight < ALONE) +
      COST.mixing * (1 - gait.weight) +
      COST.speed * Math.abs(Math.log(match.ground.speed / (was.ground.speed || 1))) +
      COST.switching * Number(gait.node !== mainGait(was)?.node) +
      COST.rate * Math.log(Math.max(1, rate / NATURAL_RATE.high, NATURAL_RATE.low / rate))
    );
  });
  const adding = ({ text, addition }: Literal): number => (text ? 0 : addition ? COST.added : COST.unwritten);
  return sum(cases) + sum(changes.map((literal) => COST.change + adding(literal)));
}

/** Takes back each change that later ones have made needless. */
function withoutNeedless(replay: Replay, found: Move, held: Changed): Move {
  let state = found;
  for (const id of Object.keys(found.purposes)) {
    const { [id]: _, ...changed } = state.changed;
    const needless =
      replay.undisturbed(held, changed) && harmless(replay, state.changed, changed) && harmless(replay, held, changed);
    if (needless) state = { ...state, changed };
  }
  return state;
}
