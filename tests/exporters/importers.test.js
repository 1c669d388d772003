import { readFileSync } from "node:fs";
import { decode } from "fast-png";
import { beforeAll, expect, test } from "vitest";
import { EXPORTS } from "../../exporters/formats.ts";
import { jsonOfGlb } from "../../loaders/formats/gltf/container.ts";
import { CORPUS } from "../support/characters.js";
import { openFiles } from "../support/rigs/open.js";
import { compressedDemo, PIXELS } from "./compressed-source.js";
import { errorsIn, glbOf, readGlb, reopen } from "./gltf-support.js";

async function exported(character, format) {
  const warnings = [];
  const gltf = { warn: (message) => warnings.push(message) };
  const glb = glbOf(await EXPORTS[format].write({ subject: { character, settings: {} }, gltf }));
  return { glb, warnings, used: (jsonOfGlb(glb).extensionsUsed ?? []).sort() };
}

let compressed;
beforeAll(async () => {
  compressed = await reopen(await compressedDemo());
});

test.each([
  ["godot", ["EXT_texture_webp"], /without KHR_materials_clearcoat, KHR_materials_iridescence, which Godot/],
  ["unity", ["KHR_materials_clearcoat"], /without KHR_materials_iridescence, which glTFast/],
  ["unreal", ["KHR_materials_clearcoat"], /without KHR_materials_iridescence, which Unreal/],
])("a compressed source reaches %s with only %j, and looks the same", async (format, extensions, message) => {
  const { glb, used, warnings } = await exported(compressed, format);
  expect(used).toEqual(extensions);
  expect(warnings).toEqual([expect.stringMatching(message)]);
  expect(await errorsIn(glb)).toEqual([]);
  const root = await readGlb(glb);
  const morphing = root
    .listMeshes()
    .flatMap((mesh) => mesh.listPrimitives().filter((each) => each.listTargets().length));
  expect(new Set(morphing.map((each) => each.listSemantics().includes("TEXCOORD_0")))).toEqual(new Set([true]));
  const [badge] = root
    .listMeshes()
    .find((mesh) => mesh.getName() === "Badge")
    .listPrimitives();
  expect(badge.getAttribute("POSITION").getMax([])).toEqual([expect.closeTo(0.1, 4), expect.closeTo(0.1, 4), 0]);
  expect([...badge.getAttribute("TEXCOORD_0").getArray()]).toEqual([0, 0, 1, 0, 0, 1]);
  const textures = [badge.getMaterial().getOcclusionTexture(), badge.getMaterial().getBaseColorTexture()];
  for (const texture of textures.slice(0, format === "godot" ? 1 : 2)) {
    const { width, data } = decode(texture.getImage());
    expect([width, ...data]).toEqual([PIXELS.width, ...PIXELS.data]);
  }
});

test("the plain GLB keeps its source's images and materials", async () => {
  const { used, warnings } = await exported(compressed, "gltf");
  expect(used).toEqual(expect.arrayContaining(["EXT_texture_avif", "EXT_texture_webp", "KHR_materials_iridescence"]));
  expect(warnings).toEqual([]);
});

test("a texture that cannot be decoded is named", async () => {
  const source = await compressedDemo((document) => {
    const texture = document.getRoot().listTextures().at(-2);
    texture.setImage(texture.getImage().slice(0, 40));
  });
  await expect(exported(await reopen(source), "unity")).rejects.toThrow(/"colour" is a damaged image\/webp/);
});

test.skipIf(!CORPUS).each(["godot", "unity", "unreal"])(
  "a VRM's own extensions stay out of %s, and are named",
  async (format) => {
    const { characters } = await openFiles({
      "avatar.vrm": readFileSync(`${CORPUS}/vrm/cryptovoxels.vrm`),
      "walk.bvh": readFileSync(`${CORPUS}/cmu-bvh/12_01.bvh`),
    });
    const { glb, used, warnings } = await exported(
      characters.find(({ body }) => body.mesh),
      format,
    );
    expect(used.filter((name) => !name.startsWith("KHR_"))).toEqual([]);
    expect(jsonOfGlb(glb).extras?.unread).toBeUndefined();
    expect(warnings).toEqual([expect.stringMatching(/without VRM, which Gaitbench does not read/)]);
  },
);
