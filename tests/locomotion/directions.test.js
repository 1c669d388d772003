import { beforeAll, describe, expect, test } from "vitest";
import { facingsOf } from "../../animation/warp-orientation.ts";
import { exportGltf } from "../../exporters/gltf/export-gltf.ts";
import { EIGHT_WAYS } from "../../locomotion/course/course.ts";
import { simulate } from "../../locomotion/course/simulate.ts";
import { RATE } from "../../locomotion/motor/input.ts";
import { describeOrigin } from "../../locomotion/moveset/made-gaits.ts";
import { DIRECTIONS, directionOf } from "../../locomotion/moveset/ring.ts";
import { mean, wrapAngle } from "../../math/numbers.ts";
import { DEGREES } from "../../math/vector.ts";
import { glbOf, readGlb } from "../exporters/gltf-support.js";
import { CORPUS, loadCharacter } from "../support/characters.js";
import { glb } from "../support/rigs/files.js";
import { idle, walk } from "../support/rigs/moves.js";
import { openCharacter } from "../support/rigs/open.js";
import { traced } from "../support/trace.js";
import { judgeTrace, sweepAgainstStraight } from "../support/trace-judge.js";
import { controllerFor, hold, press } from "./drive.js";

const AIM = { "move.facing": "aim" };
const PACES = ["walk", "run"];

const judged = (moveset, settings, course = EIGHT_WAYS) => judgeTrace(traced(moveset, settings, course).csv);
const towards = (degrees) => ({ x: Math.sin(degrees / DEGREES), z: Math.cos(degrees / DEGREES) });
const originsOf = ({ ring }) =>
  Object.fromEntries(ring.map((move) => [directionOf(move.heading), describeOrigin(move)]));
const packOf = async (takes) =>
  (await openCharacter({ "hero.glb": glb({ takes: { Idle: idle(), Walk: walk(), ...takes } }) })).character.moveset();
const WALKING = { ...EIGHT_WAYS, segments: EIGHT_WAYS.segments.filter(({ name }) => !/^(run|stop)/.test(name)) };

/** The limits on one pace of a run with the lock off. */
function expectSound({ over }, pace) {
  const ways = DIRECTIONS.map((way) => over(`${pace}-${way}`));
  const slides = ways.map(({ slide, speed }) => slide / speed);
  for (const i of [1, 3, 5, 7]) {
    const limit = Math.min(0.3, 1.5 * Math.max(slides[i - 1], slides[(i + 1) % 8]) + 0.03);
    expect.soft(slides[i], `${pace}-${DIRECTIONS[i]}`).toBeLessThan(limit);
  }
  const { clearance, acceleration } = sweepAgainstStraight({ over }, pace, DIRECTIONS);
  expect.soft(clearance, "clearance").toBeGreaterThan(0.7);
  expect.soft(acceleration, "acceleration").toBeLessThan(1.6);
}

let pip, moveset;
beforeAll(async () => {
  pip = await loadCharacter(undefined, { moves: true });
  moveset = pip.moveset();
});

describe("the demo, which has four directions", () => {
  let off;
  beforeAll(() => {
    off = judged(moveset, {});
  });

  test.each(PACES)("slides no more on a %s's diagonals, and sweeps through them with its legs apart", (pace) => {
    expectSound(off, pace);
  });

  test("keeps the foot lock's limits", () => {
    const on = judged(moveset, { "feet.lock": true });
    for (const { name, move } of EIGHT_WAYS.segments.filter((segment) => segment.move)) {
      const [free, locked] = [off.over(name), on.over(name)];
      expect.soft(locked.slide / moveset[move].speed, name).toBeLessThan(0.013);
      expect.soft(locked.planted / free.planted, name).toBeGreaterThan(0.8);
      expect.soft(Math.max(locked.knee / free.knee, locked.toe / free.toe), name).toBeLessThan(2);
      expect.soft(locked.plantedTurn, name).toBeLessThan(30);
    }
    expect(on.steps.every(({ hips }, i) => off.steps[i].hips.y - hips.y < 0.12 * on.leg)).toBe(true);
  });

  test("costs the lock under half on its diagonals of what its own clips alone do", () => {
    const [before, after] = [false, true].map((warp) => {
      const results = simulate(moveset, { "feet.lock": true, "blend.warp": warp }, EIGHT_WAYS);
      const diagonals = results.filter((_, i) => /(forward|back)-/.test(EIGHT_WAYS.segments[i].name));
      return mean(diagonals.map(({ lock_feet_m }) => lock_feet_m));
    });
    expect(after).toBeLessThan(before / 2);
  });

  test("turns its hips for a diagonal, and not its chest", () => {
    const { ring } = moveset.gaits[0];
    const { clip, origin } = ring.find(({ heading }) => directionOf(heading) === "forward-left");
    const [made, source] = [clip, origin.from.clip].map((each) => facingsOf(each, moveset.rig));
    expect([origin.from, (made.pelvis - source.pelvis) * DEGREES]).toEqual([moveset.walk, expect.closeTo(45, 0)]);
    expect(made.chest).toBeCloseTo(source.chest, 2);
  });

  test("does not change sides while the stick wavers at the border", () => {
    const controller = controllerFor(moveset, AIM);
    const border = moveset.gaits[0].directions.borders[0] * DEGREES;
    const fans = new Set();
    hold(controller, 1, towards(90));
    for (let step = 0; step < 4 * RATE; step++)
      fans.add(press(controller, towards(border + 6 * Math.sin(step / 50))).gait.mix.direction.fan);
    expect([...fans]).toEqual([0]);
  });

  test("follows a reversal at once, at any phase, and never turns from its aim", () => {
    for (const seconds of [1, 1.2, 1.4, 1.6, 1.8]) {
      const controller = hold(controllerFor(moveset, AIM), seconds, towards(0));
      hold(controller, 0.35, towards(180), ({ motor }) => expect(motor.yaw).toBeCloseTo(0, 6));
      expect(controller.gait.leading.clip.name).toBe("walk-back");
    }
  });

  test("is exported with its diagonals where it strafes, or is asked for them", async () => {
    const made = async (settings, options) => {
      const files = await exportGltf({ character: pip, settings }, { mesh: false, ...options });
      const names = (await readGlb(glbOf(files))).listAnimations().map((each) => each.getName());
      return names.filter((name) => /^(crouch-walk|walk|run) /.test(name)).sort();
    };
    const diagonals = ["crouch-walk", "run", "walk"].flatMap((pace) =>
      ["back-left", "back-right", "forward-left", "forward-right"].map((way) => `${pace} ${way}`),
    );
    expect([await made({}), await made(AIM), await made({}, { directions: true })]).toEqual([[], diagonals, diagonals]);
  });
});

describe("a pack", () => {
  const BACK = { "Walk Back": walk({ headingDeg: 180, stride: 1 }) };

  test("with one side gets the other from a mirror", async () => {
    const moves = await packOf({ ...BACK, "Strafe Left": walk({ headingDeg: 90, twistDeg: 70, period: 0.9 }) });
    expect(originsOf(moves.gaits[0])).toMatchObject({ left: "its own", right: "Strafe Left, mirrored" });
    expectSound(judged(moves, {}, WALKING), "walk");
  });

  test("with a forward walk alone backpedals in reverse, and turns the two for the rest", async () => {
    const moves = await packOf({});
    expect(originsOf(moves.gaits[0])).toMatchObject({
      left: "Walk, turned 90° left",
      "back-left": "Walk, reversed, turned 45° right",
      back: "Walk, reversed",
    });
    expectSound(judged(moves, {}, WALKING), "walk");
  });

  test("whose hips face one way in both strafes changes sides ahead of one and behind the other", async () => {
    const [left, right] = [90, -90].map((headingDeg) => walk({ headingDeg, twistDeg: -50 }));
    const moves = await packOf({ ...BACK, "Strafe Left": left, "Strafe Right": right });
    expect(moves.gaits[0].directions.borders.map((border) => Math.abs(border) > Math.PI / 2)).toEqual([false, true]);
    expectSound(judged(moves, {}, WALKING), "walk");
  });

  test("of side-steps, whose feet never pass, is blended all the way round", async () => {
    const [left, right] = [90, -90].map((headingDeg) => walk({ headingDeg, stride: 0.3, period: 0.4 }));
    const moves = await packOf({ ...BACK, "Strafe Left": left, "Strafe Right": right });
    const { directions, own } = moves.gaits[0];
    expect(own).toHaveLength(4);
    expect(directions.fans.flatMap((fan) => fan.moves).some(({ origin }) => origin.how === "joined")).toBe(false);
    expectSound(judged(moves, {}, WALKING), "walk");
  });
});

describe.skipIf(!CORPUS)("in the corpus", () => {
  test("a capture with forward gaits alone strafes", async () => {
    const run = judged((await loadCharacter("ozz-pab")).moveset(), {});
    for (const pace of PACES) expectSound(run, pace);
  });

  test("a fox gets no directions, and turns to travel", async () => {
    const fox = (await loadCharacter("khronos/Fox.glb")).moveset();
    expect(fox.gaits.map(({ ring, directions }) => [ring.length, directions])).toEqual([
      [1, null],
      [1, null],
    ]);
    expect(wrapAngle(hold(controllerFor(fox, AIM), 1, { x: 1 }).motor.yaw)).toBeCloseTo(Math.PI / 2, 1);
  });
});
