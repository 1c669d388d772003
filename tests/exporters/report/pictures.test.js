import { NodeIO } from "@gltf-transform/core";
import { decode, encode } from "fast-png";
import { expect, it } from "vitest";
import { createPose, placePose, rootsOf } from "../../../animation/pose.ts";
import { painterOf } from "../../../exporters/pictures/painter.ts";
import { pixelOf } from "../../../exporters/pictures/shot.ts";
import { surfacesOf } from "../../../exporters/pictures/surfaces.ts";
import { glb } from "../../support/rigs/files.js";
import { walk } from "../../support/rigs/moves.js";
import { openCharacter, within } from "../../support/rigs/open.js";

const VIEW = { heading: 0, left: -1, bottom: -0.2, metresPerPixel: 0.02, width: 150, height: 110 };

/** Its drawn pixels, in CSS pixels, with the character at rest so many metres ahead in each exposure. */
async function drawn(bytes, aheads, view = VIEW) {
  const { character, rig } = await openCharacter({ "hero.glb": bytes });
  const poses = aheads.map((ahead) => {
    const pose = createPose(rig.skeleton);
    placePose(pose, rootsOf(rig.skeleton.parents), 0, 0, ahead, 0);
    return pose;
  });
  const paint = await painterOf(await surfacesOf(character.body, {}), rig.skeleton.parents);
  const { data, width } = decode(Buffer.from(paint({ poses, view }).replace("data:image/png;base64,", ""), "base64"));
  const pixels = [];
  for (let i = 0; i < data.length; i += 4)
    if (data[i + 3] > 0)
      pixels.push({
        x: (((i / 4) % width) * view.width) / width,
        y: (Math.floor(i / 4 / width) * view.width) / width,
        rgba: [...data.slice(i, i + 4)],
      });
  return { pixels, rig };
}

const middle = (pixels) => pixels.reduce((sum, { x }) => sum + x, 0) / pixels.length;

it.each(["skin", "rigid", null])("draws a %s mesh standing on the floor, where its pose puts it", async (mesh) => {
  const { pixels, rig } = await drawn(glb({ mesh, takes: { Walk: walk() } }), [1]);
  const [[x, floor], [, crown]] = [0, rig.height].map((y) => pixelOf(VIEW, [0, y, 1]));
  const ys = pixels.map(({ y }) => y);
  expect([Math.min(...ys), Math.max(...ys), middle(pixels)]).toEqual([
    within(crown, 6),
    within(floor, 2),
    within(x, 4),
  ]);
});

it("draws earlier poses as ghosts", async () => {
  const { pixels } = await drawn(glb({ takes: { Walk: walk() } }), [0, 1]);
  const opacity = (list) => Math.max(...list.map(({ rgba }) => rgba[3]));
  expect([opacity(pixels.filter(({ x }) => x < 75)), opacity(pixels.filter(({ x }) => x > 75))]).toEqual([
    within(77, 2),
    255,
  ]);
});

it("shows the character's left on the right when it faces the reader", async () => {
  const { pixels } = await drawn(glb({ takes: { Walk: walk() } }), [0], { ...VIEW, heading: Math.PI / 2, left: -1.5 });
  expect(middle(pixels.filter(({ rgba: [r, , b] }) => b > r + 60))).toBeGreaterThan(80);
  expect(middle(pixels.filter(({ rgba: [r, , b] }) => r > b + 60))).toBeLessThan(70);
});

async function textured(image) {
  const io = new NodeIO();
  const document = await io.readBinary(await glb({ mesh: "skin", takes: { Walk: walk() } }));
  const material = document
    .createMaterial()
    .setBaseColorTexture(document.createTexture().setImage(image).setMimeType("image/png"));
  for (const primitive of document
    .getRoot()
    .listMeshes()
    .flatMap((mesh) => mesh.listPrimitives())) {
    const uvs = new Float32Array(2 * primitive.getAttribute("POSITION").getCount()).map((_, i) => (i % 2 ? 0.5 : 0.75));
    const accessor = document
      .createAccessor()
      .setType("VEC2")
      .setArray(uvs)
      .setBuffer(document.getRoot().listBuffers()[0]);
    primitive.setMaterial(material).setAttribute("TEXCOORD_0", accessor);
  }
  return io.writeBinary(document);
}

it("colours a mesh from its texture, and draws it plain where that is damaged", async () => {
  const png = encode({ width: 2, height: 1, data: Uint8Array.of(255, 0, 0, 255, 0, 255, 0, 255) });
  const colours = async (image) =>
    new Set((await drawn(textured(image), [0])).pixels.map(({ rgba }) => rgba.slice(0, 3).map(Math.sign).join()));
  expect(await colours(png)).toEqual(new Set(["0,1,0"]));
  expect(await colours(png.slice(0, 40))).toEqual(new Set(["1,1,1"]));
});
