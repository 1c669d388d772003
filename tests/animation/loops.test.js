import { describe, expect, it } from "vitest";
import { bvh, glb } from "../support/rigs/files.js";
import { ADULT, held, idle, jump, legLengthOf, run, standing, walk } from "../support/rigs/moves.js";
import { heading, near, openOne } from "../support/rigs/open.js";

const LEG = legLengthOf(ADULT);
const rowOf = async (name, move, options) => (await openOne(glb({ takes: { [name]: move }, ...options }))).row;

describe.each([
  ["walk", walk],
  ["run", run],
])("a %s", (_, gait) => {
  const { duration, legsPerSecond } = gait();
  const cycle = { loop: true, duration_s: near(duration, 1e-3), speed_mps: near(legsPerSecond * LEG, 0.02), cycles: 1 };

  it.each([true, false])("is one cycle long with or without its closing key (travels: %s)", async (travels) => {
    const move = gait({ travels });
    expect(await rowOf("Take", move)).toMatchObject({ ...cycle, seam: "closed" });
    expect(await rowOf("Take", move, { closingKey: false })).toMatchObject({ ...cycle, seam: "wrapped" });
  });

  it("loops when its last key repeats the one before, in place of the first", async () => {
    const move = held(gait({ travels: false }), 1 / 30, duration - 1 / 30);
    expect(await rowOf("Take", move)).toMatchObject(cycle);
  });

  it("loops when it ends half a key short", async () => {
    const move = gait({ travels: false });
    const short = { ...move, at: (time) => move.at(time * (1 - 0.45 / 30 / duration)) };
    expect(await rowOf("Take", short)).toMatchObject({ loop: true, cycles: 1 });
  });

  it("counts several cycles", async () => {
    expect(await rowOf("Take", gait({ cycles: 3 }))).toMatchObject({ loop: true, cycles: 3 });
  });

  it("is no loop when it stops in mid-cycle", async () => {
    expect(await rowOf("Take", gait({ cycles: 2.4 }))).toMatchObject({ loop: false, speed_mps: cycle.speed_mps });
  });

  it.each([1, 2, 3])("loses %i calibration frames", async (calibration) => {
    const { row } = await openOne(bvh({ takes: { Take: gait() }, calibration, size: 100 }));
    expect(row).toMatchObject(cycle);
  });

  it("loops whatever else its name says", async () => {
    expect(await rowOf("No Weapon Shoot", gait())).toMatchObject(cycle);
  });
});

describe("a clip whose ends meet", () => {
  it.each(["Take", "Running Jump"])("is a one-shot if it leaps once (%s)", async (name) => {
    expect(await rowOf(name, jump({ ahead: 1.5 }))).toMatchObject({ loop: false, seam: "closed" });
  });

  it.each([
    ["Take", true],
    ["Attack Idle", true],
    ["Jump_Loop", true],
    ["Idle_HitReact", false],
    ["Attack_ToIdle", false],
    ["Wave", false],
    ["No", false],
  ])("on the spot, called %s, has loop %s", async (name, loop) => {
    expect(await rowOf(name, idle())).toMatchObject({ loop });
  });
});

it("takes a faint idle for a loop though its ends miss by much of its motion", async () => {
  expect(await rowOf("fight_idle", { ...idle(), duration: 1.5 })).toMatchObject({ loop: true });
});

it("keeps the file's facing where the default pose is a frame of a twisted idle", async () => {
  const move = { duration: 2, at: (time) => ({ ...idle().at(time), twist: 0.4 }) };
  const { guesses } = await openOne(glb({ takes: { Idle: move }, rest: move.at(0) }));
  expect(guesses.facing.value).toBe(0);
});

it("gives no row to a take without motion", async () => {
  const takes = { "Take 001": { duration: 1, at: () => standing(0) }, "mixamo.com": walk() };
  expect((await openOne(glb({ takes }))).rows).toMatchObject([{ clip: "hero", role: "walk" }]);
});

describe.each([true, false])("headings (travels: %s)", (travels) => {
  it.each([
    [180, 0],
    [90, 0],
    [-90, -45],
    [90, 80],
    [45, 0],
    [45, 40],
    [-135, 40],
  ])("reads %i° with the pelvis turned by %i°, from a standing or a posed default", async (headingDeg, twistDeg) => {
    const move = walk({ headingDeg, twistDeg, travels, stride: 1 });
    const expected = { heading_deg: heading(headingDeg), speed_mps: near(LEG, 0.03), role: null };
    expect(await rowOf("Take", move)).toMatchObject(expected);
    expect(await rowOf("Take", move, { rest: move.at(0.3) })).toMatchObject(expected);
  });
});
