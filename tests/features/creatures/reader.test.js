import { NodeIO } from "@gltf-transform/core";
import { encode } from "fast-png";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { readPng } from "../../../features/creatures/boxes/images.ts";
import { isCreatureTable } from "../../../features/creatures/formats.ts";
import { findingsOf } from "../../../findings/character-findings.ts";
import { bakeTable, biped, flier, part, quadruped, sheet, subjectOf, table } from "./tables.js";

const changed = (change, content = biped()) => {
  change(content);
  return content;
};
const cube = (more) =>
  table([
    { name: "a", parent: "", pivot: [0, 0, 0], boxes: [{ origin: [0, 0, 0], size: [6, 5, 4], uv: [2, 3], ...more }] },
  ]);
const creatureOf = async (...args) => (await bakeTable(...args)).files[0].creature;

describe("boxes", () => {
  const rects = async (more) =>
    Object.fromEntries((await creatureOf(cube(more))).faces.map(({ side, rect }) => [side, rect]));
  const UNFOLDED = {
    top: [6, 3, 6, 4],
    bottom: [12, 3, 6, 4],
    right: [2, 7, 4, 5],
    front: [6, 7, 6, 5],
    left: [12, 7, 4, 5],
    back: [16, 7, 6, 5],
  };

  test("unfold as the format says, whatever their inflation, and a mirror swaps the X faces", async () => {
    expect(await rects({})).toEqual(UNFOLDED);
    expect(await rects({ inflate: 0.5 })).toEqual(UNFOLDED);
    expect(await rects({ mirror: true })).toEqual({ ...UNFOLDED, left: UNFOLDED.right, right: UNFOLDED.left });
  });

  test("inflate on every side, face outwards, and sample the nearest texel", async () => {
    const { files } = await bakeTable({ ...cube({ inflate: 0.5 }), alpha_scissor: true });
    const [primitive] = (await new NodeIO().readBinary(files[0].mesh.glb)).getRoot().listMeshes()[0].listPrimitives();
    const [positions, normals] = ["POSITION", "NORMAL"].map((name) => primitive.getAttribute(name));
    expect([positions.getMin([]), positions.getMax([])]).toEqual([
      [-0.5, -0.5, -0.5],
      [6.5, 5.5, 4.5],
    ]);
    for (let i = 0; i < 24; i++) {
      const out = positions.getElement(i, []).map((at, axis) => (at - 2) * normals.getElement(i, [])[axis]);
      expect(out[0] + out[1] + out[2]).toBeGreaterThan(0);
    }
    const material = primitive.getMaterial();
    expect([material.getAlphaMode(), material.getDoubleSided()]).toEqual(["MASK", true]);
    expect(material.getBaseColorTextureInfo().getMagFilter()).toBe(9728);
  });

  test("a 36-texel model at scale 4 is 9 m tall, with its parts in any order and comments among them", async () => {
    const giant = changed(({ parts }) => parts.reverse(), biped(16, { texel_scale: 4 }));
    const { files } = await bakeTable(`\uFEFF// ours\n${JSON.stringify(giant).replace("]}]}", "]}, // last\n]}")}`);
    expect(files[0].rig.height).toBeCloseTo(9, 5);
    expect(files[0].rig.legLength).toBeCloseTo(4, 5);
  });
});

describe("the texture", () => {
  const inner = "assets/test/textures/entity/mob.png";
  const places = {
    "mob.png": sheet({ red: 1 }),
    "skins/mob.png": sheet({ red: 2 }),
    [`packs/a/${inner}`]: sheet({ red: 3 }),
    "packs/b.zip": zipSync({ [inner]: sheet({ red: 4 }) }),
    "packs/c.zip": zipSync({ [`c/${inner}`]: sheet({ red: 5 }) }),
    "elsewhere/mob.png": sheet({ red: 6 }),
  };
  const packs = ["packs/none", "packs/a", "packs/b.zip", "packs/c.zip"];
  const mob = biped(12, { pack_texture: "entity/mob", placeholder: "humanoid", placeholder_tint: "#4080c0" });

  test.each(["beside", "skins", "pack", "pack", "pack"].map((step, i) => [step, i]))(
    "is the first hit: %s",
    async (step, i) => {
      const [found] = (await creatureOf(mob, Object.fromEntries(Object.entries(places).slice(i)), { packs })).sheets;
      expect(found.step).toBe(step);
      expect(found.packPng ?? found.png).toEqual(sheet({ red: i + 1 }));
      expect(Buffer.from(found.png).equals(sheet({ red: i + 1 }))).toBe(step !== "pack");
    },
  );

  test("falls back on the placeholder and then the checker, and says where it looked", async () => {
    const { files, problems } = await bakeTable(mob, { "elsewhere/mob.png": sheet() }, { packs });
    expect(files[0].creature.sheets[0]).toMatchObject({ step: "placeholder", pixels: [64, 32] });
    expect(problems).toMatchObject([{ severity: "notice", message: expect.stringContaining(inner) }]);
    expect((await creatureOf(biped(), {})).sheets[0].step).toBe("checker");
  });

  test("passes over a damaged PNG or zip, and minds no letter case", async () => {
    const files = { "mob.png": sheet().subarray(0, 60), "a.zip": new Uint8Array(9), "b.zip": places["packs/b.zip"] };
    const bake = await bakeTable(mob, files, { packs: ["a.zip", "b.zip"] });
    expect(bake.files[0].creature.sheets[0].path).toBe(`b.zip/${inner}`);
    expect(bake.problems.map(({ message }) => message).join()).toMatch(/mob\.png is not a PNG.*a\.zip is not a zip/);
    expect((await creatureOf(mob, { "Mob.PNG": sheet() })).sheets[0].step).toBe("beside");
  });

  test("is never taken from outside a pack", async () => {
    const climbing = { ...mob, pack_texture: "../../../../secret" };
    const files = new Proxy({}, { get: (_, path) => (path.includes("secret") ? sheet() : null) });
    expect((await creatureOf(climbing, files, { packs: ["a"] })).sheets[0].step).toBe("placeholder");
  });

  test.each([
    [
      "a palette",
      {
        channels: 1,
        data: Uint8Array.of(0, 1),
        palette: [
          [9, 9, 9, 0],
          [9, 9, 9, 255],
        ],
      },
      [0, 255],
    ],
    ["grey and alpha", { channels: 2, data: Uint8Array.of(9, 0, 9, 255) }, [0, 255]],
    ["16 bits", { depth: 16, data: Uint16Array.of(1, 1, 1, 0, 1, 1, 1, 65535) }, [0, 255]],
    ["no alpha", { channels: 3, data: new Uint8Array(6) }, [255, 255]],
  ])("has its alpha read from a PNG with %s", (_, image, alpha) => {
    expect([...readPng(encode({ width: 2, height: 1, ...image })).alpha]).toEqual(alpha);
  });
});

test.each([
  [(mob) => (mob.parts[1].parent = "bdy"), /Part "head" has the parent "bdy", which is missing.*"body"/],
  [(mob) => (mob.parts[0].parent = "head"), /Part "body" is its own ancestor, in the cycle "body" → "head" → "body"/],
  [(mob) => (mob.parts[1].parent = "head"), /Part "head" is its own ancestor/],
  [(mob) => (mob.parts[3].name = "arm_r"), /"arm_r" is a duplicate/],
  [(mob) => (mob.parts[1].boxes[0].size[1] = -8), /line \d+: in part "head", boxes\[0\]\.size is \[8,-8,8\].*negative/],
  [(mob) => (mob.parts[1].boxes[0].inflate = -5), /"head".*inflate.*negative/],
  [(mob) => (mob.parts[1].pivot = [0, 12]), /in part "head", pivot must be \[x, y, z\]/],
  [(mob) => delete mob.parts[1].boxes[0].uv, /in part "head", boxes\[0\]\.uv is missing/],
  [(mob) => (mob.texel_scale = 0), /texel_scale must be above 0/],
  [(mob) => (mob.parts = []), /None of its parts has a box/],
  [(mob) => Object.assign(mob, { format: 2, parts: {} }), /It is format 2.*Update Gaitbench/],
])("a bad table names its part and the cause: %#", async (change, message) => {
  const { files, problems } = await bakeTable(changed(change));
  expect(files).toEqual([]);
  expect(problems).toEqual([{ file: "mob.json", severity: "error", message: expect.stringMatching(message) }]);
});

test("a key that is nearly one of ours is pointed out, and a game's own is not", async () => {
  const mob = changed(({ parts }) => Object.assign(parts[2], { rotDeg: [82, 0, 0], hitbox: 1 }));
  expect((await bakeTable(mob)).problems).toMatchObject([{ message: expect.stringMatching(/"rotDeg".*"rot_deg"/) }]);
});

test("a table is told from other JSON by its keys, even when it is cut short", () => {
  const is = (text) => isCreatureTable(new TextEncoder().encode(text));
  expect([JSON.stringify(biped()), JSON.stringify(biped()).slice(0, 120)].map(is)).toEqual([true, true]);
  const others = ['{"format":1,"parts":[{"name":"wheel"}]}', '{"texture_size":[16,16],"elements":[]}', "[1,", ""];
  expect(others.filter(is)).toEqual([]);
});

describe("findings", () => {
  const warnings = async (content, png = sheet()) =>
    findingsOf(await subjectOf(content, {}, { "mob.png": png }), { version: 1 }).filter(
      ({ severity }) => severity !== "info",
    );
  const blank = (left, top, width, height) =>
    sheet({ alphaAt: (x, y) => (x >= left && x < left + width && y >= top && y < top + height ? 0 : 255) });

  test.each([
    ["a biped", biped()],
    ["a quadruped", quadruped()],
    ["a flier", flier()],
    ["a zombie", changed(({ parts }) => (parts[2].rot_deg = [82, 0, 0]))],
    ["a slime", table([part("body", "", [0, 0, 0], "body", [-5, 0, -5], [10, 10, 10])])],
  ])("are quiet on %s", async (_, content) => expect(await warnings(content)).toEqual([]));

  test("allow holes under alpha_scissor", async () => {
    expect(await warnings(biped(12, { alpha_scissor: true }), blank(8, 8, 4, 4))).toEqual([]);
  });

  test.each([
    ["empty-face", biped(), blank(8, 8, 8, 8), /front of "head" at \(8, 8\)/],
    ["holes-without-scissor", biped(), blank(8, 8, 4, 4), /front of "head" is 75% opaque/],
    ["texture-size", biped(), sheet({ height: 64 }), /64×32, and mob.png is 64×64/],
    [
      "face-off-canvas",
      changed(({ parts }) => (parts[3].boxes[0].uv = [32, 48])),
      sheet(),
      /6 faces of "arm_l".*mirror/,
    ],
    [
      "unknown-role",
      changed(({ parts }) => (parts[2].role = "arm-r")),
      sheet(),
      /"arm_r" has the role "arm-r".*is "arm_r"/,
    ],
    [
      "feet-off-floor",
      changed(({ parts }) => (parts[0].pivot[1] = 9), quadruped()),
      sheet(),
      /3 texels \(19 cm\) above/,
    ],
    ["feet-off-floor", changed(({ parts }) => (parts[0].pivot[1] = 4), quadruped()), sheet(), /2 texels.*under/],
    ["limb-backwards", changed(({ parts }) => (parts[2].rot_deg = [-82, 0, 0])), sheet(), /"arm_r" points 82° behind/],
  ])("give %s, and nothing else", async (id, content, png, words) => {
    const found = await warnings(content, png);
    expect(found.map((each) => [each.id, each.file])).toEqual([[id, "mob.json"]]);
    expect(`${found[0].message} ${found[0].fix}`).toMatch(words);
    expect(found[0].evidence().kind).toBe("bars");
  });
});
