import { describe, expect, test } from "vitest";
import { asciiFbx, binaryFbx } from "./build-fbx.js";
import { MOVED, version6Tree } from "./build-fbx-6.js";
import { imagesOf, PNG } from "./build-gltf.js";
import { bytesOf, localAt, read, refusalOf } from "./read.js";

describe.each([
  ["ASCII", (how = ["L"]) => asciiFbx({}, version6Tree(how))],
  ["binary", (how = ["L"]) => binaryFbx({ version: 6100 }, version6Tree(how))],
])("%s", (_, write) => {
  test("its nodes, take and settings", async () => {
    const scene = await read(write());
    expect(scene).toMatchObject({
      nodes: [{ name: "bone" }, { name: "body" }],
      takes: [{ name: "walk", start: 0, end: 0.5, fps: 24 }],
      metresPerUnit: 1,
      up: "z",
    });
    expect(localAt(scene, "bone", 0.5).slice(0, 3)).toEqual([2, 7, 5]);
  });

  test("its mesh, skin, blend shape and texture", async () => {
    const scene = await read(write(), { "skin.png": PNG });
    const [{ mesh, skin }] = scene.model.parts;
    const [target] = mesh.listPrimitives()[0].listTargets();
    expect([scene.notices, skin.joints, skin.inverseBind[0].elements]).toEqual([[], [0], MOVED]);
    expect([target.getName(), mesh.getWeights()]).toEqual(["smile", [0.5]]);
    expect(target.getAttribute("POSITION").getElement(2, [])).toEqual([0, 0, 3]);
    expect(imagesOf(scene).map(bytesOf)).toEqual([PNG]);
  });

  test.each([
    [["C", "s"], 0.5, 0],
    [["C", "n"], 0.5, 4],
    [["U", "s", 0, 12, "n"], 0.5, 0.5],
    [["U", "s", 0, 0, "a", 0.9, 0.1], 0.8, 2],
  ])("keys %j", async (how, time, expected) => {
    expect(localAt(await read(write(how)), "bone", time)[0]).toBeCloseTo(expected, 4);
  });

  test("an unknown kind of key is refused by name", async () => {
    expect(await refusalOf(write(["U", "z"]))).toMatch(/kind of key \("z"\)/);
  });
});
