import { beforeAll, expect, test } from "vitest";
import { loadPhysics } from "../../../features/ragdoll/physics/load.ts";
import { findParts } from "../../../features/ragdoll/physics/parts.ts";
import { Physics } from "../../../features/ragdoll/physics/physics.ts";
import { strikeEachLimb } from "../../../features/ragdoll/physics/trials.ts";
import { BARRAGE, SLOPES, STANDARD } from "../../../locomotion/course/course.ts";
import { CourseRun } from "../../../locomotion/course/course-run.ts";
import { simulate } from "../../../locomotion/course/simulate.ts";
import { parseCourse } from "../../../project/file/course-file.ts";
import { CORPUS, loadCharacter } from "../../support/characters.js";

const ON = { "hits.physicality": 1, "feet.lock": true };
let [moveset, physics] = [];

beforeAll(async () => {
  const character = await loadCharacter();
  moveset = character.requireMoveset(ON);
  physics = await loadPhysics(character.body);
});

const throwing = (...throws) => ({ ...STANDARD, segments: [{ name: "stand", duration_s: 1.6, throws }] });
const strike = (part, settings) => physics.simulate(moveset, settings, throwing({ at_s: 0, part })).log.throws[0];

test.each([true, false])("undisturbed, it follows the animation and slides no more (lock %s)", (lock) => {
  const animated = simulate(moveset, { "feet.lock": lock });
  const { segments, log } = physics.simulate(moveset, { ...ON, "feet.lock": lock }, STANDARD);
  for (const [i, { slide_mps }] of segments.entries())
    expect(slide_mps).toBeLessThanOrEqual(1.2 * animated[i].slide_mps + 1e-9);
  expect(log.error).toBeLessThan(2);
});

/** Strikes every limb at the standard impulse and at twice that, and returns the two lists of hits. */
function expectProportion(physics, moveset) {
  const [once, twice] = [1, 2].map((impulse) => strikeEachLimb(physics, moveset, { ...ON, "hits.impulse": impulse }));
  expect(once.map(({ part }) => part)).toEqual(physics.parts.slice(1).map(({ name }) => name));
  expect(once).toHaveLength(11);
  for (const [i, hit] of once.entries()) {
    expect(hit.deflection_deg, hit.part).toBeGreaterThan(10);
    expect(twice[i].deflection_deg, hit.part).toBeGreaterThan(hit.deflection_deg + 1);
    expect(hit.recovery_s ?? Infinity, hit.part).toBeLessThan(1);
  }
  return [once, twice];
}

test("a standard ball turns each limb by 10°, twice the impulse by more, and it is back within a second", () => {
  const [, twice] = expectProportion(physics, moveset);
  for (const { part, recovery_s } of twice) expect(recovery_s ?? Infinity, part).toBeLessThan(1);
});

// It has a small head, a hand that a ball grazes on its way to the thigh, and a knee that stands locked.
test.skipIf(!CORPUS)("so it does on a real mannequin, whose locked knee does not whip its foot round", async () => {
  const character = await loadCharacter("gdquest-mannequiny");
  const [once] = expectProportion(await loadPhysics(character.body), character.requireMoveset(ON));
  expect(once.find(({ part }) => part === "left-thigh").deflection_deg).toBeLessThan(70);
});

test("a minute's barrage brings no NaN and no joint past its limit", () => {
  let finite = true;
  const { log } = physics.simulate(moveset, ON, BARRAGE, (_, { world }) => (finite &&= world.every(Number.isFinite)));
  expect(finite).toBe(true);
  expect(log.pastLimit).toBeLessThan(5);
  expect(log.hits).toBeGreaterThan(0.9 * log.throws.length);
  expect(new Set(log.throws.map(({ part }) => part ?? "trunk")).size).toBe(12);
});

test("physicality scales a hit, stiffness shortens it, and the same run gives the same figures", () => {
  const full = strike("head", ON);
  expect(strike("head", ON)).toEqual(full);
  expect(strike("head", { "hits.physicality": 0.5 }).deflection_deg).toBeCloseTo(full.deflection_deg / 2, 0);
  expect(strike("head", {})).toMatchObject({ part: "head", deflection_deg: expect.closeTo(0, 3) });
  const stiff = strike("head", { ...ON, "hits.stiffness": 9 });
  expect(stiff.deflection_deg).toBeLessThan(full.deflection_deg);
  expect(stiff.recovery_s).toBeLessThan(full.recovery_s);
});

test("a tighter joint range stops a hard hit sooner", () => {
  const hard = { ...ON, "hits.impulse": 3 };
  const [tight, loose] = [0.5, 1.5].map((range) => strike("head", { ...hard, "hits.limits": range }).deflection_deg);
  expect(tight).toBeLessThan(loose - 10);
});

test("a ball bounces on the hills, and never falls through them", () => {
  const run = new CourseRun(moveset, ON, SLOPES);
  const pass = physics.attend(run);
  pass.throwAt([2, 1, 2], [0, -1, 0], 0.5);
  const heights = Array.from({ length: 280 }, () => {
    run.step();
    pass.step();
    const [x, y, z] = pass.balls[0].at;
    return (y - run.controller.world.groundHeight(x, z)) / pass.radius;
  });
  pass.free();
  expect(Math.min(...heights)).toBeGreaterThan(0.3);
  const landing = heights.findIndex((height) => height < 1.5);
  expect(landing).toBeGreaterThan(0);
  expect(Math.max(...heights.slice(landing))).toBeGreaterThan(3);
});

test("a skeleton without a mesh gets the same parts, and a body without limbs says so", async () => {
  expect(findParts(moveset.rig).map(({ name }) => name)).toEqual(physics.parts.map(({ name }) => name));
  expect(physics.lack).toBeNull();
  const trunk = await Physics.of(physics.parts.slice(0, 1));
  expect(trunk.lack).toMatch(/no head, arm or leg/);
  expect(trunk.simulate(moveset, ON, throwing({ at_s: 0, part: "trunk" })).log.hits).toBe(1);
});

test("a bad throw is named with its cause", () => {
  const parse = (one) => parseCourse(JSON.stringify(throwing(one)), "mine.json");
  expect(() => parse({ at_s: 2, part: "head" })).toThrow(/mine\.json.*at_s.*over after 1\.6 s/);
  expect(() => parse({ at_s: 0, part: "head", impuls: 2 })).toThrow(/nearest is "impulse"/);
  expect(() => physics.simulate(moveset, ON, parse({ at_s: 0, part: "left-forarm" }))).toThrow(
    /nearest is "left-forearm"/,
  );
});
