import { describe, expect, it } from "vitest";
import { parseProject } from "../../project/file/parse.ts";
import { bvh, glb } from "../support/rigs/files.js";
import { ADULT, idle, jump, run, walk } from "../support/rigs/moves.js";
import { KINDS } from "../support/rigs/skeletons.js";
import { findingsIn, findingsOfTakes, raised, warped, withId } from "./support.js";

const shifted = (move, by) => warped(move, (fraction) => (fraction + by) % 1);
const PACK = { Idle: idle(), Walk: walk(), Run: shifted(run({ travels: false }), 0.86), Jump: jump() };
const QUICK = { "jump.windUp": 0.15 };
const find = async (id, takes, options) => withId(await findingsOfTakes({ ...PACK, ...takes }, options), id);

it("has only info for a good pack", async () => {
  const findings = await findingsOfTakes(PACK, { settings: QUICK });
  expect(findings.map(({ id, severity }) => `${severity} ${id}`)).toEqual(["info in-place", "info worst-transition"]);
});

it.each([
  ["out-of-phase", { Run: shifted(PACK.Run, 0.5) }, {}, /(49|50)% of a cycle/],
  ["out-of-phase", { Run: run({ cycles: 2 }) }, {}, /2 cycles/],
  ["slow-wind-up", {}, {}, /0\.5\d s/],
  ["height-jump", { Jump: raised(jump(), -0.3) }, {}, /hips (drop|rise) by 2\d cm/],
  ["game-speed", {}, { "move.runSpeed": 6 }, /play at 2\.0\d×/],
  ["game-speed", {}, { "move.walkSpeed": 0.5 }, /slow motion/],
])("warns of %s (%#)", async (id, takes, settings, message) => {
  expect(await find(id, takes, { settings })).toMatchObject([
    { severity: "warning", message: expect.stringMatching(message) },
  ]);
});

it("lets a blend carry a speed between two gaits", async () => {
  expect(await find("game-speed", {}, { settings: { "move.walkSpeed": 2 } })).toEqual([]);
});

it("names the missing roles, but not one that is declined", async () => {
  const takes = { Idle: idle(), Walk: walk() };
  expect(withId(await findingsOfTakes(takes), "missing-role")).toMatchObject([{ title: "No run or jump clip" }]);
  const characters = { hero: { roles: { run: null, jump: null } } };
  expect(withId(await findingsOfTakes(takes, { characters }), "missing-role")).toEqual([]);
});

it("has no worst transition without a gait", async () => {
  expect(withId(await findingsOfTakes({ Idle: idle() }), "worst-transition")).toEqual([]);
});

describe("files", () => {
  const beside = async (id, options) =>
    withId(await findingsIn({ "hero.glb": glb({ mesh: "skin", takes: {} }), "walk.glb": glb(options) }), id);

  it.each([
    [100, /too large/],
    [0.01, /too small/],
    [0.1, /cm tall/],
  ])("have suspect units at %f times the size", async (size, message) => {
    expect(await find("suspect-units", {}, { file: { size } })).toMatchObject([
      { severity: "warning", message: expect.stringMatching(message) },
    ]);
  });

  it.each([100, 2.54])("have suspect units at %f times the character's, and the same skeleton", async (size) => {
    expect(await beside("suspect-units", { size })).toMatchObject([{ file: "walk.glb", severity: "warning" }]);
    expect(await beside("skeleton-mismatch", { size })).toEqual([]);
  });

  it("get one info finding where they state no unit, until it is given", async () => {
    const files = { "a.bvh": bvh({ size: 100 }), "b.bvh": bvh({ size: 100 }) };
    expect(withId(await findingsIn(files), "suspect-units")).toMatchObject([{ severity: "info" }]);
    const given = Object.fromEntries(Object.keys(files).map((file) => [file, { rig: { metresPerUnit: 0.01 } }]));
    expect(withId(await findingsIn(files, { files: given }), "suspect-units")).toEqual([]);
  });

  it.each([
    [{ kind: KINDS.unreal }, /lacks bones/],
    [{ rename: (name) => name.replace("LeftForeArm", "Elbow") }, /LeftForeArm/],
    [{ body: { ...ADULT, shin: 0.5 } }, /shin is 19% longer/],
  ])("have mismatched skeletons (%#)", async (options, message) => {
    expect(await beside("skeleton-mismatch", options)).toMatchObject([
      { file: "walk.glb", severity: "warning", message: expect.stringMatching(message) },
    ]);
  });

  it("give an error where one cannot be read", async () => {
    expect(await findingsIn({ "bad.glb": new Uint8Array() })).toMatchObject([
      { id: "unreadable-file", severity: "error", file: "bad.glb" },
    ]);
  });
});

describe("muting", () => {
  it.each(["hero.glb#Jump", "Jump", "hero.glb", "hero", "*"])("goes by %s", async (place) => {
    const findings = await findingsOfTakes(PACK, { mute: { "slow-wind-up": { [place]: "Heavy" } } });
    expect(findings.at(-1)).toMatchObject({ id: "slow-wind-up", muted: "Heavy" });
    expect(withId(findings, "unused-mute")).toEqual([]);
  });

  it("warns of a mute that matches nothing", async () => {
    const mute = { limp: "Old", "slow-windup": "Typo", "slow-wind-up": { Jmup: "Typo" }, regression: "Not now" };
    expect((await find("unused-mute", {}, { mute })).map(({ fix }) => fix)).toEqual([
      "Remove the mute.",
      'The nearest id is "slow-wind-up".',
      'Remove the mute, or correct it: the nearest is "Jump".',
    ]);
  });

  it.each(['""', "true", '{ "Walk": " " }'])("needs a reason, and not %s", (reason) => {
    expect(() => parseProject(`{ "mute": { "limp": ${reason} } }`)).toThrow(/mute\.limp.*reason/);
  });
});

describe("budgets", () => {
  it.each([
    [{ warnings: 0 }, /1 warning, and the budget allows 0/],
    [
      { clips: { walk: { speed_mps: { min: 1.3 } } } },
      /speed of 1\.118 m\/s, and its "speed_mps" budget is at least 1\.3 m\/s/,
    ],
    [{ clips: { "*": { wind_up_s: 0.2 } } }, /at most 0\.2/],
    [{ clips: { Idle: { stride_m: 1 } } }, /has no stride to hold to its "stride_m" budget/],
    [{ segments: { pivot: { slide_mps: 0.01 } } }, /pivot has a slide of/],
  ])("fail on %j", async (budgets, message) => {
    expect(await find("budget", {}, { budgets })).toMatchObject([
      { severity: "error", message: expect.stringMatching(message) },
    ]);
  });

  it("pass within the narrowest limit, and warn of a name that nothing has", async () => {
    const clips = { "*": { speed_mps: 2 }, run: { speed_mps: 4 }, Wlak: { speed_mps: 1 } };
    const findings = await findingsOfTakes(PACK, {
      budgets: { warnings: 0 },
      characters: { hero: { budgets: { warnings: 1, clips } } },
    });
    expect(withId(findings, "budget")).toEqual([]);
    expect(withId(findings, "unused-budget")).toMatchObject([{ message: expect.stringContaining("Wlak") }]);
  });

  it.each(['"0.1"', '{ "mx": 1 }', '{ "min": 2, "max": 1 }'])("refuse the limit %s", (limit) => {
    expect(() => parseProject(`{ "budgets": { "clips": { "walk": { "slide_mps": ${limit} } } } }`)).toThrow(
      /slide_mps.*(min|mx)/,
    );
  });
});
