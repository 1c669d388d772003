import {
  type Accessor,
  Document,
  type Material,
  type Primitive,
  TextureInfo,
  type TypedArray,
} from "@gltf-transform/core";
import { Matrix4 } from "three";
import { checkLimit } from "../../../loaders/scene/limits.ts";
import type { SceneNode, Take } from "../../../loaders/scene/scene.ts";
import { mean, range } from "../../../math/numbers.ts";
import { cross, normalize, subtract } from "../../../math/vector.ts";
import type { BoxModel, BoxScene } from "./box-model.ts";
import { materialName, type Sheet } from "./creature.ts";

/** Texels by which a face's UVs are drawn in, so that its edge never samples the neighbouring face's texel. */
const INSET = 1 / 64;
const HALF_TURN = [0, 1, 0, 0];

/**
 * A box model as any reader's scene, in texels. Node 0 turns it to face +Z, and part `i` is node `i + 1`. The mesh is
 * one skin in which every vertex follows one part, with a primitive for each sheet.
 */
export function boxScene(boxes: BoxModel, takes: Take[], notices: string[]): BoxScene {
  checkLimit("nodes", boxes.parts.length);
  const nodes: SceneNode[] = [
    { name: "(root)", parent: -1, local: [0, 0, 0, ...HALF_TURN, 1, 1, 1] },
    ...boxes.parts.map(({ name, parent, pivot, rotation }) => ({
      name,
      parent: parent + 1,
      local: [...pivot, ...rotation, 1, 1, 1],
    })),
  ];
  const document = new Document();
  const mesh = document.createMesh(boxes.id);
  for (const sheet of boxes.sheets.keys()) {
    const primitive = primitiveOf(document, boxes, sheet);
    if (primitive) mesh.addPrimitive(primitive.setMaterial(materialOf(document, boxes.sheets[sheet], sheet)));
  }
  // Vertices stay in their parts' own frames, so there is no bind pose to undo.
  const skin = { joints: range(nodes.length), inverseBind: nodes.map(() => new Matrix4()) };
  const model = { document, parts: [{ name: boxes.id, mesh, node: 0, skin }] };
  return { nodes, takes, metresPerUnit: boxes.texel, up: "y", model, notices, boxes };
}

function primitiveOf(document: Document, { parts, sheets }: BoxModel, sheet: number): Primitive | null {
  const [positions, normals, uvs, joints, weights, indices]: number[][] = [[], [], [], [], [], []];
  parts.forEach(({ polygons }, part) => {
    for (const { corners, uv } of polygons.filter((polygon) => polygon.sheet === sheet)) {
      const first = positions.length / 3;
      const normal = normalize(cross(subtract(corners[1], corners[0]), subtract(corners[2], corners[0])));
      const middle = [0, 1].map((axis) => mean(uv.map((each) => each[axis])));
      corners.forEach((corner, i) => {
        positions.push(...corner);
        normals.push(...(normal.some(Boolean) ? normal : [0, 1, 0]));
        uvs.push(...uv[i].map((at, axis) => (at + INSET * Math.sign(middle[axis] - at)) / sheets[sheet].size[axis]));
        joints.push(part + 1, 0, 0, 0);
        weights.push(1, 0, 0, 0);
        if (i >= 2) indices.push(first, first + i - 1, first + i);
      });
    }
  });
  if (indices.length === 0) return null;
  const accessor = (type: "SCALAR" | "VEC2" | "VEC3" | "VEC4", array: TypedArray): Accessor =>
    document.createAccessor().setType(type).setArray(array);
  return document
    .createPrimitive()
    .setIndices(accessor("SCALAR", Uint32Array.from(indices)))
    .setAttribute("POSITION", accessor("VEC3", Float32Array.from(positions)))
    .setAttribute("NORMAL", accessor("VEC3", Float32Array.from(normals)))
    .setAttribute("TEXCOORD_0", accessor("VEC2", Float32Array.from(uvs)))
    .setAttribute("JOINTS_0", accessor("VEC4", Uint16Array.from(joints)))
    .setAttribute("WEIGHTS_0", accessor("VEC4", Float32Array.from(weights)));
}

function materialOf(document: Document, { name, png, cutout }: Sheet, sheet: number): Material {
  const material = document
    .createMaterial(materialName(sheet))
    .setMetallicFactor(0)
    .setAlphaMode(cutout ? "MASK" : "OPAQUE")
    .setDoubleSided(cutout)
    .setBaseColorTexture(document.createTexture(name).setMimeType("image/png").setImage(png));
  material
    .getBaseColorTextureInfo()
    ?.setMagFilter(TextureInfo.MagFilter.NEAREST)
    .setMinFilter(TextureInfo.MinFilter.NEAREST)
    .setWrapS(TextureInfo.WrapMode.CLAMP_TO_EDGE)
    .setWrapT(TextureInfo.WrapMode.CLAMP_TO_EDGE);
  return material;
}
