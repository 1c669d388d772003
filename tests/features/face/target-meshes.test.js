import { Document } from "@gltf-transform/core";
import { Matrix4, SphereGeometry, Vector3 } from "three";
import { expect, test } from "vitest";
import { applyFace } from "../../../features/face/model/apply-face.ts";
import { addTargetMeshes } from "../../../features/face/model/target-meshes.ts";
import { range } from "../../../math/numbers.ts";
import { about } from "../../loaders/read.js";

const { position } = new SphereGeometry(0.1, 8, 8, 0, 5, 0.3, 2.5).translate(0, 1.6, 0).attributes;
const HEAD = range(position.count).map((i) => new Vector3().fromBufferAttribute(position, i));
const LIFT = new Vector3(0, 0.01, 0.004);
const SMILE = HEAD.map((point, i) => (i < 10 ? point.clone().add(LIFT) : point));
const OFFSETS = HEAD.flatMap((_, i) => (i < 10 ? LIFT.toArray() : [0, 0, 0]));
const moved = (points, matrix) => points.map((point) => point.clone().applyMatrix4(matrix));

/** A document with a mesh for each list of points, by name. */
function documentOf(meshes) {
  const document = new Document();
  const buffer = document.createBuffer();
  for (const [name, points] of Object.entries(meshes)) {
    const array = Float32Array.from(points.flatMap((point) => point.toArray()));
    const accessor = document.createAccessor().setType("VEC3").setArray(array).setBuffer(buffer);
    const primitive = document.createPrimitive().setAttribute("POSITION", accessor);
    document.createNode(name).setMesh(document.createMesh().addPrimitive(primitive));
  }
  return document;
}

/** `targets` has each one's offsets, by `mesh/target`. */
function add(meshes, files) {
  const body = documentOf(meshes);
  const problems = addTargetMeshes(
    body,
    Object.entries(files).map(([file, own]) => ({ file, document: documentOf(own) })),
  );
  const targets = {};
  for (const node of body.getRoot().listNodes())
    for (const target of node.getMesh().listPrimitives()[0].listTargets())
      targets[`${node.getName()}/${target.getName()}`] = [...target.getAttribute("POSITION").getArray()];
  return { body, problems, targets };
}

test.each([
  ["as the base is", new Matrix4()],
  ["in centimetres with Z up", new Matrix4().makeRotationX(Math.PI / 2).scale(new Vector3(100, 100, 100))],
  ["a little to one side", new Matrix4().makeTranslation(0.03, 0, 0)],
  [
    "anywhere, at any size",
    new Matrix4()
      .makeRotationY(0.7)
      .scale(new Vector3(3.3, 3.3, 3.3))
      .setPosition(5, -2, 1),
  ],
])("a copy saved %s gives the artist's differences", (_, matrix) => {
  const { problems, targets } = add({ Head: HEAD }, { "face/smile.obj": { copy: moved(SMILE, matrix) } });
  expect([problems, targets]).toEqual([[], { "Head/smile": about(OFFSETS, 5) }]);
});

test("a loose part that moves as a whole keeps its move", () => {
  const { targets } = add({ Brow: HEAD }, { "up.obj": { copy: moved(HEAD, new Matrix4().makeTranslation(LIFT)) } });
  expect(targets).toEqual({
    "Brow/up": about(
      HEAD.flatMap(() => LIFT.toArray()),
      5,
    ),
  });
});

test("vertices that the base's exporter split move together", () => {
  const twice = HEAD.flatMap((point) => [point, point]);
  const { targets } = add({ Head: twice }, { "smile.obj": { copy: SMILE } });
  expect(targets["Head/smile"].slice(57, 63)).toEqual(about([...LIFT, 0, 0, 0], 5));
});

test("of twin meshes, the one in the copy's place takes it", () => {
  const aside = new Matrix4().makeTranslation(0.3, 0, 0);
  const { targets } = add({ A: HEAD, B: moved(HEAD, aside) }, { "wink.obj": { copy: moved(SMILE, aside) } });
  expect(Object.keys(targets)).toEqual(["B/wink"]);
});

test("a file of many meshes names its targets after them, unless they are the character's own", () => {
  const body = HEAD.slice(20);
  const files = { "all.fbx": { grin: SMILE, neutral: HEAD }, "joy.glb": { Head: SMILE, Body: body } };
  const { problems, targets } = add({ Head: HEAD, Body: body }, files);
  expect([problems, Object.keys(targets)]).toEqual([[], ["Head/grin", "Head/joy"]]);
});

test("what cannot be a target is named with its cause, and the rest load", () => {
  const { problems, targets } = add(
    { Head: HEAD },
    {
      "short.obj": { copy: SMILE.slice(1) },
      "shuffled.obj": { copy: SMILE.map((_, i) => SMILE[(i * 31) % SMILE.length]) },
      "same.obj": { copy: HEAD },
      "neutral.obj": { copy: HEAD },
      "empty.glb": {},
      "smile.obj": { copy: SMILE },
    },
  );
  expect(Object.keys(targets)).toEqual(["Head/smile"]);
  expect(problems.map(({ file, message }) => `${file}: ${message}`)).toEqual(
    [/^short.* 80 vertices.*"Head", has 81/, /^shuffled.*vertex order/, /^same.*same shape/, /^empty.*no mesh/].map(
      (pattern) => expect.stringMatching(pattern),
    ),
  );
});

test("a target takes the place of its namesake, and the face sets only the chosen weights", () => {
  const copy = { copy: SMILE };
  const { body } = add({ Head: HEAD }, { "fat.obj": copy, "smile.obj": copy, "frown.obj": copy, "smile.glb": copy });
  const [mesh] = body.getRoot().listMeshes();
  applyFace(body, { mouth: "frown", eye: "absent" });
  expect(mesh.getWeights()).toEqual([0, 0, 1]);
  mesh.setWeights([0.5, 0, 0]);
  applyFace(body, { mouth: "smile" });
  expect(mesh.getWeights()).toEqual([0.5, 1, 0]);
});
