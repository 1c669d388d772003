// Whether a game's clips carry its character as fast as it moves.

import { best, norm, sum } from "../../../math/numbers.ts";
import type { Changed } from "../formula.ts";
import type { GameSet } from "../game-set.ts";
import { feetOf } from "../play/game-clips.ts";
import { type Going, type Steady, type SteadyClip, settled, steadySlide } from "../play/steady-state.ts";
import { angleBetween, type NamedGoing, playerFor } from "./goings.ts";

export interface Match extends Steady {
  going: Going;
  /** "walk", or "run, left". */
  label: string;
  /** m/s between `ground` and `carried`. */
  gap: number;
  /** m/s of that which the doubt about the clips' speeds could account for. */
  doubt: number;
  /**
   * `speed`: the speeds differ by more than the tolerance and the doubt. `direction`: only the headings do. `blend`:
   * neither, but the feet slide because clips are mixed. It is null where there are `gaps`.
   */
  fault: "speed" | "direction" | "blend" | null;
  mismatched: boolean;
}

/** A gap that is let pass: as a fraction of the ground speed, and at the least in leg lengths a second. */
const TOLERANCE = { fraction: 0.03, least: 0.03 };
/** Radians by which the clips may head off its way. Less is for the `drift` finding to tell of. */
const ASIDE = (5 * Math.PI) / 180;
/** A mix is at fault once a second clip has `weight`, and it slides `times` as much as its clips, and the tolerance more. */
const MIX = { weight: 0.03, times: 1.2 };

/** `slideOf` is asked for the probe's slide, if that is needed. */
export function matchOf(
  set: GameSet,
  changed: Changed,
  { going, label }: NamedGoing,
  slideOf = (): number | null => steadySlide(playerFor(set), changed, going),
): Match {
  const steady = settled(playerFor(set), changed, going);
  const { ground, carried, clips, gaps } = steady;
  const gap = norm(ground.left - carried.left, ground.ahead - carried.ahead);
  const side = Number(ground.speed > carried.speed);
  const doubt = sum(clips.map(({ weight, doubt }) => weight * doubt[side]));
  const tolerance = toleranceOf(set, steady);
  const mixed = (): boolean =>
    clips.filter(({ weight }) => weight >= MIX.weight).length > 1 &&
    (slideOf() ?? 0) > MIX.times * ownSlide(set, steady) + Math.max(tolerance, doubt);
  const faultOf = (): Match["fault"] => {
    if (gaps.length > 0 || doubt === Infinity) return null;
    if (gap > Math.max(tolerance, doubt)) {
      if (Math.abs(ground.speed - carried.speed) > Math.max(tolerance, doubt)) return "speed";
      if (angleBetween(ground, carried) > ASIDE) return "direction";
    }
    return mixed() ? "blend" : null;
  };
  const fault = faultOf();
  return { ...steady, going, label, gap, doubt, fault, mismatched: fault !== null };
}

export const toleranceOf = ({ rig }: GameSet, { ground }: Steady): number =>
  Math.max(TOLERANCE.fraction * ground.speed, TOLERANCE.least * rig.legLength);

/** The clips that carry it anywhere. */
export const gaitsOf = ({ clips }: Steady): SteadyClip[] => clips.filter(({ carried }) => carried.speed > 0);

export const mainGait = (steady: Steady): SteadyClip | undefined => best(gaitsOf(steady), ({ weight }) => weight);

/** m/s that its clips slide by themselves at their present rates, which no number of the game's removes. */
export const ownSlide = (set: GameSet, { clips }: Steady): number =>
  sum(clips.map(({ node, weight, rate }) => weight * Math.abs(rate) * (feetOf(set, node.clip)?.measure.slide ?? 0)));

/** Those with weight whose speed is in doubt, or cannot be told at all. */
export const doubtfulClips = (set: GameSet, { clips }: Steady): SteadyClip[] =>
  clips.filter(({ node, doubt }) => doubt[0] === Infinity || feetOf(set, node.clip)?.measure.speedRange?.doubt);
