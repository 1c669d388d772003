import { encode } from "fast-png";
import { Euler, Quaternion } from "three";
import { describe, expect, test } from "vitest";
import { measureClip } from "../../../analysis/measure/measure-clip.ts";
import { frameOf, positionOf, worldOf } from "../../../animation/pose.ts";
import { readBbmodel } from "../../../features/creatures/blockbench/read-bbmodel.ts";
import { rectOf } from "../../../features/creatures/boxes/images.ts";
import { bakeFile } from "../../../loaders/bake/bake-file.ts";
import { readScene } from "../../../loaders/formats/read-scene.ts";
import { sidecarsOf } from "../../../loaders/scene/sidecars.ts";
import { CORPUS, measureSet } from "../../corpus/corpus.js";
import { about, bytesOf, localAt, memoryFolder } from "../../loaders/read.js";
import { animation, cube, group, key, model, project } from "./build-bbmodel.js";

const FILE = "mob.bbmodel";
const bytes = (content) => bytesOf(typeof content === "string" ? content : JSON.stringify(content));
const read = (content, files = {}) => readScene(bytes(content), sidecarsOf(FILE, memoryFolder(files)), readBbmodel);
const bake = (content) => bakeFile(FILE, bytes(content), async () => null);
const png = (width, height) => encode({ width, height, data: new Uint8Array(3 * width * height), channels: 3 });
const polygons = async (fields) => (await read(project(fields))).boxes.parts.flatMap((part) => part.polygons);
const turn = (degrees) =>
  new Quaternion().setFromEuler(new Euler(...degrees.map((d) => (d * Math.PI) / 180), "ZYX")).toArray();

const lift = (time, y, more) => key(time, [0, y, 0], { channel: "position", ...more });
const playing = (keys, more, fields) =>
  read(project({ animations: [animation("a", { part: keys }, more)], ...fields }));
const heights = (scene, ...times) => times.map((time) => localAt(scene, "part", time)[1]);

describe("shapes", () => {
  test("a cube is inflated, turned about its origin, and placed from its group's pivot", async () => {
    const faces = await polygons({
      elements: [cube("box", [0, 0, 0], [2, 4, 6], { inflate: 1, origin: [2, 0, 0], rotation: [0, 0, 90] })],
      outliner: [group("part", [0, 10, 0], ["box"])],
    });
    expect(faces.find(({ side }) => side === "front").corners[0]).toEqual(about([-3, -9, -1]));
  });

  test("a face's UV may be turned, and a null texture removes it", async () => {
    const faces = { north: { uv: [1, 2, 3, 4], rotation: 90 }, up: { uv: [0, 0, 1, 1], texture: null } };
    const [only, ...others] = await polygons({ elements: [cube("box", [0, 0, 0], [1, 1, 1], { faces })] });
    expect([only.uv.flat(), others]).toEqual([[1, 4, 3, 4, 3, 2, 1, 2], []]);
  });

  test("box UV takes whole texels, and mirroring swaps the sides", async () => {
    const more = { box_uv: true, uv_offset: [1, 1], mirror_uv: true };
    const faces = await polygons({ elements: [cube("box", [0, 0, 0], [2.5, 4, 6], more)] });
    expect(rectOf(faces.find(({ side }) => side === "right"))).toEqual([9, 7, 6, 4]);
  });

  test("a mesh's quad is put in order, and turns about Z before X", async () => {
    const vertices = { a: [0, 0, 0], b: [1, 0, 0], c: [0, 1, 0], d: [1, 1, 0] };
    const faces = { f: { vertices: ["a", "b", "c", "d"] }, edge: { vertices: ["a", "b"] } };
    const [quad] = await polygons({
      elements: [{ uuid: "box", type: "mesh", rotation: [90, 0, 90], vertices, faces }],
    });
    expect(quad.corners.flat()).toEqual(about([0, 0, 0, 0, 0, 1, -1, 0, 1, -1, 0, 0]));
  });

  test("helpers and what is hidden are left out, and names are made distinct", async () => {
    const box = (uuid, more) => cube(uuid, [0, 0, 0], [1, 1, 1], more);
    const { boxes, notices } = await read(
      project({
        elements: [..."abcde"]
          .map((uuid) => box(uuid))
          .concat(box("f", { visibility: false }), { uuid: "g", type: "locator" }),
        outliner: [
          group("part", [0, 0, 0], ["a", "g", group("part", [0, 0, 0], ["b"], { uuid: "other" })]),
          group("hitbox", [0, 0, 0], ["c"]),
          group("draft", [0, 0, 0], ["d"], { export: false }),
          group("shadow", [0, 0, 0], ["f"]),
        ],
      }),
    );
    expect([boxes.parts.map(({ name }) => name), notices]).toEqual([["(ungrouped)", "part", "part 2"], []]);
  });

  test("textures are embedded, beside the model, or a checker, and a strip shows its first frame", async () => {
    const source = `data:image/png;base64,${Buffer.from(png(8, 24)).toString("base64")}`;
    const faces = Object.fromEntries(
      ["up", "down", "east"].map((face, texture) => [face, { uv: [0, 0, 1, 1], texture }]),
    );
    const textures = [{ source, uv_width: 32, uv_height: 32 }, { path: "C:\\art\\skin.png" }, { name: "lost.png" }];
    const { boxes, notices } = await read(
      project({ elements: [cube("box", [0, 0, 0], [1, 1, 1], { faces })], textures }),
      { "skin.png": png(64, 64) },
    );
    expect(boxes.sheets.map(({ step, size }) => `${step} ${size}`)).toEqual([
      "embedded 32,96",
      "beside 16,16",
      "checker 16,16",
    ]);
    expect(notices).toEqual([expect.stringContaining("lost.png")]);
  });
});

describe("keys", () => {
  const moved = (rotation, position) => [
    animation("a", {
      part: [key(0, [0, 0, 0]), key(1, rotation), lift(0, 0), key(1, position, { channel: "position" })],
    }),
  ];
  const part = group("part", [0, 0, 0], ["box"], { rotation: [10, 20, 30] });
  const { children, ...fields } = part;

  test.each([
    ["4.10", { outliner: [part], animations: moved([-5, "-6\n", 7], [-1, 2, 3]) }],
    ["5.0", { groups: [fields], outliner: [{ uuid: part.uuid, children }], animations: moved([5, 6, 7], [1, 2, 3]) }],
  ])("in format %s they add to the rest angles with that format's signs", async (version, more) => {
    const scene = await read(project({ version, ...more }));
    expect(localAt(scene, "part", 1)).toEqual(about([1, 2, 3, ...turn([15, 26, 37]), 1, 1, 1]));
  });

  test("format 3 keeps values on the key", async () => {
    const keys = [0, 1].map((time) => ({ channel: "position", time, x: 0, y: 4 * time, z: 0 }));
    expect(heights(await playing(keys, {}, { version: "3.2" }), 0.25)).toEqual([1]);
  });

  test("steps hold, and two data points make a jump", async () => {
    const jump = lift(0.5, 0, { data_points: [{ y: 2 }, { y: 10 }] });
    const scene = await playing([lift(1, 0), jump, lift(0, 1, { interpolation: "step" })]);
    expect(heights(scene, 0.4, 0.5, 0.75, 2)).toEqual([1, 2, 5, 0]);
  });

  test("a smooth curve takes its slopes across a loop's seam", async () => {
    const keys = [0, 16, 0, -16, 0].map((y, i) => lift(i / 4, y, { interpolation: "catmullrom" }));
    expect(heights(await playing(keys, { loop: "loop" }), 0.125)).toEqual(about([10]));
    expect(heights(await playing(keys), 0.125)).toEqual(about([9]));
  });

  test("a Bézier follows its handles", async () => {
    const handles = { interpolation: "bezier", bezier_right_time: [0, 0.5, 0], bezier_right_value: [0, 8, 0] };
    const scene = await playing([lift(0, 0, handles), lift(1, 0, { bezier_left_time: [0, 0, 0] })]);
    expect(heights(scene, 0.6875)).toEqual(about([3]));
  });

  test("Molang is evaluated, and gives an animation with no length its period", async () => {
    const keys = [lift(0, "Math.sin(q.anim_time * 250) * v.size + math.random(0, 2) * .5")];
    const scene = await playing(keys, { length: 0 }, { animation_variable_placeholders: "variable.size = 1 + 2" });
    expect([...heights(scene, 0.36), scene.takes[0].end]).toEqual(about([3.5, 1.44]));
    expect(scene.notices).toEqual([]);
  });

  test.each(["query.ground_speed", "math.sin(3", "1,5", "variable.a"])("%s is 0, with a notice", async (value) => {
    const scene = await playing([lift(0, value), lift(1, 2)], {}, { variable_placeholders: "v.a = v.a * 2" });
    expect([heights(scene, 0.5), scene.notices]).toEqual([[1], [expect.stringContaining(`"${value}"`)]]);
  });
});

describe("baking", () => {
  const BIPED = [
    ["body", [-4, 12, -2], [4, 24, 2]],
    ["head", [-4, 24, -4], [4, 32, 4]],
    ["leftArm", [-8, 12, -2], [-4, 24, 2]],
    ["rightarm", [4, 12, -2], [8, 24, 2]],
    ["leg0", [-4, 0, -2], [0, 12, 2]],
    ["leg1", [0, 0, -2], [4, 12, 2]],
    ["left_armor", [-5, 20, -3], [-3, 22, 3]],
  ];
  const BEAST = [
    ["body", [-4, 8, -8], [4, 14, 8]],
    ["leg_a", [-4, 0, -8], [-2, 8, -6]],
    ["leg_b", [2, 0, -8], [4, 8, -6]],
    ["leg_c", [-4, 0, 6], [-2, 8, 8]],
    ["leg_d", [2, 0, 6], [4, 8, 8]],
  ];
  const swing = (degrees) => [key(0, [`math.cos(query.anim_time * 360) * ${degrees}`, 0, 0])];
  const roles = async (parts) => (await read(model(parts))).boxes.parts.map(({ role }) => role).join(" ");

  test("roles come from names, and sides from places", async () => {
    expect(await roles(BIPED)).toBe("body head arm_l arm_r leg_l leg_r static");
    expect(await roles(BEAST)).toBe("body leg_fl leg_fr leg_bl leg_br");
  });

  test.each([
    ["two", BIPED, { leg0: swing(30), leg1: swing(-30) }, 0.75],
    ["four", BEAST, { leg_a: swing(30), leg_b: swing(-30), leg_c: swing(-30), leg_d: swing(30) }, 0.5],
  ])("%s rigid legs go forward at 4·L·sin θ a cycle", async (_, parts, keys, length) => {
    const [{ rig, clips, guesses }] = (await bake(model(parts, [animation("walk", keys, { loop: "loop" })]))).files;
    const { speed, heading } = measureClip(clips[0], rig).travel;
    expect(rig.legs).toHaveLength(Object.keys(keys).length);
    expect([speed, heading, guesses.facing.value % 180]).toEqual(about([2 * length, 0, 0], 1));
    const head = rig.skeleton.names.indexOf(parts === BIPED ? "leg0" : "leg_a");
    expect(positionOf(worldOf(rig.skeleton.rest, rig.skeleton.parents), head)[0]).toBeGreaterThan(0);
  });

  test("where nothing moves, the role animator makes the clips", async () => {
    const { files, problems } = await bake(model(BIPED, [animation("pose", { head: [key(0, [5, 0, 0])] })]));
    expect(files[0].puppet.legs).toHaveLength(2);
    expect(problems).toMatchObject([{ severity: "notice", message: expect.stringContaining('"pose"') }]);
  });

  test("a model without legs keeps its own clips", async () => {
    const chest = [
      ["base", [-7, 0, -7], [7, 10, 7]],
      ["lid", [-7, 10, -7], [7, 14, 7]],
    ];
    const { files, problems } = await bake(model(chest, [animation("open", { lid: [lift(0, 0), lift(1, 16)] })]));
    const [{ rig, clips, mesh }] = files;
    const { names, parents } = rig.skeleton;
    const last = worldOf(frameOf(clips[0].poses, names.length, clips[0].frames - 1), parents);
    expect([problems, clips.map(({ name }) => name), Boolean(mesh)]).toEqual([[], ["open"], true]);
    expect(positionOf(last, names.indexOf("lid"))).toEqual(about([0, 30 / 16, 0]));
  });

  test("a flier's wings are not taken for legs", async () => {
    const bat = [
      ["body", [-2, 10, -3], [2, 14, 3]],
      ["wingL", [-14, 13, -3], [-2, 14, 3]],
      ["wingR", [2, 13, -3], [14, 14, 3]],
    ];
    const flap = (sign) => [key(0, [0, 0, `${sign} * math.sin(q.life_time * 720) * 40`])];
    const [{ rig, clips }] = (
      await bake(model(bat, [animation("fly", { wingL: flap(1), wingR: flap(-1) }, { loop: "loop" })]))
    ).files;
    expect(rig.legs.map(({ upper }) => rig.skeleton.names[upper]).join()).not.toMatch(/wing/);
    expect(clips).toMatchObject([{ name: "fly", loop: true }]);
  });

  test("a part that the walk scales to nothing is left out", async () => {
    const gone = [key(0, [0, 0, 0], { channel: "scale" })];
    const clips = [
      animation("walk", { leg0: swing(9), left_armor: gone }),
      animation("die", { body: gone, head: swing(9) }),
    ];
    const { boxes, notices } = await read(model(BIPED, clips));
    expect(boxes.parts).toHaveLength(BIPED.length - 1);
    expect(notices).toEqual([expect.stringMatching(/left out.*"left_armor"/), expect.stringMatching(/Scale.*"body"/)]);
  });
});

test.each([
  [JSON.stringify(project()).slice(0, 200), /cut short/],
  ["solid cube", /not JSON/],
  ['{"meta": {} "name": 1}', /line 1.*comma/],
  ["<lz>abc", /compressed.*save it again/],
  [{ parts: [] }, /not a Blockbench project/],
  [project({ version: "6.0" }), /format 6\.0.*Update/],
  [project({ outliner: [group("a", [0, 0, 0], [group("b", [0, 0, 0], ["g-a"])])] }), /"a" is inside itself/],
  [project({ elements: [] }), /no cube or mesh/],
  [project({ elements: [cube("box", [0, "wide", 0], [1, 1, 1])] }), /cube "box", from\[1\]/],
])("bad input %# is refused with its cause", async (content, message) => {
  expect(await bake(content)).toEqual({
    files: [],
    problems: [{ file: FILE, severity: "error", message: expect.stringMatching(message) }],
  });
});

test.skipIf(!CORPUS)("a real project gets its legs, facing, loops and roles", async () => {
  const { bake: baked, clips } = await measureSet("blockbench");
  const [{ rig, guesses }] = baked.files;
  const row = (name) => clips.find(({ clip }) => clip === name);
  expect(rig.legs.map(({ side, foot }) => `${side} ${rig.skeleton.names[foot]}`)).toEqual([
    "left left_feet",
    "right right_feet",
  ]);
  expect(guesses.facing.value).toBeCloseTo(0);
  expect(row("idle")).toMatchObject({ role: "idle", speed_mps: 0 });
  expect(row("walk")).toMatchObject({ role: "walk", loop: true, duration_s: 1.5, speed_mps: expect.closeTo(1.35, 0) });
  expect(row("run")).toMatchObject({ role: "run", speed_mps: expect.closeTo(2.64, 1) });
  expect(row("hammer_attack_1").loop).toBe(false);
});
