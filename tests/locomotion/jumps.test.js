import { beforeAll, describe, expect, test } from "vitest";
import { STANDARD } from "../../locomotion/course/course.ts";
import { simulate } from "../../locomotion/course/simulate.ts";
import { FLAT } from "../../locomotion/motor/world.ts";
import { JUMP } from "../../tools/demo/rig/answers.ts";
import { loadCharacter } from "../support/characters.js";
import { controllerFor, hold, jointAt, press, until } from "./drive.js";

let moveset;

beforeAll(async () => {
  moveset = (await loadCharacter()).moveset();
});

const BALLISTIC = { "jump.style": "ballistic", "jump.height": 0.8, "jump.timeToApex": 0.4, "jump.fallGravity": 1 };
const RUN = { z: 1, sprint: true };
const segment = (name, settings) => simulate(moveset, settings).find((row) => row.segment === name);
const cliff = (depth) => ({ ...FLAT, groundHeight: (_, z) => (z < 3 ? depth : 0) });
const airborne = ({ jumper }) => jumper.airborne;
const playing = ({ actions }) => actions.current.feet?.clip.name;

function apex(controller, input) {
  let top = -Infinity;
  hold(press(controller, { ...input, jump: true }), 2, input, ({ motor }) => (top = Math.max(top, motor.y)));
  return top;
}

describe("the clip's arc", () => {
  test("a shorter wind-up lifts off sooner, and flies the same", () => {
    const [own, quick] = [segment("jump"), segment("jump", { "jump.windUp": 0.08 })];
    expect(own.delay_s).toBeCloseTo(JUMP.windUp, 1);
    expect(quick.delay_s).toBeCloseTo(0.08, 1);
    expect(quick.rise_m).toBeCloseTo(own.rise_m, 1);
    expect(quick.air_s).toBeCloseTo(own.air_s, 1);
  });

  test("trimmed to its air window, a standing jump at a sprint hardly slides", () => {
    const [whole, trimmed] = [false, true].map((trim) => segment("sprint-jump", { "jump.trim": trim }));
    expect(whole.slide_mps).toBeGreaterThan(1.5);
    expect(trimmed.slide_mps).toBeLessThan(0.2 * whole.slide_mps);
    expect(trimmed.delay_s).toBeLessThan(0.12);
    expect(trimmed.rise_m).toBeCloseTo(whole.rise_m, 1);
  });

  test("a running jump leaves from the foot that the run has ready, whichever that is", () => {
    const feet = [0, 0.5].map((cycles) => {
      const { jumper } = press(hold(controllerFor(moveset), 1 + cycles * moveset.run.period, RUN), {
        ...RUN,
        jump: true,
      });
      expect(jumper.move.leavesOn).toBe(jumper.pushes);
      return jumper.move.leavesOn;
    });
    expect(feet.sort()).toEqual([0, 1]);
  });
});

describe("a ballistic jump", () => {
  test("reaches its height in its time", () => {
    const controller = press(controllerFor(moveset, BALLISTIC), { jump: true });
    until(controller, {}, airborne);
    expect(until(controller, {}, ({ motor }) => motor.vy <= 0)).toBeCloseTo(0.4, 1);
    expect(controller.motor.y).toBeCloseTo(0.8, 2);
    expect(segment("jump", BALLISTIC)).toMatchObject({ rise_m: expect.closeTo(0.8, 1), air_s: expect.closeTo(0.8, 1) });
  });

  test("on the move, lands into the run on the jump's own foot", () => {
    const controller = press(hold(controllerFor(moveset, BALLISTIC), 1, RUN), { ...RUN, jump: true });
    until(controller, RUN, airborne);
    until(controller, RUN, ({ jumper }) => !jumper.airborne);
    const { actions, jumper } = hold(controller, 0.05, RUN);
    const toe = jointAt(controller, moveset.rig.legs[jumper.move.landsOn].toe);
    expect(actions.remainder).toBe(1);
    expect(toe[1]).toBeCloseTo(moveset.standing[0], 2);
  });

  test("falls faster with more fall gravity", () => {
    expect(segment("jump", { ...BALLISTIC, "jump.fallGravity": 4 }).air_s).toBeCloseTo(0.4 + 0.2, 1);
  });

  test("is lower when the button is let go", () => {
    expect(apex(controllerFor(moveset, { ...BALLISTIC, "jump.cut": 2 }), { released: true })).toBeCloseTo(0.4, 2);
  });

  test("keeps its speed without air control", () => {
    const speedAfter = (control) => {
      const controller = press(hold(controllerFor(moveset, { ...BALLISTIC, "jump.airControl": control }), 1, RUN), {
        ...RUN,
        jump: true,
      });
      until(controller, RUN, airborne);
      return hold(controller, 0.4).motor.speed;
    };
    expect([speedAfter(0), speedAfter(1)]).toEqual([expect.closeTo(moveset.run.speed, 6), 0]);
  });

  test.each([
    [0.15, true],
    [0, false],
  ])("with a buffer of %s s, a press just before landing jumps again: %s", (buffer, jumps) => {
    const controller = press(controllerFor(moveset, { ...BALLISTIC, "jump.buffer": buffer }), { jump: true });
    until(controller, {}, ({ jumper }) => jumper.airborne && jumper.toLand < 0.08);
    expect(hold(press(controller, { jump: true }), 0.15).jumper.stage === "wind-up").toBe(jumps);
  });
});

describe("ledges and stairs", () => {
  test.each([false, true])("off a ledge it falls and lands with their clips, without a pop (lock %s)", (lock) => {
    const controller = controllerFor(moveset, { "feet.lock": lock }, cliff(2));
    until(controller, { z: 1 }, ({ motor }) => motor.falling);
    const [clips, heights] = [new Set(), []];
    hold(controller, 2.5, { z: 0.3 }, () => {
      clips.add(playing(controller));
      heights.push(jointAt(controller, moveset.rig.hips)[1]);
    });
    expect([...clips].filter(Boolean)).toEqual(["fall", "land"]);
    expect(controller.motor).toMatchObject({ y: 0, falling: false });
    const speeds = heights.slice(1).map((height, i) => Math.abs(height - heights[i]) * 120);
    expect(Math.max(...speeds)).toBeLessThan(
      1.15 *
        Math.sqrt(2 * 2 * 1.5 * ((2 * controller.tuning["jump.height"]) / controller.tuning["jump.timeToApex"] ** 2)),
    );
  });

  test.each([
    [0.15, true],
    [0.02, false],
  ])("with %s s of coyote time, a press 0.1 s past the edge jumps: %s", (coyote, jumps) => {
    const controller = controllerFor(moveset, { ...BALLISTIC, "jump.coyote": coyote }, cliff(5));
    until(controller, RUN, ({ motor }) => motor.falling);
    expect(apex(hold(controller, 0.1, RUN), RUN) > 5.5).toBe(jumps);
  });

  test("a wall stops it, and a high enough jump clears that", () => {
    const wall = { ...FLAT, groundHeight: (_, z) => (z > 2 ? 0.5 : 0) };
    const controller = hold(controllerFor(moveset, BALLISTIC, wall), 2, RUN);
    expect(controller.motor).toMatchObject({ y: 0, speed: 0 });
    expect(hold(press(controller, { ...RUN, jump: true }), 2, RUN).motor.y).toBeCloseTo(0.5, 6);
  });

  test("locked feet stand on different stairs, each on its own", () => {
    const stair = { ...FLAT, groundHeight: (x) => (x > 0 ? 0.06 : 0) };
    const controller = hold(controllerFor(moveset, { "feet.lock": true }, stair), 1);
    const [left, right] = moveset.rig.legs.map(({ toe }, leg) => jointAt(controller, toe)[1] - moveset.standing[leg]);
    expect([left, right]).toEqual([expect.closeTo(0.06, 2), expect.closeTo(0, 2)]);
  });
});

test("inertial transitions play one clip at a time, yet move no joint more abruptly than crossfades", () => {
  const peakSpeed = (style) => {
    let [last, peak, mixed] = [null, 0, false];
    simulate(moveset, { "fade.style": style }, STANDARD, ({ controller, steps }, { world }) => {
      const { remainder } = controller.actions;
      mixed ||= remainder > 0 && remainder < 1;
      const toes = moveset.rig.legs.flatMap(({ toe }) => [...world.subarray(toe * 7, toe * 7 + 3)]);
      if (steps > 16 * 120) peak = Math.max(peak, ...toes.map((value, i) => Math.abs(value - last[i])));
      last = toes;
    });
    return { peak, mixed };
  };
  const [faded, inertial] = ["crossfade", "inertial"].map(peakSpeed);
  expect([faded.mixed, inertial.mixed]).toEqual([true, false]);
  expect(inertial.peak).toBeLessThan(1.3 * faded.peak);
});
