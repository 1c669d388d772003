import { NodeIO } from "@gltf-transform/core";
import { describe, expect, test } from "vitest";
import { bakeFile } from "../../loaders/bake/bake-file.ts";
import { sampleTakes } from "../../loaders/bake/sample.ts";
import { range, sum } from "../../math/numbers.ts";
import { CORPUS, corpusBytes } from "../corpus/corpus.js";
import { glb as walkerGlb } from "../support/rigs/files.js";
import { glb, gltf, gltfParts, imagesOf, PNG, textured } from "./build-gltf.js";
import { about, bytesOf, localAt, read, refusalOf } from "./read.js";

const xAt = async (options, time) => localAt(await read(glb(options)), "bone", time)[0];
const rotationAt = async (values, time) =>
  localAt(await read(glb({ path: "rotation", values })), "bone", time).slice(3, 7);
const aboutY = (degrees) => [0, Math.sin((degrees * Math.PI) / 360), 0, Math.cos((degrees * Math.PI) / 360)];

test.each([
  ["GLB", glb(), {}],
  ["a data URI", gltf(), {}],
  ["a BOM", `\uFEFF${gltf()}`, {}],
  ["a sidecar", gltf({ uri: "my%20data.bin" }), { "my data.bin": gltfParts().data }],
])("nodes come parents first, from %s", async (_, content, files) => {
  const scene = await read(content, files);
  expect(scene.nodes).toMatchObject([
    { name: "root", parent: -1 },
    { name: "bone", parent: 0 },
  ]);
  expect(scene).toMatchObject({ metresPerUnit: 1, up: "y", takes: [{ name: "move", start: 0, end: 1 }] });
  expect(localAt(scene, "bone", 0.25)[0]).toBe(1);
});

test("a node given by its matrix", async () => {
  const matrix = [0, 0, -2, 0, 0, 2, 0, 0, 2, 0, 0, 0, 5, 6, 7, 1];
  expect((await read(glb({ nodes: [{ matrix }] }))).nodes[0].local).toEqual(about([5, 6, 7, ...aboutY(90), 2, 2, 2]));
});

describe("keys", () => {
  test("step keys hold until the next, also where its time is rounded up to 32 bits", async () => {
    const options = { interpolation: "STEP", times: [0, 0.1] };
    expect([await xAt(options, 0.09), await xAt(options, 0.1)]).toEqual([0, 4]);
  });

  test("cubic keys follow their tangents", async () => {
    // x = t³ from 0 to 2, as in-tangent, value and out-tangent. The outer tangents are unused.
    const values = [99, 0, 0, 12, 8, 99].flatMap((x) => [x, 0, 0]);
    expect(await xAt({ interpolation: "CUBICSPLINE", times: [0, 2], values }, 1.5)).toBeCloseTo(1.5 ** 3, 5);
  });

  test.each([1, -1])("rotations turn evenly by the short way (sign %i)", async (sign) => {
    const values = [...aboutY(0), ...aboutY(120).map((value) => sign * value)];
    expect(await rotationAt(values, 0.25)).toEqual(about(aboutY(30), 5));
  });

  test("quantized rotations", async () => {
    const values = Int16Array.from([...aboutY(0), ...aboutY(-90)], (value) => Math.round(value * 32767));
    expect(await rotationAt(values, 0.5)).toEqual(about(aboutY(-45)));
  });

  const floats = (...values) => Buffer.from(Float32Array.from(values).buffer);
  const SPARSE = {
    count: 1,
    indices: { bufferView: 1, componentType: 5121 },
    values: { bufferView: 1, byteOffset: 4 },
  };

  test.each([
    ["strided", floats(0, 0, 0, 9, 4, 0, 0, 9), { byteStride: 16 }, {}],
    ["off their alignment", Buffer.concat([Buffer.of(9), floats(0, 0, 0, 4, 0, 0)]), {}, { byteOffset: 1 }],
    ["sparse", Buffer.concat([Buffer.of(1, 0, 0, 0), floats(4, 0, 0)]), {}, { bufferView: undefined, sparse: SPARSE }],
  ])("keys that are %s", async (_, bytes, view, accessor) => {
    const { json } = gltfParts();
    const data = Buffer.concat([floats(0, 1), bytes]);
    json.buffers[0] = { uri: "keys.bin", byteLength: data.length };
    Object.assign(json.bufferViews[1], { byteLength: bytes.length }, view);
    Object.assign(json.accessors[1], accessor);
    expect(localAt(await read(JSON.stringify(json), { "keys.bin": data }), "bone", 0.5)[0]).toBe(2);
  });

  test("a take can be sampled in any order", async () => {
    const scene = await read(glb({ times: range(9), values: range(9).flatMap((i) => [i * i, 0, 0]) }));
    expect([7, 8, 2, 3, 6, 0].map((time) => localAt(scene, "bone", time)[0])).toEqual([49, 64, 4, 9, 36, 0]);
  });

  test("the frame rate is that of the keys' grid, with some dropped and a late start", async () => {
    const frames = range(25).filter((frame) => frame % 5 !== 2);
    const scene = await read(glb({ times: frames.map((i) => 2 + i / 24), values: frames.flatMap((i) => [i, 0, 0]) }));
    expect(scene.takes).toMatchObject([{ start: 2, end: 3, fps: 24 }]);
  });

  test("an animation in which nothing moves is no take", async () => {
    expect((await read(glb({ values: [1, 2, 3, 1, 2, 3] }))).takes).toEqual([]);
  });

  test("keys that share one time still give a frame rate", async () => {
    expect(sampleTakes(await read(glb({ times: [1, 1] })))).toMatchObject([{ fps: 30, frames: 2 }]);
  });

  test.each([Number.NaN, 1e30])("a key of %d is reported with its bone and clip", async (value) => {
    const { problems } = await bakeFile("a.glb", bytesOf(glb({ values: [0, 0, 0, value, 0, 0] })), async () => null);
    expect(problems).toMatchObject([
      { file: "a.glb", severity: "error", message: expect.stringMatching(/NaN.*"bone" in "move".*export again/) },
    ]);
  });
});

test.each([
  ["VRM", [{ bone: "hips", node: 0 }]],
  ["VRMC_vrm", { hips: { node: 0 } }],
  ["VRMC_vrm_animation", { hips: { node: 0 } }],
])("the humanoid map of %s", async (name, humanBones) => {
  const extensions = { [name]: { humanoid: { humanBones } } };
  const { nodes } = await read(glb({ extensions, extensionsUsed: [name], extensionsRequired: [name] }));
  expect(nodes.map((node) => node.humanoid)).toEqual([undefined, "hips"]);
});

test.each(["腰 ボーン", "Таз", "🦴"])("the name %s", async (name) => {
  expect((await read(glb({ name }))).nodes[1].name).toBe(name);
});

describe("textures", () => {
  test.each([
    [`data:image/png;base64,${Buffer.from(PNG).toString("base64")}`, {}],
    ["skin.png", { "skin.png": PNG }],
  ])("bytes pass through (%#)", async (uri, files) => {
    const scene = await read(glb(textured(uri)), files);
    expect([imagesOf(scene).map(bytesOf), scene.notices]).toEqual([[PNG], []]);
  });

  test.each([
    [{}, /"notes.png" is not in the project/],
    [{ "notes.png": "Private notes, which no report should carry." }, /"notes.png" is not PNG/],
  ])("one that is missing or is no image is left out, with a notice (%#)", async (files, notice) => {
    const scene = await read(glb(textured("notes.png")), files);
    expect([imagesOf(scene), scene.notices]).toEqual([[], [expect.stringMatching(notice)]]);
  });
});

test.each([
  [gltf({ asset: { version: "1.0" } }), /glTF version 1\.0.*glTF 2\.0/],
  ['{"error": "Not found"}', /no "asset" section/],
  [gltf().slice(0, -20), /cut short/],
  [gltf({ uri: "gone.bin" }), /"gone\.bin" is missing/],
  [gltf({ uri: "short.bin" }), /"short\.bin" has 3 of 32 bytes/],
  [glb({ times: [1, 0] }), /do not match their times/],
  [glb({ times: [0, 1, 2] }), /do not match their times/],
  [glb({ nodes: [{ children: [1] }, { children: [0] }] }), /their own ancestors/],
  [glb({ nodes: [{ children: [7] }] }), /a bone that is not there/],
  [glb({ extensionsUsed: ["ACME_x"], extensionsRequired: ["ACME_x"] }), /needs the glTF extension ACME_x/],
])("refusal %#", async (content, message) => {
  expect(await refusalOf(content, { "short.bin": "abc" })).toMatch(message);
});

describe.skipIf(!CORPUS)("compressed files", () => {
  test("a Draco mesh fills the same box as its plain twin", async () => {
    const boxOf = async (path) => {
      const [{ mesh }] = (await read(corpusBytes(path))).model.parts;
      const positions = mesh.listPrimitives()[0].getAttribute("POSITION");
      return [...positions.getMin([]), ...positions.getMax([])];
    };
    expect(await boxOf("khronos/CesiumMan.draco.glb")).toEqual(about(await boxOf("khronos/CesiumMan.glb"), 2));
  });

  test("a meshopt mesh has unit normals, and weights that add up to one", async () => {
    const bytes = corpusBytes("viverse-mannequin/mannequin.glb");
    expect(Buffer.from(bytes).includes("EXT_meshopt_compression")).toBe(true);
    const [primitive] = (await read(bytes)).model.parts[0].mesh.listPrimitives();
    const [normals, weights] = ["NORMAL", "WEIGHTS_0"].map((name) => primitive.getAttribute(name));
    expect(normals.getCount()).toBeGreaterThan(100);
    for (const i of range(normals.getCount()))
      expect([Math.hypot(...normals.getElement(i, [])), sum(weights.getElement(i, []))]).toEqual(about([1, 1], 1));
  });
});

test.each([Number.NaN, 1e30])("a vertex at %d is named, and does not change the model's height", async (value) => {
  const bytes = await walkerGlb({ mesh: "skin" });
  const document = await new NodeIO().readBinary(bytes.slice());
  document.getRoot().listMeshes()[0].listPrimitives()[0].getAttribute("POSITION").getArray()[1] = value;
  const both = [bytes, await new NodeIO().writeBinary(document)];
  const [sound, spoilt] = await Promise.all(both.map((each) => bakeFile("a.glb", each, async () => null)));
  expect(spoilt.files[0].rig.height).toBeCloseTo(sound.files[0].rig.height);
  expect(spoilt.problems).toMatchObject([{ message: expect.stringMatching(/vertices are not numbers/) }]);
});
