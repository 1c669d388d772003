import { largest, sum } from "../../math/numbers.ts";
import { type Course, STANDARD } from "../course/course.ts";
import { simulate } from "../course/simulate.ts";
import { characterMetricsOf, type Moveset } from "../moveset/moveset.ts";
import { resolveTuning, type Settings, type Tuning } from "../parameters/parameters.ts";
import { meanLockCost } from "../probe/lock-cost.ts";
import type { SegmentResult } from "../probe/tally.ts";
import { riseOf } from "./jump-heights.ts";
import { type Metrics, segmentKeys } from "./metrics.ts";
import { Pops } from "./pops.ts";

export interface Assessment {
  metrics: Metrics;
  /** The segments as they were played, and with the foot lock off. */
  played: SegmentResult[];
  unlocked: SegmentResult[];
}

/**
 * Drives a course and sums it up in metrics. Where the lock is on, it drives it again without.
 *
 * @example
 * assess(moveset, { "turn.time": 0.2 }).metrics.slide_mps;
 */
export function assess(moveset: Moveset, settings: Settings, course: Course = STANDARD): Assessment {
  const pops = new Pops(moveset.rig, course.segments.length);
  const played = simulate(moveset, settings, course, (run, probe) => pops.observe(run, probe));
  const locks = settings["feet.lock"] || course.segments.some(({ set }) => set?.["feet.lock"]);
  const unlocked = locks ? simulate(moveset, settings, course, undefined, { "feet.lock": false }) : played;
  const most = (column: "slide_max_mps" | "sink_m" | "float_m" | "jump_m"): number | null => {
    const values = played.flatMap((row) => row[column] ?? []);
    return values.length > 0 ? largest(values) : null;
  };
  const jump = played.find(({ air_s }) => air_s !== null);
  const metrics = {
    slide_mps: meanSlide(played),
    unlocked_mps: meanSlide(unlocked),
    slide_max_mps: most("slide_max_mps"),
    pop_mps2: pops.mean,
    planted_s: sum(played.map((row) => row.planted_s)),
    sink_m: most("sink_m"),
    float_m: most("float_m"),
    travel_m: sum(played.map((row) => row.travel_m)),
    rise_m: jump?.rise_m ?? null,
    walking_rise_m: jump ? riseOf(moveset, settings, "walking") : null,
    running_rise_m: jump ? riseOf(moveset, settings, "running") : null,
    air_s: jump?.air_s ?? null,
    delay_s: jump?.delay_s ?? null,
    jump_m: most("jump_m"),
    ...handlingOf(resolveTuning(characterMetricsOf(moveset), settings)),
    ...Object.fromEntries(segmentKeys(course).map((key, i) => [key, played[i].slide_mps])),
    lock_feet_m: meanLockCost(played, "lock_feet_m"),
    lock_pelvis_m: meanLockCost(played, "lock_pelvis_m"),
  };
  return { metrics, played, unlocked };
}

/** `assess` for the tuner, whose `rise_m` is the standing jump's, whichever jump the course begins with. */
export function assessFeel(moveset: Moveset, settings: Settings, course: Course): Assessment {
  const assessment = assess(moveset, settings, course);
  if (assessment.metrics.rise_m !== null) assessment.metrics.rise_m = riseOf(moveset, settings, "standing");
  return assessment;
}

/** The segments' slide in m/s, weighted by their planted time; null if no foot was ever planted. */
export function meanSlide(results: readonly SegmentResult[]): number | null {
  const planted = sum(results.map((row) => row.planted_s));
  return planted > 0 ? sum(results.map((row) => (row.slide_mps ?? 0) * row.planted_s)) / planted : null;
}

type Handling = Record<"walk_mps" | "run_mps" | "full_speed_s" | "stop_s" | "turn_s", number>;

/** The body's acceleration is constant, so these follow from the values exactly, whatever the course. */
function handlingOf(tuning: Tuning): Handling {
  const run = tuning["move.runSpeed"] * tuning["move.speedScale"];
  return {
    walk_mps: tuning["move.walkSpeed"] * tuning["move.speedScale"],
    run_mps: run,
    full_speed_s: run / tuning["move.accel"],
    stop_s: run / tuning["move.decel"],
    turn_s: tuning["turn.time"],
  };
}
