import { truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openProject } from "../../cli/baking/open-project.ts";
import { locate } from "../../cli/files/locate.ts";
import { tgaToPng } from "../../loaders/scene/tga.ts";
import { range } from "../../math/numbers.ts";
import { tempFolder } from "../support/temp.js";
import { bvh } from "./build-bvh.js";
import { asciiFbx, binaryFbx, withCurve } from "./build-fbx.js";
import { glb } from "./build-gltf.js";
import { refusalOf } from "./read.js";

const hierarchy = (joints) => bvh().replace("JOINT", `${joints} JOINT`);
const chain = (count) => range(count).map((i) => ({ name: `${i}`, children: i + 1 < count ? [i + 1] : [] }));
const nested = (depth) => (depth > 0 ? ["A", [], nested(depth - 1)] : ["A", []]);

function fbxBomb() {
  const bytes = binaryFbx({}, [["A", [Float64Array.of(1)]]]);
  bytes.writeInt32LE(2 ** 30, bytes.indexOf("Ad") + 2);
  return bytes;
}

const NODES = /5,001 bones and nodes, over the limit of 5,000\. Export/;
const DEPTH = /201 levels of nesting, over the limit of 200/;
const FRAMES = /frames in one clip, over the limit of 500,000\. Export/;
const UNPACKED = /unpacks to [\d,]+ MB, over the limit of 1,024 MB\. Export/;
const meshopt = { EXT_meshopt_compression: { count: 2 ** 30, byteStride: 16 } };

// Each file is tiny and only claims to be huge, so a refusal shows that its claim was checked before it was acted on.
test.each([
  ["BVH bones", () => hierarchy("JOINT a { } ".repeat(5001)), NODES],
  ["glTF nodes", () => glb({ nodes: range(5001).map(() => ({})) }), NODES],
  ["FBX bones", () => asciiFbx({ models: range(5001).map((i) => ({ name: `${i}` })) }), NODES],
  ["BVH nesting", () => hierarchy("JOINT a { ".repeat(100_000)), DEPTH],
  ["glTF nesting", () => glb({ nodes: chain(4000) }), DEPTH],
  ["ASCII FBX nesting", () => `; FBX\n${"A: {".repeat(100_000)}`, DEPTH],
  ["binary FBX nesting", () => binaryFbx({}, [nested(300)]), DEPTH],
  ["BVH frames", () => bvh({ frames: 4e9 }), FRAMES],
  ["glTF frames", () => glb({ times: [0, 1e9] }), FRAMES],
  ["an endless glTF take", () => glb({ times: [0, Infinity] }), FRAMES],
  ["FBX frames", () => binaryFbx(withCurve({ times: [0, 1e6] })), FRAMES],
  ["frames × bones", () => glb({ nodes: chain(150), times: [0, 1e4] }), /frames × bones, over the limit of 40,000,000/],
  ["a glTF accessor", () => glb({ accessors: [{ count: 1e9, type: "VEC3", componentType: 5126 }] }), UNPACKED],
  ["a meshopt buffer", () => glb({ bufferViews: [{ buffer: 0, byteLength: 4, extensions: meshopt }] }), UNPACKED],
  ["an FBX array", fbxBomb, UNPACKED],
])("%s over the limit", async (_, build, message) => {
  expect(await refusalOf(build())).toMatch(message);
});

test("a file over the size limit", async () => {
  const folder = tempFolder({ "huge.glb": glb() });
  // Sparse, so that it takes no room.
  truncateSync(join(folder, "huge.glb"), 501 * 2 ** 20);
  expect((await openProject(locate(folder))).bake.problems).toMatchObject([
    { file: "huge.glb", message: expect.stringMatching(/is 501 MB, over the limit of 500 MB\. Export/) },
  ]);
});

test("a TGA that claims 17 GB of pixels is no texture", () => {
  expect(tgaToPng(Uint8Array.of(0, 0, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255, 255, 255, 255, 24, 0, 0, 0))).toBeNull();
});
