import type { Tuning } from "../../../locomotion/parameters/parameters.ts";
import { clamp } from "../../../math/numbers.ts";
import { DEGREES } from "../../../math/vector.ts";
import { CREATURE_PARAMETERS } from "./parameters.ts";
import type { Puppet } from "./puppet.ts";

export type PaceKey = "creature.swing" | "creature.cadence";
export type Pace = Pick<Tuning, PaceKey>;

/** Metres that rigid legs carry the body in one cycle. */
const strideOf = ({ drop }: Puppet, pace: Pace): number => 4 * drop * Math.sin(pace["creature.swing"] / DEGREES);

export const speedOf = (puppet: Puppet, pace: Pace): number => strideOf(puppet, pace) * pace["creature.cadence"];

/**
 * The value of `key` at which the walk's feet keep up with `speed` m/s, the other staying as it is. Where no value
 * within its limits does, this is the nearest, and `reached` is false.
 */
export function matchSpeed(
  puppet: Puppet,
  pace: Pace,
  key: PaceKey,
  speed: number,
): { value: number; reached: boolean } {
  const exact =
    key === "creature.cadence"
      ? speed / strideOf(puppet, pace)
      : DEGREES * Math.asin(Math.min(1, speed / (4 * puppet.drop * pace["creature.cadence"])));
  const [low, high] = CREATURE_PARAMETERS[key].limits;
  const value = clamp(exact, low, high);
  return { value: Number(value.toPrecision(4)), reached: value === exact };
}
