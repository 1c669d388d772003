import { beforeAll, describe, expect, test } from "vitest";
import { STANDARD } from "../../locomotion/course/course.ts";
import { simulate } from "../../locomotion/course/simulate.ts";
import { STEP } from "../../locomotion/motor/input.ts";
import { characterMetricsOf } from "../../locomotion/moveset/moveset.ts";
import { resolveTuning } from "../../locomotion/parameters/parameters.ts";
import { assess } from "../../locomotion/tuner/assess.ts";
import { responseOf, tradeOffAt } from "../../locomotion/tuner/trade-off.ts";
import { tune } from "../../locomotion/tuner/tune.ts";
import { figures, percent } from "../support/accuracy.js";
import { CORPUS, loadCharacter } from "../support/characters.js";

const SLOW = 240_000;

/** The feel and the slide as seen in a run with the lock off, without the tuner's own formulas. */
function watch(moveset, settings, course = STANDARD) {
  const seen = {};
  const rows = simulate(moveset, { ...settings, "feet.lock": false }, course, ({ segment, controller, input }) => {
    const { name } = course.segments[segment];
    seen[name] ??= [];
    seen[name].push({ speed: controller.motor.speed, facing: Math.cos(input.aim - controller.motor.yaw) });
  });
  const until = (name, reached) => (seen[name].findIndex(reached) + 1) * STEP;
  const run = seen.sprint.at(-1).speed;
  const { rise_m, air_s, delay_s } = rows.find(({ segment }) => segment === "jump");
  const total = (of) => rows.reduce((sum, row) => sum + of(row), 0);
  return {
    slide: total((row) => row.slide_mps * row.planted_s) / total((row) => row.planted_s),
    bySegment: total((row) => row.slide_mps),
    planted: total((row) => row.planted_s),
    feel: {
      run_mps: run,
      walk_mps: seen.walk.at(-1).speed,
      full_speed_s: until("pivot", ({ speed }) => speed > 0.999 * run),
      stop_s: until("stop", ({ speed }) => speed < 1e-6),
      turn_s: until("pivot", ({ facing }) => facing >= Math.cos(0.1 * Math.PI)),
      rise_m,
      air_s,
      delay_s,
    },
  };
}

/** A time that is counted in steps may be one step out. */
function expectNear(feel, goals, fraction) {
  for (const [key, goal] of Object.entries(goals))
    expect(Math.abs(feel[key] - goal), key).toBeLessThanOrEqual(
      fraction * goal + (key.endsWith("_s") ? STEP : 0) + 1e-9,
    );
}

const REAL = ["kaykit-adventurers/Knight.glb", "quaternius-ual", "viverse-mannequin", "ozz-pab"];

test.for([undefined, ...(CORPUS ? REAL : [])].map((path) => [path ?? "the demo", path]))(
  "with no targets, %s slides less and feels the same",
  { timeout: SLOW },
  async ([, path], { annotate }) => {
    const moveset = (await loadCharacter(path)).moveset();
    const tuned = tune(moveset, { settings: {} });
    const [before, after] = [{}, tuned.settings].map((settings) => watch(moveset, settings));
    expect(after.slide).toBeLessThan(0.92 * before.slide);
    expect(after.bySegment).toBeLessThan(before.bySegment);
    expect(after.planted).toBeGreaterThan(0.95 * before.planted);
    expectNear(after.feel, before.feel, 0.1);
    expect(tuned.after.unlocked_mps).toBeCloseTo(after.slide, 9);
    expect(tuned.after.pop_mps2).toBeLessThan(1.02 * tuned.before.pop_mps2);
    expect(tuned.shortfalls).toEqual([]);

    // The gain must not hang on which foot happened to be down, so it is tried on timings that the search never saw.
    const unseen = [0.11, 0.23, 0.37, 0.41, 0.53, 0.67].map((extra) => ({
      ...STANDARD,
      segments: STANDARD.segments.map((segment) => ({ ...segment, duration_s: segment.duration_s + extra })),
    }));
    const slideOn = (settings) => unseen.reduce((sum, course) => sum + watch(moveset, settings, course).slide, 0);
    const gain = slideOn(tuned.settings) / slideOn({});
    expect(gain).toBeLessThan(0.97);
    const pops = tuned.after.pop_mps2 / tuned.before.pop_mps2;
    await annotate(
      figures({
        "slide before and after": [before.slide.toFixed(3), after.slide.toFixed(3)],
        change: percent(after.slide / before.slide - 1, 0),
        "on other timing": percent(gain - 1, 0),
        pops: percent(pops - 1, 0),
      }),
    );
  },
);

describe("on the demo", { timeout: SLOW }, () => {
  let moveset;
  const quick = (request) => tune(moveset, { settings: {}, tries: 40, ...request });
  const valuesOf = (settings) => resolveTuning(characterMetricsOf(moveset), settings);

  beforeAll(async () => {
    moveset = (await loadCharacter()).moveset();
  });

  test.each([{}, { "jump.style": "ballistic", "move.speedScale": 1.5 }])("targets are met, from %j", (settings) => {
    const targets = { rise_m: 0.5, run_mps: 3, full_speed_s: 0.6, turn_s: 0.25 };
    const tuned = quick({ settings, targets });
    const [before, after] = [settings, tuned.settings].map((each) => watch(moveset, each).feel);
    expectNear(after, targets, 0.02);
    expectNear(after, { walk_mps: before.walk_mps, stop_s: before.stop_s, air_s: before.air_s }, 0.1);
    expect(tuned).toMatchObject({ met: true, shortfalls: [] });
  });

  test("a pinned value stays, even one whose default follows another", () => {
    const pins = ["turn.time", "blend.walkAt", "fade.style", "move.accel"];
    const after = valuesOf(quick({ pins, targets: { walk_mps: 0.4 } }).settings);
    for (const key of pins) expect(after[key], key).toBe(valuesOf({})[key]);
  });

  test("a target that a pin or a limit keeps out of reach is named", () => {
    const tuned = quick({ targets: { run_mps: 4, rise_m: 2 }, pins: ["move.runSpeed", "jump.rise"] });
    expect(tuned.met).toBe(false);
    expect(tuned.shortfalls.join(" ")).toMatch(/Jump height .* jump.rise is pinned.* move.runSpeed is pinned/);
  });

  test("a jump height cannot be tuned on a course with no jump", () => {
    const course = { ...STANDARD, name: "stroll", segments: STANDARD.segments.slice(0, 2) };
    expect(() => quick({ course, targets: { rise_m: 1 } })).toThrow('"stroll" has no jump');
  });

  test("the seed decides the answer", () => {
    expect(quick({ seed: 7 })).toEqual(quick({ seed: 7 }));
    expect(quick({ seed: 7 }).settings).not.toEqual(quick({ seed: 8 }).settings);
  });

  test("an untuned game is told to match its play rate, and keeps its speeds", () => {
    const settings = { "blend.clock": "time", "move.walkSpeed": 1.2, "move.runSpeed": 3.5 };
    const tuned = quick({ settings, pins: ["move.walkSpeed", "move.runSpeed"] });
    expect(tuned.settings).toMatchObject({ ...settings, "blend.clock": "distance" });
    expect(tuned.after.unlocked_mps).toBeLessThan(tuned.before.unlocked_mps / 2);
  });

  test("the lock stays on where it was, has less to do, and pops no more", () => {
    const tuned = quick({ settings: { "feet.lock": true } });
    expect(tuned.settings["feet.lock"]).toBe(true);
    expect(tuned.after.unlocked_mps).toBeLessThan(tuned.before.unlocked_mps);
    expect(tuned.after.lock_feet_m).toBeLessThan(0.95 * tuned.before.lock_feet_m);
    expect(tuned.after.pop_mps2).toBeLessThanOrEqual(tuned.before.pop_mps2);
  });

  test("a point of the trade-off has the response asked for, at the same speeds", () => {
    const { metrics } = assess(moveset, {});
    const point = tradeOffAt(moveset, { settings: {} }, 2);
    expect(responseOf(point.metrics) / responseOf(metrics)).toBeCloseTo(2, 1);
    expect(point.metrics.run_mps).toBe(metrics.run_mps);
  });

  test("a cut instead of a crossfade is a pop, and a quicker turn is not", () => {
    const pops = (settings) => assess(moveset, settings).metrics.pop_mps2;
    expect(pops({ "fade.toJump": 0, "fade.fromJump": 0 })).toBeGreaterThan(2 * pops({}));
    expect(pops({ "turn.time": 0.02 })).toBeCloseTo(pops({}), 3);
  });
});
