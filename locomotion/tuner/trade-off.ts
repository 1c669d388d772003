import { sum } from "../../math/numbers.ts";
import type { Moveset } from "../moveset/moveset.ts";
import type { Settings } from "../parameters/parameters.ts";
import { assess } from "./assess.ts";
import { TARGETS } from "./feel.ts";
import type { Metrics } from "./metrics.ts";
import { type TuneRequest, tune } from "./tune.ts";

/** How many times longer than now the character takes to start, to stop and to turn, at each point of the trade-off. */
export const SLOWDOWNS = [0.35, 0.5, 0.7, 1, 1.4, 2, 2.8];

const TIMES = ["full_speed_s", "stop_s", "turn_s"] as const;
/** Each point starts from values that are tuned already, so it needs only a short search. */
const TRIES = 80;

export interface TradeOff {
  slowdown: number;
  settings: Settings;
  metrics: Metrics;
}

/** Seconds to reach full speed, to stop and to turn about, added up. */
export const responseOf = (metrics: Metrics): number => sum(TIMES.map((key) => metrics[key] ?? 0));

/** The least slide found for a response that is `slowdown` times slower than that of the request's values. */
export function tradeOffAt(moveset: Moveset, request: TuneRequest, slowdown: number): TradeOff {
  const { settings, course, pins = [] } = request;
  const { metrics } = assess(moveset, settings, course);
  if (slowdown === 1) return { slowdown, settings, metrics };
  const times = TIMES.map((key) => [key, (metrics[key] ?? 0) * (pins.includes(TARGETS[key]) ? 1 : slowdown)]);
  const tuned = tune(moveset, {
    ...request,
    targets: Object.fromEntries(times.filter(([, seconds]) => seconds !== 0)),
    pins: [...pins, "move.walkSpeed", "move.runSpeed"],
    tries: TRIES,
  });
  return { slowdown, settings: tuned.settings, metrics: tuned.after };
}
