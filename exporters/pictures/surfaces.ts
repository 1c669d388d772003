// A character's mesh as plain data, for drawing where there is no WebGL.

import type { Node, Primitive } from "@gltf-transform/core";
import { Matrix4, Mesh, type MeshLambertMaterial } from "three";
import type { Rig } from "../../animation/rig.ts";
import type { BakedFile } from "../../loaders/bake/baked-file.ts";
import { floatsOf } from "../../loaders/formats/gltf/read-document.ts";
import { range } from "../../math/numbers.ts";
import type { Appearance } from "../../project/file/appearance.ts";
import { hasModel } from "../../project/site.ts";
import { openBody } from "../gltf/open-body.ts";
import { createMannequin } from "./mannequin.ts";

export interface EncodedImage {
  bytes: Uint8Array;
  mimeType: string;
}

/** Triangles of one material. */
export interface Surface {
  corners: ArrayLike<number>;
  positions: Float32Array;
  normals?: Float32Array;
  /** Each takes a vertex into a joint's frame. */
  bones: { joint: number; matrix: number[] }[];
  /** Four of `bones` for each vertex. Without it, all follow the first. */
  skin?: { bones: ArrayLike<number>; weights: Float32Array };
  /** Linear RGBA. The vertices' colours and the texture multiply it. */
  colour: number[];
  colours?: Float32Array;
  texture?: { image: EncodedImage; uvs: Float32Array };
  /** Whether what is transparent is left out. */
  cutOut?: boolean;
}

/** A texture of more pixels than this is not worth its memory in so small a picture. */
const MOST_PIXELS = 8192 ** 2;
const TRIANGLES = 4;

/** The character as it is dressed, or the mannequin where it has no mesh that may be shown. */
export async function surfacesOf(body: BakedFile, appearance: Appearance): Promise<Surface[]> {
  if (!hasModel(body)) return mannequinSurfaces(body.rig);
  const { document, joints } = await openBody(body, "", { appearance });
  const worldOf = (node: Node): Matrix4 => new Matrix4().fromArray(node.getWorldMatrix());
  const boneAt = (node: Node, inner = new Matrix4()): Surface["bones"][0] => {
    let holder: Node | null = node;
    while (holder && !joints.includes(holder)) holder = holder.getParentNode();
    holder ??= joints[0];
    const matrix = worldOf(holder).invert().multiply(worldOf(node)).multiply(inner).toArray();
    return { joint: joints.indexOf(holder), matrix };
  };
  const images = new Map<Uint8Array, EncodedImage>();
  const surfaces: Surface[] = [];
  (document.getRoot().getDefaultScene() ?? document.createScene()).traverse((node) => {
    const skin = node.getSkin();
    const binds = skin?.getInverseBindMatrices()?.getArray() ?? [];
    const bones = skin?.listJoints().map((joint, i) => boneAt(joint, new Matrix4().fromArray(binds, 16 * i)));
    for (const primitive of node.getMesh()?.listPrimitives() ?? [])
      if (primitive.getMode() === TRIANGLES)
        surfaces.push({ ...surfaceOf(primitive, skin !== null, images), bones: bones ?? [boneAt(node)] });
  });
  return surfaces;
}

function surfaceOf(
  primitive: Primitive,
  skinned: boolean,
  images: Map<Uint8Array, EncodedImage>,
): Omit<Surface, "bones"> {
  const floats = (name: string): Float32Array | undefined => {
    const accessor = primitive.getAttribute(name);
    return accessor ? floatsOf(accessor) : undefined;
  };
  const material = primitive.getMaterial();
  const positions = floats("POSITION") ?? new Float32Array();
  const [bones, weights] = [primitive.getAttribute("JOINTS_0")?.getArray(), floats("WEIGHTS_0")];
  const texture = material?.getBaseColorTexture();
  const [bytes, [width, height]] = [texture?.getImage(), texture?.getSize() ?? [Infinity, Infinity]];
  const uvs = floats(`TEXCOORD_${material?.getBaseColorTextureInfo()?.getTexCoord()}`);
  if (texture && bytes && width * height <= MOST_PIXELS && !images.has(bytes))
    images.set(bytes, { bytes: bytes.slice(), mimeType: texture.getMimeType() });
  const image = bytes && images.get(bytes);
  return {
    corners: primitive.getIndices()?.getArray() ?? range(positions.length / 3),
    positions,
    normals: floats("NORMAL"),
    skin: skinned && bones && weights ? { bones, weights } : undefined,
    colour: material?.getBaseColorFactor() ?? [0.8, 0.8, 0.8, 1],
    colours: floats("COLOR_0"),
    texture: image && uvs ? { image, uvs } : undefined,
    cutOut: material !== null && material.getAlphaMode() !== "OPAQUE",
  };
}

function mannequinSurfaces(rig: Rig): Surface[] {
  const surfaces: Surface[] = [];
  createMannequin(rig).traverse((node) => {
    if (!(node instanceof Mesh)) return;
    node.updateMatrix();
    const { index, attributes } = node.geometry;
    surfaces.push({
      corners: index.array,
      positions: attributes.position.array,
      normals: attributes.normal.array,
      bones: [{ joint: node.parent?.userData.joint, matrix: node.matrix.toArray() }],
      colour: [...(node.material as MeshLambertMaterial).color.toArray(), 1],
    });
  });
  return surfaces;
}
