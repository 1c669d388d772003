import { readFileSync } from "node:fs";
import { join } from "node:path";
import { NodeIO } from "@gltf-transform/core";
import { describe, expect, test } from "vitest";
import { openBody } from "../../../exporters/gltf/open-body.ts";
import { applyFace } from "../../../features/face/model/apply-face.ts";
import { shapesOf } from "../../../features/face/model/shapes.ts";
import { targetNames } from "../../../loaders/bake/name-targets.ts";
import { createIO } from "../../../loaders/formats/gltf/io.ts";
import { errorsIn, readGlb, reopen } from "../../exporters/gltf-support.js";
import { binaryFbx, fbxTree } from "../../loaders/build-fbx.js";
import { about, read } from "../../loaders/read.js";
import { CORPUS } from "../../support/characters.js";
import { glb } from "../../support/rigs/files.js";
import { openOne } from "../../support/rigs/open.js";

const POINTS = [1, 1, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0];

/** A square whose corners are listed out of order. Each channel's shapes push its last point along Z. */
function fbxWith(channels) {
  const tree = fbxTree();
  const [objects, links] = ["Objects", "Connections"].map((name) => tree.find(([each]) => each === name));
  const add = (record, kind, name, type, parent, ...children) => {
    const id = BigInt(1000 + objects.length);
    objects.push([record, [id, { name, kind }, type], ...children]);
    links.push(["C", ["OO", id, parent]]);
    return id;
  };
  const numbers = (name, values, Kind = Float64Array) => [name, [Kind.from(values)]];
  const model = add("Model", "Model", "face", "Mesh", 0n, ["Properties70", []]);
  const polygon = numbers("PolygonVertexIndex", [1, 3, 0, -3], Int32Array);
  const geometry = add("Geometry", "Geometry", "face", "Mesh", model, numbers("Vertices", POINTS), polygon);
  const deformer = add("Deformer", "Deformer", "shapes", "BlendShape", geometry, ["Version", [100]]);
  for (const { name, percent = 0, pushes } of channels) {
    const weights = numbers(
      "FullWeights",
      pushes.map((_, i) => (100 * (i + 1)) / pushes.length),
    );
    const channel = add(
      "Deformer",
      "SubDeformer",
      name,
      "BlendShapeChannel",
      deformer,
      ["DeformPercent", [percent]],
      weights,
    );
    for (const push of pushes)
      add(
        "Geometry",
        "Geometry",
        name,
        "Shape",
        channel,
        numbers("Indexes", [3], Int32Array),
        numbers("Vertices", [0, 0, push]),
      );
  }
  return binaryFbx({}, tree);
}

describe("FBX", () => {
  test("blend shapes become morph targets, on vertices in the file's own order", async () => {
    const { model, notices } = await read(
      fbxWith([
        { name: "smile", pushes: [2] },
        { name: "fat", percent: 50, pushes: [0] },
      ]),
    );
    const [{ mesh, numberings }] = shapesOf(model.document);
    expect([notices, targetNames(mesh), mesh.getWeights()]).toEqual([[], ["smile", "fat"], [0, 0.5]]);
    const { points, pointOf } = numberings[1];
    expect(points.flatMap((point) => point.toArray())).toEqual(POINTS);
    const written = await (await createIO()).writeBinary(model.document);
    expect(await errorsIn(written)).toEqual([]);
    const [smile] = (await readGlb(written)).listMeshes()[0].listPrimitives()[0].listTargets();
    expect([...smile.getAttribute("POSITION").getArray()]).toEqual(
      pointOf.flatMap((point) => [0, 0, point === 3 ? 2 : 0]),
    );
  });

  test("the loss of in-between shapes is told", async () => {
    const { notices } = await read(fbxWith([{ name: "blink", pushes: [1, 2] }]));
    expect(notices).toEqual([expect.stringMatching(/"blink" has in-between shapes/)]);
  });
});

/** A walker whose skin has two sparse targets, the second of which moves nothing. Its JSON names neither. */
async function morphed(extras) {
  const io = new NodeIO();
  const document = await io.readBinary(await glb({ mesh: "skin" }));
  const [primitive] = document.getRoot().listMeshes()[0].listPrimitives();
  const base = primitive.getAttribute("POSITION");
  for (const push of [0.25, 0]) {
    const offsets = base.clone().setArray(base.getArray().map((_, i) => (i === 1 ? push : 0)));
    primitive.addTarget(document.createPrimitiveTarget().setAttribute("POSITION", offsets.setSparse(true)));
  }
  primitive.setExtras(extras);
  return (await openOne(await io.writeBinary(document))).character;
}

async function exported(character, face) {
  const { document } = await openBody(character.body, character.name, {});
  applyFace(document, face);
  const bytes = await (await createIO()).writeBinary(document);
  expect(await errorsIn(bytes)).toEqual([]);
  const root = await readGlb((await reopen(bytes)).body.mesh.glb);
  return root.listMeshes().find((mesh) => targetNames(mesh).length > 0);
}

describe("through the bake and the export", () => {
  test("targets keep their offsets and VRM 0's names, and the choice is their weights", async () => {
    const mesh = await exported(await morphed({ targetNames: ["Smile", "Frown"] }), { mouth: "smile" });
    expect([targetNames(mesh), mesh.getWeights()]).toEqual([
      ["Smile", "Frown"],
      [1, 0],
    ]);
    expect(mesh.listPrimitives()[0].listTargets()[0].getAttribute("POSITION").getElement(0, [])).toEqual(
      about([0, 0.25, 0]),
    );
  });

  test("nameless targets are named after their mesh", async () => {
    expect(targetNames(await exported(await morphed({}), {}))).toEqual(["Body 1", "Body 2"]);
  });

  test.skipIf(!CORPUS)("RobotExpressive's expressions need no configuration", async () => {
    const character = await reopen(readFileSync(join(CORPUS, "robot-expressive/RobotExpressive.glb")));
    const mesh = await exported(character, { general: "sad" });
    expect([targetNames(mesh), mesh.getWeights()]).toEqual([
      ["Angry", "Surprised", "Sad"],
      [0, 0, 1],
    ]);
  });
});
