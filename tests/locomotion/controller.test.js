import { beforeAll, describe, expect, test } from "vitest";
import { simulate } from "../../locomotion/course/simulate.ts";
import { RATE } from "../../locomotion/motor/input.ts";
import { createIsland, FLAT, gentleHills, standingHeight } from "../../locomotion/motor/world.ts";
import { buildMoveset } from "../../locomotion/moveset/moveset.ts";
import { thresholdsFor } from "../../locomotion/parameters/parameters.ts";
import { RUN, WALK } from "../../tools/demo/rig/answers.ts";
import { loadCharacter } from "../support/characters.js";
import { controllerFor, hold, jointAt, press } from "./drive.js";

let character;
let moveset;

beforeAll(async () => {
  character = await loadCharacter();
  moveset = character.moveset();
});

const start = (settings, world, moves = moveset) => controllerFor(moves, settings, world);

const segment = (name, settings, moves = moveset) => simulate(moves, settings).find((row) => row.segment === name);

function without(...roles) {
  const clips = Object.entries(character.roles()).filter(([role]) => !roles.includes(role));
  return buildMoveset(
    character.rig,
    Object.fromEntries(clips.map(([role, asset]) => [role, asset.retargeted()])),
    thresholdsFor(character.rig),
  );
}

describe("movement", () => {
  test("speeds default to the clips' own, and the scale multiplies them", () => {
    expect(hold(start(), 1, { z: 1 }).motor.speed).toBeCloseTo(WALK.speed, 2);
    expect(hold(start(), 1, { z: 1, sprint: true }).motor.speed).toBeCloseTo(RUN.speed, 2);
    const scaled = hold(start({ "move.speedScale": 1.5 }), 1, { z: 1 });
    expect(scaled.motor.speed).toBeCloseTo(1.5 * WALK.speed, 2);
    expect(scaled.gait.pace).toBeCloseTo(0, 6);
  });

  test("it accelerates and brakes at the set rates", () => {
    const controller = hold(start({ "move.accel": 2, "move.decel": 4 }), 0.5, { z: 1, sprint: true });
    expect(controller.motor.speed).toBeCloseTo(1, 6);
    expect(hold(controller, 0.125).motor.speed).toBeCloseTo(0.5, 6);
  });

  test("facing covers 90% of a turn in turn.time, and holds when still", () => {
    const controller = hold(start({ "turn.time": 0.25 }), 0.25, { x: 1 });
    expect(controller.motor.yaw).toBeCloseTo((0.9 * Math.PI) / 2, 6);
    const { yaw } = hold(controller, 0.5).motor;
    expect(hold(controller, 1).motor.yaw).toBe(yaw);
  });

  test("the gait stops at a wall, since its clock is the distance really travelled", () => {
    const wall = {
      groundHeight: () => 0,
      allowMove: (_, z, move) => Object.assign(move, { z: Math.min(move.z, 1 - z) }),
    };
    const controller = hold(start({}, wall), 3, { z: 1 });
    const { phase } = controller.gait;
    expect(controller).toMatchObject({ motor: { z: 1, speed: 0 }, gait: { moving: 0 } });
    expect(hold(controller, 1, { z: 1 }).gait.phase).toBe(phase);
  });

  test("it stands on the island's hills, and slides along its rim", () => {
    const island = createIsland(6, gentleHills(6));
    const controller = hold(start({}, island), 1, { x: 1, sprint: true });
    expect(controller.motor.y).toBe(standingHeight(island, controller.motor.x, controller.motor.z, moveset.rig.height));
    expect(controller.motor.y).toBeGreaterThan(0);
    const { z } = hold(controller, 4, { x: 1, sprint: true }).motor;
    hold(controller, 1, { x: 0.7, z: 0.7 });
    expect(Math.hypot(controller.motor.x, controller.motor.z)).toBeLessThan(6);
    expect(controller.motor.z).toBeGreaterThan(z + 0.2);
  });

  test("the island's slopes stay within 7%", () => {
    const island = createIsland(20, gentleHills(20));
    const slopes = Array.from({ length: 6400 }, (_, i) => {
      const [x, z] = [(i % 80) / 2 - 20, Math.floor(i / 80) / 2 - 20];
      const here = island.groundHeight(x, z);
      return Math.hypot(island.groundHeight(x + 0.01, z) - here, island.groundHeight(x, z + 0.01) - here) / 0.01;
    });
    expect(Math.max(...slopes)).toBeLessThan(0.07);
    expect(Math.max(...slopes)).toBeGreaterThan(0.04);
  });
});

describe("the gait clock", () => {
  test("on distance, one stride of travel is one cycle at any speed", () => {
    const controller = hold(start({ "move.walkSpeed": 0.5 }), 1, { z: 1 });
    const [phase, z] = [controller.gait.phase, controller.motor.z];
    hold(controller, 2, { z: 1 });
    expect((controller.motor.z - z) / (controller.gait.phase - phase)).toBeCloseTo(WALK.stride, 2);
  });

  test("on time, the feet slide by the difference between the game's speed and the clip's", () => {
    const fast = { "move.walkSpeed": WALK.speed + 0.5 };
    expect(segment("walk", { ...fast, "blend.clock": "time" }).slide_mps).toBeCloseTo(0.5, 1);
    expect(segment("walk", fast).slide_mps).toBeLessThan(0.12);
  });

  test("a walk starts with the feet side by side", () => {
    const controller = hold(start({ "fade.idle": 0, "blend.idleBelow": 0, "blend.walkAt": 0 }), 1 / RATE, { z: 1 });
    const [left, right] = moveset.rig.legs.map(({ toe }) => jointAt(controller, toe)[2]);
    expect(Math.abs(left - right)).toBeLessThan(0.1 * WALK.stride);
  });
});

describe("jumps and emotes", () => {
  test("boost multiplies the rise, and leaves the wind-up alone", () => {
    const [plain, boosted] = [0, 1].map((boost) => segment("jump", { "jump.boost": boost }).rise_m);
    expect(boosted / plain).toBeCloseTo(2, 1);
    const [low, high] = [0, 1].map((boost) =>
      jointAt(hold(press(start({ "jump.boost": boost }), { jump: true }), 0.25), moveset.rig.hips),
    );
    expect(high).toEqual(low);
  });

  test.each([
    ["auto", false, "jump"],
    ["auto", true, "running-jump"],
    ["standing", true, "jump"],
    ["running", false, "running-jump"],
  ])("mode %s, sprinting %s, plays %s", (mode, sprint, name) => {
    const controller = hold(start({ "jump.mode": mode }), 1, { z: 1, sprint });
    expect(press(controller, { z: 1, sprint, jump: true }).jumper.move.clip.name).toBe(name);
  });

  test("input still steers in the air", () => {
    const controller = hold(press(start(), { jump: true }), 0.4);
    expect(hold(controller, 0.3, { x: 1 }).jumper.airborne).toBe(true);
    expect(controller.motor.x).toBeGreaterThan(0.1);
  });

  test("an emote hands back when it ends, or at once when the player moves", () => {
    const play = character.assets.find(({ name }) => name === "wave").retargeted();
    const waving = () => hold(press(start(), { play }), 1);
    expect(waving().actions.current.weight).toBe(1);
    expect(hold(waving(), play.duration - 0.95).actions.current.feet).toBeNull();
    expect(hold(waving(), 0.25, { z: 1 }).actions.current.feet).toBeNull();
  });
});

describe("stand-ins", () => {
  test("a derived idle stands on the floor without sliding", () => {
    const moves = without("idle");
    expect(moves.fallbacks.idle).toMatch(/derived/);
    const [toe, rest] = [
      jointAt(hold(start({}, FLAT, moves), 1), moves.rig.legs[0].toe),
      jointAt(start(), moves.rig.legs[0].toe),
    ];
    expect(toe[1]).toBeCloseTo(rest[1], 2);
    expect(segment("stand", {}, moves).slide_mps).toBeLessThan(1e-6);
  });

  test("one gait serves for both", () => {
    const moves = without("run");
    expect(moves.run).toBe(moves.walk);
    expect(segment("sprint", {}, moves).travel_m).toBeCloseTo(3 * WALK.speed, 1);
    expect(without("run", "walk")).toBeNull();
  });

  test.each([
    [["jump"], /joined from fall, land/],
    [["jump", "fall", "land"], /procedural hop/],
  ])("without %s the jump is %s, and leaves the ground smoothly", (missing, label) => {
    const moves = without(...missing);
    expect(moves.fallbacks.jump).toMatch(label);
    const controller = press(start({}, FLAT, moves), { jump: true });
    const heights = Array.from({ length: 2 * RATE }, () => jointAt(press(controller), moves.rig.hips)[1]);
    expect(Math.max(...heights) - heights[0]).toBeGreaterThan(0.4 * moves.rig.legLength);
    expect(Math.max(...heights.slice(1).map((height, i) => Math.abs(height - heights[i])))).toBeLessThan(0.025);
  });
});
