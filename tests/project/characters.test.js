import { describe, expect, it } from "vitest";
import { bvh, glb } from "../support/rigs/files.js";
import { ADULT, CHIBI, idle, jump, legLengthOf, run, walk } from "../support/rigs/moves.js";
import { heading, near, openCharacter, openFiles, rolesOf } from "../support/rigs/open.js";
import { BEAST, KINDS } from "../support/rigs/skeletons.js";

const filesOf = ({ characters }) =>
  Object.fromEntries(characters.map(({ name, files }) => [name, files.map(({ file }) => file)]));

describe.each([
  ["an adult with skin", ADULT, "skin"],
  ["a chibi with skin", CHIBI, "skin"],
  ["an adult without any skin", ADULT, null],
])("a folder of Mixamo downloads of %s", (_, body, skin) => {
  const download = (move, prefix, mesh = null) =>
    glb({ body, mesh, takes: { "mixamo.com": move }, rename: (name) => prefix + name, rest: move.at(0.3) });

  it("is one character, with the right roles, loops and speeds", async () => {
    const { character, rows } = await openCharacter({
      "Falling Idle.glb": download(idle({ lift: 0.3 }), "mixamorig:"),
      "Jumping.glb": download(jump(), ""),
      "Knight@Walking.GLB": download(walk(), "mixamorig:", skin),
      "Left Strafe Walking.glb": download(walk({ headingDeg: 90, twistDeg: 70, travels: false }), "mixamorig1:"),
      "Neutral Idle.glb": download(idle(), "mixamorig1:", skin),
      "Running (1).glb": download(run({ travels: false }), "mixamorig1:"),
      "Running Jump.glb": download(jump({ ahead: 2 }), "mixamorig:"),
      "Walking Backwards.glb": download(walk({ headingDeg: 180 }), ""),
    });
    const speed = (move) => near(move.legsPerSecond * legLengthOf(body), 0.02);
    expect(character.name).toBe("Knight");
    expect(rows).toMatchObject([
      { clip: "Falling Idle", role: "fall", loop: true },
      { clip: "Jumping", role: "jump", loop: false },
      { clip: "Knight@Walking", role: "walk", loop: true, speed_mps: speed(walk()), heading_deg: heading(0) },
      { clip: "Left Strafe Walking", role: null, loop: true, speed_mps: speed(walk()), heading_deg: heading(90) },
      { clip: "Neutral Idle", role: "idle", loop: true },
      { clip: "Running (1)", role: "run", loop: true, speed_mps: speed(run()), root_motion: false },
      { clip: "Running Jump", role: "running-jump", loop: false },
      { clip: "Walking Backwards", role: null, loop: true, speed_mps: speed(walk()), heading_deg: heading(180) },
    ]);
  });
});

describe("grouping", () => {
  const model = (options) => glb({ mesh: "skin", takes: {}, ...options });

  it("makes a character of each mesh, and lends clips to those that they fit", async () => {
    const library = await openFiles({ "Ann.glb": model(), "Bob.glb": model({ detail: 2 }), "walk.glb": glb() });
    expect(filesOf(library)).toEqual({ Ann: ["Ann.glb", "walk.glb"], Bob: ["Bob.glb"] });
    expect(library.characters.map(rolesOf)).toEqual([{ walk: "Walk" }, { walk: "Walk" }]);
  });

  it("gives clips to the mesh whose bones they name", async () => {
    const library = await openFiles({
      "Ann.glb": model(),
      "Bob.glb": model({ kind: KINDS.unreal }),
      "a.glb": glb({ kind: KINDS.unreal }),
      "b.glb": glb(),
    });
    expect(filesOf(library)).toEqual({ Ann: ["Ann.glb", "b.glb"], Bob: ["Bob.glb", "a.glb"] });
  });

  it("gives clips to the mesh that their file is named for", async () => {
    const library = await openFiles({ "Ann.glb": model(), "Bob.glb": model({ detail: 2 }), "Bob@Walk.glb": glb() });
    expect(filesOf(library)).toEqual({ Ann: ["Ann.glb"], Bob: ["Bob.glb", "Bob@Walk.glb"] });
  });

  it("gives clips to the mesh in their own folder", async () => {
    const library = await openFiles({
      "ann/Ann.glb": model(),
      "bob/Bob.glb": model({ detail: 2 }),
      "bob/clips/walk.glb": glb(),
    });
    expect(filesOf(library)).toEqual({ Ann: ["ann/Ann.glb"], Bob: ["bob/Bob.glb", "bob/clips/walk.glb"] });
  });

  it("gives a stranger's capture to the only mesh, and measures it at its own size", async () => {
    const { row } = await openCharacter({
      "Ann.glb": model({ kind: KINDS.vrm, size: 0.5 }),
      "a.bvh": bvh({ size: 100 }),
    });
    expect(row).toMatchObject({ character: "Ann", speed_mps: near(1.3 * legLengthOf(ADULT)), travel_scale: near(0.5) });
  });

  it("keeps four legs apart from two", async () => {
    const beast = glb({ kind: BEAST, body: { ...ADULT, rows: [-0.4, 0.4] } });
    expect(filesOf(await openFiles({ "Ann.glb": model(), "Dog.glb": beast }))).toEqual({
      Ann: ["Ann.glb"],
      pack: ["Dog.glb"],
    });
  });

  it("names a character without a file of its own after the folder", async () => {
    expect(filesOf(await openFiles({ "a.bvh": bvh(), "b.bvh": bvh() }))).toEqual({ pack: ["a.bvh", "b.bvh"] });
  });
});

describe("roles", () => {
  const guess = async (takes) => rolesOf((await openCharacter({ hero: glb({ takes }) })).character);

  it("follow from motion where names say nothing", async () => {
    const takes = { q: jump({ ahead: 2 }), r: run(), s: idle(), t: walk({ headingDeg: 180 }), u: walk(), v: jump() };
    expect(await guess(takes)).toEqual({ idle: "s", walk: "u", run: "r", jump: "v", "running-jump": "q" });
  });

  it("go to the plainest name among clips that move alike", async () => {
    const takes = {
      "Rifle Walk": walk(),
      Walking: walk(),
      "Sad Idle": idle(),
      Idle: idle(),
      "Injured Run": run(),
      Jog: run(),
    };
    expect(await guess(takes)).toEqual({ idle: "Idle", walk: "Walking", run: "Jog" });
  });

  it("know a running jump that was keyed on the spot by its name", async () => {
    expect(await guess({ "Running Jump": jump(), Jump: jump() })).toEqual({
      jump: "Jump",
      "running-jump": "Running Jump",
    });
  });
});
