// What `fix` does for one of a game's characters.

import { perKey } from "../../core/memo.ts";
import { type Match, mainGait } from "../../locomotion/game/fix/matches.ts";
import type { Change, Keep, Outcome } from "../../locomotion/game/fix/propose-fix.ts";
import { NATURAL_RATE } from "../../locomotion/game/fix/replay.ts";
import type { Changed } from "../../locomotion/game/formula.ts";
import type { GameSet } from "../../locomotion/game/game-set.ts";
import { best, largest, round } from "../../math/numbers.ts";
import { fixGame, literalsIn, withAlong } from "../../project/game/game-fix.ts";
import type { Both } from "./before-after.ts";

/** One way of moving, with its slide in m/s. */
export interface Pace extends Omit<Outcome, "slides"> {
  slides: Both<number | null>;
}

export interface GamePlan {
  set: GameSet;
  keep: Keep;
  /** As `fix` prints them. */
  changes: Change[];
  changed: Changed;
  paces: Pace[];
}

/** For characters that share numbers, and so are fixed together. Each search is made once. */
export function gamePlans(sets: readonly GameSet[], held: Changed): (set: GameSet, keep: Keep) => GamePlan {
  const fixOf = perKey((keep: Keep) => fixGame(sets, sets, (set) => set, keep, held));
  return (set, keep) => {
    const fix = fixOf(keep);
    const own = new Set(literalsIn(set).map(({ id }) => id));
    const all = withAlong(fix.changes);
    const paces = fix.outcomes
      .filter((outcome) => outcome.set === set)
      .map((outcome): Pace => {
        const slides = outcome.unjudged === null && outcome.after.ground.speed > 0 ? outcome.slides() : null;
        return { ...outcome, slides: [slides?.before ?? null, slides?.after ?? null] };
      });
    return {
      ...{ set, keep, paces },
      changes: all.filter(({ literal }) => own.has(literal.id)),
      changed: Object.fromEntries(all.map(({ literal, to }) => [literal.id, to])),
    };
  };
}

/** Where no foot is planted, the gap between the two speeds stands for the slide. */
export const slideOf = ({ slides, before, after }: Pace, when: 0 | 1): number =>
  slides[when] ?? [before, after][when].gap;

export const removedIn = (pace: Pace): number => slideOf(pace, 0) - slideOf(pace, 1);

/** Of those that mismatch, or else of all that could be judged. */
export function worstPace({ paces }: GamePlan): Pace | undefined {
  const judged = paces.filter(({ unjudged }) => unjudged === null);
  const wrong = judged.filter(({ before }) => before.mismatched);
  return best(wrong.length > 0 ? wrong : judged, (pace) => slideOf(pace, 0));
}

/** Of its main gait, against the clip as it was made. */
export const rateOf = (match: Match): number => Math.abs(mainGait(match)?.rate ?? 1);

/** By more than would show in two decimals. */
const differ = (a: number, b: number): boolean => Math.abs(a - b) >= 0.005;

export const isRetimed = ({ before, after }: Pace): boolean => differ(rateOf(before), rateOf(after));

export const changesSpeed = ({ before, after }: Pace): boolean => differ(before.ground.speed, after.ground.speed);

/** The changes take it beyond the rates at which its clip still looks like itself. */
export function looksUnnatural(pace: Pace): boolean {
  const rate = round(rateOf(pace.after), 2);
  return isRetimed(pace) && (rate > NATURAL_RATE.high || rate < NATURAL_RATE.low);
}

/** Its top speed with the changes, over that without. */
export function speedRatio({ paces }: GamePlan): number {
  const [before, after] = (["before", "after"] as const).map((when) =>
    largest(paces.map((pace) => pace[when].ground.speed)),
  );
  return before > 0 && differ(before, after) ? after / before : 1;
}
