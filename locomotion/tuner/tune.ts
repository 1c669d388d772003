import { InputError } from "../../core/errors.ts";
import { seededRandom } from "../../math/random.ts";
import { minimise, type Point } from "../../math/search.ts";
import { type Course, STANDARD } from "../course/course.ts";
import { characterMetricsOf, type Moveset } from "../moveset/moveset.ts";
import { type Key, resolveTuning, type Settings } from "../parameters/parameters.ts";
import { assess, assessFeel } from "./assess.ts";
import type { FeelKey, Goals, Targets } from "./feel.ts";
import { type Brief, FEEL, goalsOf, HOLDS_WITHIN, keepPins, MEETS_WITHIN, missOf, TARGETS, withFeel } from "./feel.ts";
import { METRICS, type Metrics } from "./metrics.ts";
import { type Bands, costBeside } from "./score.ts";
import { searchSpace } from "./search-space.ts";

export interface TuneRequest {
  /** The present values. */
  settings: Settings;
  course?: Course;
  targets?: Targets;
  /** Parameters that must not move. */
  pins?: readonly Key[];
  seed?: number;
  tries?: number;
}

export interface Tuned {
  settings: Settings;
  before: Metrics;
  after: Metrics;
  /** The targets, with a jump height under each jump that it holds for. */
  goals: Goals;
  /** A sentence for each part of the feel that could not be met or held. */
  shortfalls: string[];
  /** Whether every stated target is met. */
  met: boolean;
}

const TRIES = 500;

/** Bands are kept this much narrower than promised, so that the promise holds however the feel is measured again. */
const MARGIN = 0.85;
/** A change that gains less than this fraction of the slide is taken back, so that the answer is a short list. */
const WORTH_A_CHANGE = 0.006;

/**
 * Meets the targets, holds the rest of the feel within 10%, and minimises lock-off slide and pops with what is left.
 * With the lock on it also lowers how far that moves the pose. The same request always gives the same answer.
 *
 * @example
 * const { settings } = tune(moveset, { settings: {}, targets: { run_mps: 5 }, pins: ["turn.time"] });
 */
export function tune(moveset: Moveset, request: TuneRequest, progress?: (fraction: number) => void): Tuned {
  const { settings, course = STANDARD, targets = {}, pins = [], seed = 1, tries = TRIES } = request;
  const brief: Brief = { moveset, course, pins };
  const before = assessFeel(moveset, settings, course).metrics;
  if ((targets.rise_m ?? targets.running_rise_m) !== undefined && before.rise_m === null)
    throw new InputError(`The course "${course.name}" has no jump, so it cannot be tuned to a jump height.`);
  const goals = goalsOf(targets, settings, pins);
  const held = Object.fromEntries(FEEL.flatMap((key) => (key in goals || !before[key] ? [] : [[key, before[key]]])));
  // A new run speed would change the times to start and to stop, so those are stated too.
  const wanted = { full_speed_s: held.full_speed_s, stop_s: held.stop_s, ...targets };
  const base = keepPins(brief, onBetterClock(brief, withFeel(brief, settings, wanted)), settings);
  const start = assessFeel(moveset, base, course).metrics;
  const bands: Bands = {};
  for (const key of FEEL) {
    const [goal, within] = key in goals ? [goals[key], MEETS_WITHIN] : [held[key], HOLDS_WITHIN];
    // What a pin has already put out of reach is kept from getting any worse.
    if (goal !== undefined)
      bands[key] = { goal, within: Math.max(MARGIN * within, missOf(start[key] ?? goal, goal) + 1e-9) };
  }

  const dimensions = searchSpace(brief, base, held);
  const { full_speed_s, stop_s } = targets;
  const complete = (point: Point): Settings =>
    keepPins(brief, withFeel(brief, point as Settings, { full_speed_s, stop_s }), settings);
  let tried = 0;
  const costOf = costBeside(brief, base, bands);
  const cost = (point: Point, below?: number): number => {
    progress?.(Math.min(1, tried++ / (tries + dimensions.length)));
    return costOf(complete(point), below);
  };
  const tuning = resolveTuning(characterMetricsOf(moveset), base);
  const spelled = { ...base, ...Object.fromEntries(dimensions.map(({ key }) => [key, tuning[key as Key]])) };
  let best = minimise({ start: spelled, dimensions, cost, tries, random: seededRandom(seed) });

  let least = cost(best);
  for (const { key } of dimensions) {
    const { [key]: _, ...without } = best;
    const restored = key in base ? { ...best, [key]: base[key as Key] } : without;
    const value = cost(restored, least + WORTH_A_CHANGE);
    if (value < least + WORTH_A_CHANGE) [best, least] = [restored, value];
  }
  const found = complete(least < cost(base) ? best : base);
  const after = assessFeel(moveset, found, course).metrics;
  const met = shortfallsOf(after, goals, {}, pins).length === 0;
  return { settings: found, before, after, goals, shortfalls: shortfallsOf(after, goals, held, pins), met };
}

/**
 * Matching the play rate to the speed comes before the search, which would count the quicker legs as pops. It never goes
 * the other way: the time clock can suit a course's two speeds by luck, and would slide at every other.
 */
function onBetterClock({ moveset, course, pins }: Brief, settings: Settings): Settings {
  if (settings["blend.clock"] !== "time" || pins.includes("blend.clock")) return settings;
  const matched: Settings = { ...settings, "blend.clock": "distance" };
  const [now, was] = [matched, settings].map((each) => assess(moveset, each, course).metrics.unlocked_mps ?? Infinity);
  return now < was ? matched : settings;
}

function shortfallsOf(after: Metrics, goals: Goals, held: Goals, pins: readonly Key[]): string[] {
  return FEEL.flatMap((key) => {
    const [value, goal] = [after[key] ?? 0, goals[key] ?? held[key]];
    if (goal === undefined || missOf(value, goal) <= (key in goals ? MEETS_WITHIN : HOLDS_WITHIN)) return [];
    const { label, unit } = METRICS[key];
    const cause = key in goals ? `: ${obstacleTo(key, value > goal, pins)}` : ", as a result of the targets";
    return `${label} is ${Number(value.toPrecision(3))} ${unit} instead of ${Number(goal.toPrecision(3))}${cause}.`;
  });
}

function obstacleTo(key: FeelKey, over: boolean, pins: readonly Key[]): string {
  const parameter = key === "walking_rise_m" ? TARGETS.rise_m : TARGETS[key as keyof Targets];
  if (pins.includes(parameter)) return `${parameter} is pinned`;
  if (!key.endsWith("rise_m")) return `${parameter} is at its limit`;
  if (pins.includes(TARGETS.rise_m)) return `${TARGETS.rise_m} is pinned`;
  return over ? "its clip's pose alone lifts the hips that far" : "its clip gives way before the top of the jump";
}
