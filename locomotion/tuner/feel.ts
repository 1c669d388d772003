import { clamp } from "../../math/numbers.ts";
import type { Course } from "../course/course.ts";
import { STEP } from "../motor/input.ts";
import { characterMetricsOf, type Moveset } from "../moveset/moveset.ts";
import { PARAMETERS } from "../parameters/parameter-list.ts";
import { type Key, type NumberKey, resolveTuning, type Settings } from "../parameters/parameters.ts";
import type { Metrics } from "./metrics.ts";

/** The metrics that a user may state a target for, each with the parameter that meets it. */
export const TARGETS = {
  rise_m: "jump.rise",
  running_rise_m: "jump.runningRise",
  run_mps: "move.runSpeed",
  walk_mps: "move.walkSpeed",
  full_speed_s: "move.accel",
  stop_s: "move.decel",
  turn_s: "turn.time",
} as const satisfies Partial<Record<keyof Metrics, NumberKey>>;

export type TargetKey = keyof typeof TARGETS;
export type Targets = Partial<Record<TargetKey, number>>;

/** All that makes up the feel. What has no target is held near where it is. */
export const FEEL = [
  "rise_m",
  "walking_rise_m",
  ...(Object.keys(TARGETS).filter((key) => key !== "rise_m") as TargetKey[]),
  "air_s",
  "delay_s",
] as const;

export type FeelKey = (typeof FEEL)[number];

/** The fraction by which a metric may miss its target, and by which one without a target may move. */
export const MEETS_WITHIN = 0.02;
export const HOLDS_WITHIN = 0.1;

export const missOf = (value: number, goal: number): number => Math.abs(value - goal) / Math.max(goal, STEP);

export type Goals = Partial<Record<FeelKey, number>>;

/** What some targets ask of each metric: a jump height is every jump's, unless the running one has been set apart. */
export function goalsOf(targets: Targets, settings: Settings, pins: readonly Key[]): Goals {
  const { rise_m } = targets;
  if (rise_m === undefined) return targets;
  const apart = settings["jump.runningRise"] !== undefined || pins.includes("jump.runningRise");
  return { walking_rise_m: rise_m, ...(apart ? {} : { running_rise_m: rise_m }), ...targets };
}

/** Everything about one request that stays the same while values are tried. */
export interface Brief {
  moveset: Moveset;
  course: Course;
  pins: readonly Key[];
}

/** `settings` with the speeds, times and jump height of `wanted`, as far as pins and limits allow. */
export function withFeel({ moveset, pins }: Brief, settings: Settings, wanted: Targets): Settings {
  const next = { ...settings };
  const present = (key: NumberKey): number => resolveTuning(characterMetricsOf(moveset), next)[key];
  const put = (key: NumberKey, value: number): void => {
    const [low, high] = PARAMETERS[key].limits;
    if (pins.includes(key) || Math.abs(value - present(key)) <= 1e-9 * Math.abs(value)) return;
    next[key] = clamp(Number(value.toPrecision(4)), low, high);
  };
  const { rise_m, running_rise_m, run_mps, walk_mps, full_speed_s, stop_s, turn_s } = wanted;
  const scale = present("move.speedScale");
  if (run_mps !== undefined) put("move.runSpeed", run_mps / scale);
  if (walk_mps !== undefined) put("move.walkSpeed", walk_mps / scale);
  if (full_speed_s !== undefined) put("move.accel", (present("move.runSpeed") * scale) / full_speed_s);
  if (stop_s !== undefined) put("move.decel", (present("move.runSpeed") * scale) / stop_s);
  if (turn_s !== undefined) put("turn.time", turn_s);
  if (rise_m !== undefined) put("jump.rise", rise_m);
  if (running_rise_m !== undefined) put("jump.runningRise", running_rise_m);
  return next;
}

/** Some defaults follow other parameters, so a pinned one is spelled out in `next` where it would have drifted. */
export function keepPins({ moveset, pins }: Brief, next: Settings, before: Settings): Settings {
  const [now, was] = [next, before].map((each) => resolveTuning(characterMetricsOf(moveset), each));
  return { ...next, ...Object.fromEntries(pins.filter((key) => now[key] !== was[key]).map((key) => [key, was[key]])) };
}
