import { describe, expect, test } from "vitest";
import { Creature } from "../../../features/encounters/model/creature.ts";
import { outcomeOf } from "../../../features/encounters/model/outcome.ts";
import { STONE, WATER } from "../../../features/encounters/model/world/cave.ts";
import { canWitness } from "../../../features/encounters/model/world/ray.ts";
import { ARMED, caveWith, corridor, Scripted, stage, tuningOf, Y } from "./scenes.js";

/** A player at the origin gets a creature at x = 24. */
const cave = caveWith(corridor(0, 120), corridor(0, 120, 100));
const tuning = tuningOf();
const still = () => ({});
/** At the origin until a tick after being armed, and then wherever each later entry says. */
const then =
  (...moves) =>
  (tick) =>
    moves.findLast(([after]) => tick >= ARMED + after)?.[1] ?? {};
const ticksOf = (events) => events.map(({ tick }) => tick - ARMED);

describe("the budget", () => {
  test("arms a player at the threshold, and counts no time away", () => {
    const { searches, until } = stage(cave, [(tick) => ({ place: tick < 500 ? "surface" : "cave" })]);
    until(ARMED + 600);
    expect(ticksOf(searches)).toEqual([500]);
  });

  test("searches every 10 s while nothing is found", () => {
    const { searches, placed, until } = stage(caveWith(corridor(0, 5)), [still]);
    until(ARMED + 650);
    expect([ticksOf(searches), placed]).toEqual([[0, 200, 400, 600], []]);
  });

  test("runs one search a tick over all players, and starves none", () => {
    const { searches, until } = stage(caveWith(corridor(0, 5)), [still, still, still], { searchEvery: 0.05 });
    until(ARMED + 5);
    expect(ticksOf(searches)).toEqual([0, 1, 2, 3, 4, 5]);
    expect(searches.map(({ player }) => player)).toEqual([0, 1, 2, 0, 1, 2]);
  });

  test("runs no search within 48 blocks of a creature", () => {
    const { placed, until } = stage(cave, [still, () => ({ x: 71 }), () => ({ z: 100 })]);
    until(ARMED + 1000);
    expect(placed.map(({ player }) => player)).toEqual([0, 2]);
    const apart = stage(cave, [still, () => ({ x: 72 })]);
    apart.until(ARMED + 1);
    expect(apart.placed).toHaveLength(2);
  });

  test("gives a player one pending creature, however small the spacing", () => {
    const { searches, until } = stage(cave, [still], { spacing: 1 });
    until(ARMED + 3000);
    expect(searches).toHaveLength(1);
  });

  test("tries again 5 counted minutes after each miss", () => {
    const { placed, ended, until } = stage(cave, [still]);
    until(ARMED + 20_000);
    expect(ticksOf(ended)).toEqual([3600, 13_200]);
    expect(ticksOf(placed)).toEqual([0, 3600 + 6000, 13_200 + 6000]);
  });

  test("starts from nothing after a hit", () => {
    const { placed, ended, until } = stage(cave, [then([10, { x: 20 }], [200, { z: 100 }])]);
    until(2 * ARMED + 100);
    expect(ended).toEqual([{ tick: ARMED + 20, player: 0, reason: "hit", state: "emerging" }]);
    expect(ticksOf(placed)).toEqual([0, 20 + ARMED]);
  });
});

describe("the outcome", () => {
  test.each([
    ["lease", 3600, then()],
    ["left", 40, then([21, { place: "elsewhere" }])],
    ["distance", 120, then([1, { x: 71 }], [101, { x: 72 }])],
    ["left", 3600, then([3590, { x: 100, place: "elsewhere" }])],
    ["lease", 3600, then([3590, { x: 100 }])],
  ])("is %s at the sample of tick %d, and the creature is removed", (reason, tick, script) => {
    const { director, ended, until } = stage(cave, [script]);
    until(ARMED + tick - 1);
    expect(director.creatures).toHaveLength(1);
    until(ARMED + tick);
    expect(ended).toEqual([{ tick: ARMED + tick, player: 0, reason, state: "dormant" }]);
    expect(director.creatures).toEqual([]);
  });

  test("is a hit before it is abandoned", () => {
    const { ended, until } = stage(cave, [then([3590, { x: 20 }], [3595, { x: 100, place: "elsewhere" }])]);
    until(ARMED + 3600);
    expect(ended.map(({ reason }) => reason)).toEqual(["hit"]);
  });

  test("is a hit when another player wakes it", () => {
    const { ended, until } = stage(cave, [still, then([10, { x: 20 }])]);
    until(ARMED + 20);
    expect(ended).toMatchObject([{ player: 0, reason: "hit" }]);
  });

  test("counts death before waking: one that drowns as it emerges is a miss", () => {
    const pool = caveWith(corridor(0, 20), [10, [Y, Y + 1], 0, WATER]);
    const [creature, player] = [new Creature(pool, tuning, { x: 10, y: Y, z: 0 }, 0), new Scripted(() => ({ x: 9 }))];
    creature.step(395, [player]);
    expect(creature.state).toBe("emerging");
    expect([399, 400].map((tick) => outcomeOf(creature, player, [player], tick, tuning))).toEqual(["hit", "dead"]);
  });

  test("is death, with a refund, for one that the hidden rule puts under water", () => {
    const flooded = caveWith(corridor(0, 3), [[20, 26], [Y, Y + 2], [-3, 3], WATER]);
    const { director, placed, ended, until } = stage(flooded, [still], { rule: "hidden", samples: 2000 });
    until(ARMED + 400);
    expect([ended, director.creatures]).toEqual([
      [{ tick: ARMED + 400, player: 0, reason: "dead", state: "dormant" }],
      [],
    ]);
    until(ARMED + 6400);
    expect(ticksOf(placed)).toEqual([0, 6400]);
  });

  test("a leftover stays until it is dormant and 48 blocks from everyone", () => {
    const { director, ended, until } = stage(cave, [then([10, { x: 20 }], [15, { x: 0 }], [401, { z: 100 }])]);
    until(ARMED + 419);
    expect(director.creatures).toMatchObject([{ state: "dormant" }]);
    until(ARMED + 420);
    expect([director.creatures.length, ended.length]).toEqual([0, 1]);

    const early = stage(cave, [then([10, { x: 20 }], [15, { z: 100 }])]);
    early.until(ARMED + 100);
    expect(early.director.creatures).toMatchObject([{ state: "burrowing" }]);
    early.until(ARMED + 120);
    expect(early.director.creatures).toEqual([]);
  });
});

describe("the creature", () => {
  const site = { x: 10, y: Y, z: 0 };
  const wakes = (world, where) => {
    const creature = new Creature(world, tuning, site, 0);
    creature.step(1, [new Scripted(() => where)]);
    return creature.state === "emerging";
  };
  /** Where it is and what it does at each tick, when a player shows for the first only. */
  const fleeing = (world) => {
    const [creature, player] = [new Creature(world, tuning, site, 0), new Scripted(() => ({ x: 6 }))];
    return Array.from({ length: 110 }, (_, tick) => {
      creature.step(tick, tick === 0 ? [player] : []);
      return { x: creature.x, y: creature.y, z: creature.z, state: creature.state };
    });
  };

  test("wakes within 5 blocks, for a player in its world", () => {
    expect([{ x: 5 }, { x: 4.9 }, { x: 5, place: "elsewhere" }].map((at) => wakes(cave, at))).toEqual([
      true,
      false,
      false,
    ]);
  });

  test("wakes behind a wall only within 2 blocks", () => {
    const walled = caveWith(corridor(0, 20), [9, [Y, Y + 1], 0, STONE]);
    expect([8, 7].map((x) => wakes(walled, { x }))).toEqual([true, false]);
  });

  test("is witnessed over a one-block lip, and not over two", () => {
    const lip = (top) => caveWith([[0, 20], [Y, Y + 4], 0], [9, [Y, top], 0, STONE]);
    expect([Y, Y + 1].map((top) => wakes(lip(top), { x: 6 }))).toEqual([true, false]);
  });

  test("is witnessed through water, and not round a corner", () => {
    const bend = caveWith(corridor(0, 10), [10, [Y, Y + 1], [0, 5]], [8, [Y, Y + 1], 0, WATER]);
    expect(canWitness(bend, { x: 6, y: Y, z: 0 }, site)).toBe(true);
    expect(canWitness(bend, { x: 7, y: Y, z: 0 }, { ...site, z: 3 })).toBe(false);
  });

  test("emerges on the spot for 20 ticks, flees from the player, and burrows", () => {
    const frames = fleeing(cave);
    const starts = ["emerging", "fleeing", "burrowing", "dormant"].map((each) =>
      frames.findIndex(({ state }) => state === each),
    );
    expect(starts).toEqual([0, 20, 80, 100]);
    expect(frames[20].x).toBe(10);
    expect(Math.abs(frames[109].x - (10 + 3 * 5))).toBeLessThan(0.5);
  });

  test.each([
    ["water", [14, Y, 0, WATER]],
    ["a lake", [[14, 30], Y - 1, 0, WATER]],
    ["a drop", [[14, 30], [Y - 3, Y], 0]],
  ])("does not flee into %s", (_, hazard) => {
    const frames = fleeing(caveWith(corridor(0, 40), hazard));
    expect(Math.max(...frames.map(({ x }) => x))).toBe(13);
    expect(frames.every(({ y, z }) => y === Y && z === 0)).toBe(true);
  });

  test("flees up a step", () => {
    const steps = caveWith([[0, 40], [Y, Y + 2], 0], [[14, 40], Y, 0, STONE]);
    expect(fleeing(steps).at(-1).y).toBe(Y + 1);
  });
});
