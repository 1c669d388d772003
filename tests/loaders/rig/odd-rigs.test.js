import { NodeIO } from "@gltf-transform/core";
import { describe, expect, it } from "vitest";
import { bvh, glb, glbOf } from "../../support/rigs/files.js";
import { ADULT, CHIBI, idle, legLengthOf, run, walk } from "../../support/rigs/moves.js";
import { heading, legNames, near, openFiles, openOne, rolesOf } from "../../support/rigs/open.js";
import { BEAST, KINDS } from "../../support/rigs/skeletons.js";

const LEG = legLengthOf(ADULT);
const WALK = { role: "walk", loop: true, speed_mps: near(1.3 * LEG, 0.02), heading_deg: heading(0) };
const RUN = { role: "run", loop: true, speed_mps: near(3.45 * LEG, 0.02), heading_deg: heading(0) };
const unnamed = (_, i) => `Bone.${String(i).padStart(3, "0")}`;
const inPlace = { Walk: walk({ travels: false }) };

/** A kind of rig with its list of bones changed. */
const edited = (kind, edit) => ({ ...kind, bones: (body) => edit(kind.bones(body), body) });

describe("a flat rig", () => {
  const ROOT = { name: "rig", parent: "-", segment: "root", at: [0, 0, 0], deforms: false };
  const flat = (kind, stays = /^$/) =>
    edited(kind, (bones) => [
      ROOT,
      ...bones.map((bone) => (stays.test(bone.name) ? bone : { ...bone, parent: "rig" })),
    ]);

  it.each([
    ["Mixamo's", flat(KINDS.mixamo), {}],
    ["Mixamo's, shuffled and in place", flat(KINDS.mixamo), { shuffle: 3, takes: inPlace, axes: "random" }],
    ["one whose toes and fingers are still chained", flat(KINDS.mixamo, /Toe|Index/), {}],
    ["Unreal's, with twist and IK bones", flat(KINDS.unreal), { mesh: "skin" }],
    ["Rigify's deforming bones", flat(KINDS["rigify, deforming bones only"], /^rig$/), { mesh: "skin" }],
  ])("is chained again: %s", async (_, kind, options) => {
    const unique = edited(kind, (bones) => bones.filter((bone) => bone === ROOT || bone.name !== "rig"));
    const { rig, row } = await openOne(glb({ kind: unique, ...options }));
    expect(legNames(rig, rig.legs[0])).toEqual(kind.leg);
    expect(rig.skeleton.names[rig.arms[0].lower]).toBe(kind.arm[1]);
    expect(row).toMatchObject(WALK);
  });

  it("needs no names", async () => {
    const { rig, row } = await openOne(glb({ kind: flat(KINDS.mixamo), rename: unnamed }));
    expect(rig.legLength).toEqual(near(LEG));
    expect(row).toMatchObject(WALK);
  });

  it("needs no motion", async () => {
    const { rig } = await openOne(glb({ kind: flat(KINDS.mixamo), takes: {}, mesh: "skin" }));
    expect(legNames(rig, rig.legs[0])).toEqual(KINDS.mixamo.leg);
  });
});

describe("sides named as seen from the front", () => {
  const rename = (name) => name.replace(/Left|Right/, (side) => (side === "Left" ? "Right" : "Left"));
  it.each([0, 90, 180])("do not turn round a rig without toes that faces %i°", async (sceneDeg) => {
    const { rig, row, guesses } = await openOne(glb({ kind: KINDS["no toes"], rename, sceneDeg, takes: inPlace }));
    expect(guesses.facing.value).toEqual(heading(sceneDeg));
    expect(rig.skeleton.names[rig.legs[0].upper]).toBe("RightUpLeg");
    expect(row).toMatchObject(WALK);
  });

  it("are not suspected of a rig without toes that walks backwards", async () => {
    const { row } = await openOne(glb({ kind: KINDS["no toes"], takes: { Take: walk({ headingDeg: 180 }) } }));
    expect(row.heading_deg).toEqual(heading(180));
  });
});

it.each([null, "skin"])("measures a beast on stilts (mesh: %s)", async (mesh) => {
  const kind = edited(BEAST, (bones) =>
    bones
      .filter(({ name }) => !/^[bd]\d/.test(name))
      .map((bone) => ({ ...bone, parent: bone.parent.replace(/^b(?=\d)/, "a") })),
  );
  const body = { ...ADULT, width: 0.2, rows: [-0.5, 0.2] };
  const { rig, row } = await openOne(glb({ kind, body, mesh }));
  expect(rig.legs.map((leg) => rig.skeleton.names[leg.foot])).toEqual(["c0.L", "c0.R", "c1.L", "c1.R"]);
  expect(row).toMatchObject(WALK);
});

it("finds a dinosaur's zigzag legs, and not the forelimbs that are called legs too", async () => {
  const chain = (parent, joints) =>
    joints.map(([name, at], i) => ({ name, at, parent: joints[i - 1]?.[0] ?? parent, segment: "root", deforms: true }));
  const sides = Object.entries({ L: 1, R: -1 }).flatMap(([side, sign]) => {
    const limb = (parent, name, joints) =>
      chain(
        parent,
        Object.entries(joints).map(([part, [x, y, z]]) => [`${name}_${part}_${side}`, [sign * x, y, z]]),
      );
    return [
      ...limb("Chest", "Front_Leg", { Upper: [0.2, 1.4, 0.3], Lower: [0.4, 1.4, 0.3], Hand: [0.6, 1.4, 0.3] }),
      ...limb("Hips", "Back_Leg", {
        ...{ Pelvis: [0.07, 1, 0.4], Upper: [0.25, 1, 0], Lower: [0.3, 0.62, 0.3], Ankle: [0.3, 0.4, 0] },
        ...{ Foot: [0.3, 0.1, 0.1], Toe: [0.3, 0.03, 0.25], Tip: [0.3, 0.03, 0.45] },
      }),
    ];
  });
  const trunk = chain("-", [
    ["Hips", [0, 1, 0]],
    ["Chest", [0, 1.35, 0.3]],
    ["Head", [0, 1.9, 0.5]],
  ]);
  const { rig } = await openOne(glb({ kind: { bones: () => [...trunk, ...sides] }, takes: {}, mesh: "skin" }));
  expect(legNames(rig, rig.legs[0])).toEqual(["Lower", "Ankle", "Foot", "Toe"].map((part) => `Back_Leg_${part}_L`));
  expect(rig.restStands).toBe(true);
});

describe("bones on the head", () => {
  const on = (parent, name, at) => ({ name, parent, at, segment: "head", deforms: true });

  it("are no shins for the collar bones below them", async () => {
    const kind = edited(KINDS.mixamo, (bones) => [
      ...bones,
      on("Head", "Jaw", [0, 1.55, 0.03]),
      on("Head", "Lip", [0, 1.54, 0.08]),
    ]);
    const { rig } = await openOne(glb({ kind, mesh: "skin" }));
    const { names, parents } = rig.skeleton;
    expect(["LeftShoulder", "RightShoulder"].map((name) => names[parents[names.indexOf(name)]])).toEqual([
      "Spine2",
      "Spine2",
    ]);
  });

  it("are not taken for a head that has no name", async () => {
    const hair = [-0.1, 0, 0.1].map((x, i) => on("DEF-spine.006", `DEF-hair${i}`, [x, 1.8, 0]));
    const kind = edited(KINDS["rigify, deforming bones only"], (bones) => [...bones, ...hair]);
    const { rig } = await openOne(glb({ kind, mesh: "skin" }));
    expect(rig.skeleton.names[rig.spine.at(-1)]).toBe("DEF-spine.006");
  });
});

describe("takes with another up axis than the rest pose", () => {
  it.each([
    ["a glTF", () => glb({ motionTipDeg: 90, mesh: "skin" })],
    ["a glTF in place", () => glb({ motionTipDeg: 90, takes: inPlace })],
    ["a glTF tipped the other way", () => glb({ motionTipDeg: -90 })],
    ["a BVH", () => bvh({ motionTipDeg: 90 })],
  ])("are stood up in %s", async (_, bytes) => {
    const { characters, problems } = await openFiles({ walk: bytes() });
    expect(problems).toMatchObject([{ severity: "notice", message: expect.stringContaining("another up axis") }]);
    expect(characters[0].measure(characters[0].roles().walk).travel.speed).toEqual(WALK.speed_mps);
  });
});

describe("several armatures", () => {
  const first = { armature: "Armature", takes: { Walk: walk() } };
  const second = { armature: "Armature.001", x: 2, takes: { Run: run() } };

  it.each([
    ["side by side", {}, {}],
    ["in one place", {}, { x: 0 }],
    ["each with a skin", { mesh: "skin" }, { mesh: "skin" }],
    ["with the skin on the second", {}, { mesh: "skin" }],
    ["with numbered bones", {}, { rename: (name) => `${name}.001`, shuffle: 2 }],
  ])("that are copies share their takes, %s", async (_, a, b) => {
    const { rig, rows } = await openOne(
      glbOf([
        { ...first, ...a },
        { ...second, ...b },
      ]),
    );
    expect(rig.legs).toHaveLength(2);
    expect(rows).toMatchObject([WALK, RUN]);
  });

  it("give a clip each where one take moves them differently", async () => {
    const takes = [{ Both: walk({ cycles: 2 }) }, { Both: run({ cycles: 3 }) }];
    const { character } = await openOne(glbOf([first, second].map((each, i) => ({ ...each, takes: takes[i] }))));
    expect(rolesOf(character)).toEqual({ walk: "Both", run: "Both Armature.001" });
  });

  it("stay together where one only carries the other's clothes", async () => {
    const { character, rows } = await openOne(
      glbOf([first, { ...first, armature: "Coat" }].map((each) => ({ ...each, mesh: "skin" }))),
    );
    const { character: bare } = await openOne(glbOf([{ ...first, mesh: "skin" }]));
    expect(character.body.mesh.vertices).toBe(2 * bare.body.mesh.vertices);
    expect(rows).toMatchObject([WALK]);
  });

  it("are not seen in two arms with fingers, of which one waves", async () => {
    const fingersOf = (hand) =>
      [1, 2, 3, 4, 5].map((i) => ({ ...hand, name: `${hand.name}Finger${i}`, parent: hand.name }));
    const kind = edited(KINDS.unity, (bones) =>
      bones.flatMap((bone) => (/Hand$/.test(bone.name) ? [bone, ...fingersOf(bone)] : bone)),
    );
    const io = new NodeIO();
    const document = await io.readBinary(await glb({ kind, takes: { Wave: walk() } }));
    for (const channel of document.getRoot().listAnimations()[0].listChannels())
      if (!/Right.*Arm/.test(channel.getTargetNode().getName())) channel.dispose();
    const { characters, problems } = await openFiles({ "wave.glb": await io.writeBinary(document) });
    expect([characters[0].assets.map(({ name }) => name), problems]).toEqual([["Wave"], []]);
  });

  it.each([
    [{}, "Walk", "Kid"],
    [{ hips: "pelvis" }, "Idle", "Armature"],
  ])("of different characters give one, and name the other (%o)", async (corrections, clip, other) => {
    const kid = { armature: "Kid", x: 2, kind: KINDS.unreal, body: CHIBI, takes: { Idle: idle() } };
    const files = { "both.glb": glbOf([{ ...first, mesh: "skin" }, kid]) };
    const { characters, problems } = await openFiles(files, { files: { "both.glb": { rig: corrections } } });
    expect(characters[0].assets.map(({ name }) => name)).toEqual([clip]);
    expect(problems).toMatchObject([
      { severity: "notice", message: expect.stringContaining(`"${other}" is left out`) },
    ]);
  });
});

it("does not count a rigid part's origin towards the height", async () => {
  const helmet = { name: "Helmet", parent: "Head", segment: "head", at: [0, 0, 0], deforms: true };
  const kind = edited(KINDS.unity, (bones) => [...bones, helmet]);
  const { rig } = await openOne(glb({ kind, mesh: "rigid", rest: walk().at(0.8) }));
  expect(rig.height).toEqual(near(1.7, 0.1));
});
