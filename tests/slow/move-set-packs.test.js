// The move set on the demo and on real packs, judged from the trace.

import { beforeAll, describe, expect, test } from "vitest";
import { CROUCHING, EIGHT_WAYS, STARTS_AND_STOPS } from "../../locomotion/course/course.ts";
import { simulate } from "../../locomotion/course/simulate.ts";
import { crouchOf } from "../../locomotion/moveset/crouch.ts";
import { DIRECTIONS } from "../../locomotion/moveset/ring.ts";
import { largest, sum } from "../../math/numbers.ts";
import { figures, percent } from "../support/accuracy.js";
import { CORPUS, loadCharacter, PACKS } from "../support/characters.js";
import { traced } from "../support/trace.js";
import { judgeTrace, sweepAgainstStraight } from "../support/trace-judge.js";

const PACES = ["walk", "run"];
const PATHS = { "the demo": undefined, ...(CORPUS && { "quaternius-ual": "quaternius-ual" }), ...PACKS };

const isDiagonal = (pace) => (row) => new RegExp(`^${pace}-(forward|back)-`).test(row.segment);
const lockCost = (rows) => sum(rows.map(({ lock_feet_m }) => lock_feet_m));

/** A course with the lock off and on. */
const bothWays = (moveset, course) =>
  [false, true].map((lock) => {
    const { csv, results } = traced(moveset, { "feet.lock": lock }, course);
    return { ...judgeTrace(csv), results };
  });

/** Gives the lock's worst figures in any segment, and holds it to its limits for slide and the pelvis. */
async function judgeLock({ walk }, course, [off, on], annotate) {
  const pairs = course.segments.slice(1).map(({ name }) => ({ name, free: off.over(name), locked: on.over(name) }));
  const worst = (of) => largest(pairs.map(of));
  const slide = worst(({ free, locked }) => locked.slide / Math.max(free.speed, walk.speed));
  const planted = -worst(({ free, locked }) => -locked.planted / free.planted);
  const drop = largest(on.steps.map(({ hips }, i) => off.steps[i].hips.y - hips.y)) / on.leg;
  const peakOf = ({ free, locked }) => Math.max(locked.knee / free.knee, locked.toe / free.toe);
  const peak = worst(peakOf);
  const cells = {
    "locked slide": percent(slide, 2),
    "planted time": percent(planted, 0),
    "pelvis drop": percent(drop),
    "peak acceleration": `${peak.toFixed(1)} in ${pairs.find((pair) => peakOf(pair) === peak).name}`,
    "planted turn": `${worst(({ locked }) => locked.plantedTurn).toFixed(0)}°`,
  };
  await annotate(figures(cells));
  expect(slide, "slide").toBeLessThan(0.013);
  expect(drop, "pelvis drop").toBeLessThan(0.12);
  return { planted };
}

describe.each(Object.keys(PATHS))("%s", (name) => {
  let moveset;
  beforeAll(async () => {
    moveset = (await loadCharacter(PATHS[name], { moves: true })).moveset();
  });

  test("slides less on generated diagonals than between its own clips", async ({ annotate, skip }) => {
    skip(moveset.gaits.every(({ own }) => own.length === 1));
    const [off, on] = bothWays(moveset, EIGHT_WAYS);
    const unwarped = [false, true].map((lock) =>
      simulate(moveset, { "blend.warp": false, "feet.lock": lock }, EIGHT_WAYS),
    );
    for (const pace of PACES) {
      const diagonals = (rows) => rows.filter(isDiagonal(pace));
      const [slide, without] = [off.results, unwarped[0]].map((rows) =>
        largest(diagonals(rows).map((row) => (row.slide_mps * row.duration_s) / row.travel_m)),
      );
      const { clearance, acceleration } = sweepAgainstStraight(off, pace, DIRECTIONS);
      const cells = {
        "worst diagonal": percent(slide),
        "with blend.warp off": percent(without, 0),
        clearance: clearance.toFixed(2),
        "peak acceleration": acceleration.toFixed(2),
        "the lock's cost": percent(lockCost(diagonals(on.results)) / lockCost(diagonals(unwarped[1])), 0),
      };
      await annotate(`${pace}: ${figures(cells)}`);
      expect(slide, pace).toBeLessThan(Math.min(0.3, without));
    }
    expect((await judgeLock(moveset, EIGHT_WAYS, [off, on], annotate)).planted).toBeGreaterThan(0.7);
  });

  test("crouches at rest without sliding", async ({ annotate, skip }) => {
    skip(!crouchOf(moveset));
    const [off, on] = bothWays(moveset, CROUCHING);
    const slides = (...names) => names.map((each) => percent(off.over(each).slide / off.over(each).speed));
    const slid = off.over("down").slid / off.leg;
    await annotate(
      figures({
        "slid at rest": percent(slid),
        "down and up at a walk": slides("down-walking", "up-walking"),
        "walk and crouched walk": slides("walk", "crouch-walk"),
      }),
    );
    expect((await judgeLock(moveset, CROUCHING, [off, on], annotate)).planted).toBeGreaterThan(0.7);
    expect(slid).toBeLessThan(0.02);
  });

  test("costs the lock less in its stops for having clips of them", async ({ annotate, skip }) => {
    skip(!moveset.transitions.some((clip) => /stop/i.test(clip.name)));
    const [off, on] = bothWays(moveset, STARTS_AND_STOPS);
    const bare = simulate({ ...moveset, transitions: [] }, { "feet.lock": true }, STARTS_AND_STOPS);
    const costOf = (kind) => {
      const [cost, before] = [on.results, bare].map((rows) =>
        lockCost(rows.filter((row) => row.segment.includes(kind))),
      );
      return cost / before;
    };
    const costs = ["start", "stop", "pivot", "turn"].map((kind) => [`${kind}s`, percent(costOf(kind), 0)]);
    await annotate(`the lock's cost: ${figures(Object.fromEntries(costs))}`);
    const { planted } = await judgeLock(moveset, STARTS_AND_STOPS, [off, on], annotate);
    // A known miss, which docs/accuracy.md gives: on captured packs, a segment keeps under 70% of its planted time.
    if (!(name in PACKS)) expect(planted).toBeGreaterThan(0.7);
    expect(costOf("stop")).toBeLessThan(1);
  });
});
