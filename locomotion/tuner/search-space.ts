import { lerp } from "../../math/numbers.ts";
import type { Dimension } from "../../math/search.ts";
import { characterMetricsOf } from "../moveset/moveset.ts";
import { PARAMETERS } from "../parameters/parameter-list.ts";
import { type Key, type NumberKey, resolveTuning, type Settings } from "../parameters/parameters.ts";
import { type Brief, type FeelKey, HOLDS_WITHIN, TARGETS, type TargetKey } from "./feel.ts";

/** A clip played further from its own rate than these looks weightless or hurried. */
const [SLOWEST, FASTEST] = [0.65, 1.5];

/** Every parameter that the tuner might move, and so that is worth pinning. */
export const TUNABLE = [
  ...Object.values(TARGETS),
  "blend.clock",
  "blend.idleBelow",
  "blend.walkAt",
  "blend.runFrom",
  "blend.runAt",
  "fade.style",
  "fade.idle",
  "fade.toJump",
  "fade.fromJump",
] as const satisfies Key[];

type Tunable = (typeof TUNABLE)[number] & NumberKey;

/**
 * What the tuner may change, and how far. A course holds the stick all the way over, so it would not show what wider
 * ranges do to the speeds in between. `held` gives the metrics of the feel that have no target.
 */
export function searchSpace(
  { moveset, pins }: Brief,
  settings: Settings,
  held: Partial<Record<FeelKey, number>>,
): Dimension[] {
  const tuning = resolveTuning(characterMetricsOf(moveset), settings);
  const speeds = (role: "walk" | "run"): number[] => [moveset[role].speed, tuning[`move.${role}Speed`]];
  const [walk, run] = [Math.min(...speeds("walk")), Math.max(...speeds("run"))];
  const between = lerp(walk, Math.min(...speeds("run")), 0.5);
  const ranges: Partial<Record<Tunable, [number, number]>> = {
    "blend.idleBelow": [0, 0.35 * walk],
    "blend.walkAt": [0.45 * walk, walk],
    "blend.runFrom": [walk, Math.min(between, FASTEST * Math.max(...speeds("walk")))],
    "blend.runAt": [Math.max(1.2 * between, SLOWEST * moveset.run.speed), run],
    "fade.idle": [0.06, 0.3],
    "fade.toJump": [0.06, 0.2],
    "fade.fromJump": [0.06, 0.3],
  };
  for (const [metric, key] of Object.entries(TARGETS) as [TargetKey, Tunable][]) {
    // A jump's height has no bearing on slide, so there is no cause to move it.
    if (!metric.endsWith("rise_m") && metric in held)
      ranges[key] = [(1 - HOLDS_WITHIN) * tuning[key], (1 + HOLDS_WITHIN) * tuning[key]];
  }
  const numbers = Object.entries(ranges).flatMap(([key, [low, high]]) => (high > low ? { key, low, high } : []));
  const style = { key: "fade.style", options: PARAMETERS["fade.style"].choices };
  return [...numbers, style].filter(({ key }) => !pins.includes(key as Key));
}
