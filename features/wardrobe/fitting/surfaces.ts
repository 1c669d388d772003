import type { Document, Node, Primitive } from "@gltf-transform/core";
import { BufferAttribute, BufferGeometry, Matrix3, Matrix4, Vector3 } from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import { floatsOf } from "../../../loaders/formats/gltf/read-document.ts";
import { best, range } from "../../../math/numbers.ts";
import { surfaceId } from "./catalogue.ts";

/** One primitive of a character in its bind pose, in metres. Its `skinIndex` holds joints of the skeleton. */
export interface Surface {
  id: string;
  node: number;
  geometry: BufferGeometry;
}

/** A baked GLB in its bind pose, which garments are modelled on, and which need not be the skeleton's rest pose. */
export interface Bound {
  joints: Node[];
  /** Each joint's place. */
  frames: Matrix4[];
  /** From the space that the body's vertices are written in. */
  fromSource: Matrix4;
  surfaces: Surface[];
}

const TRIANGLES = 4;
export const ATTRIBUTES = {
  position: "POSITION",
  normal: "NORMAL",
  uv: "TEXCOORD_0",
  color: "COLOR_0",
  skinIndex: "JOINTS_0",
  skinWeight: "WEIGHTS_0",
} as const;

/** An indexed copy with normals; null for lines and points. */
export function geometryOf(primitive: Primitive): BufferGeometry | null {
  const count = primitive.getAttribute("POSITION")?.getCount();
  if (!count || primitive.getMode() !== TRIANGLES) return null;
  const geometry = new BufferGeometry().setIndex(Array.from(primitive.getIndices()?.getArray() ?? range(count)));
  for (const [name, semantic] of Object.entries(ATTRIBUTES)) {
    const accessor = primitive.getAttribute(semantic);
    if (accessor)
      geometry.setAttribute(name, new BufferAttribute(floatsOf(accessor).slice(), accessor.getElementSize()));
  }
  if (!geometry.hasAttribute("normal")) geometry.computeVertexNormals();
  return geometry;
}

export function boundOf(document: Document): Bound {
  const nodes = document.getRoot().listNodes();
  const joints = nodes.filter((node) => typeof node.getExtras().joint === "number");
  const worldOf = (node: Node): Matrix4 => new Matrix4().fromArray(node.getWorldMatrix());
  const meshes = nodes.flatMap((node, index) => {
    const skin = node.getSkin();
    const inverses = skin?.getInverseBindMatrices()?.getArray() ?? [];
    // Each link leads from the mesh's space into a joint's. A placeholder goes by its parent.
    const links = (skin?.listJoints() ?? [node]).map((each, i) => ({
      joint: Math.max(0, joints.indexOf(joints.includes(each) ? each : (each.getParentNode() as Node))),
      matrix: skin ? new Matrix4().fromArray(inverses, 16 * i) : new Matrix4().fromArray(node.getMatrix()),
      weight: 0,
    }));
    return (node.getMesh()?.listPrimitives() ?? []).flatMap((primitive, i) => {
      const geometry = geometryOf(primitive);
      if (!geometry) return [];
      if (!skin || !geometry.hasAttribute("skinIndex")) weighOnFirst(geometry);
      const { skinIndex, skinWeight } = geometry.attributes;
      skinIndex.array.forEach((link, at) => {
        if (links[link]) links[link].weight += skinWeight.array[at];
      });
      return [{ id: surfaceId(index, i), node: index, geometry, links, own: !!skin && !node.getExtras().piece }];
    });
  });

  // A joint that moves no vertex may have any bind matrix, so those that move most are trusted.
  const skinned = meshes.filter(({ own }) => own);
  const links = best(skinned, ({ geometry }) => geometry.attributes.position.count)?.links ?? [];
  const anchor = best(links, ({ weight }) => weight);
  const fromSource = anchor ? worldOf(joints[anchor.joint]).multiply(anchor.matrix) : new Matrix4();
  const frames: Matrix4[] = [];
  joints.forEach((node, joint) => {
    const moving = links.filter((each) => each.joint === joint && each.weight > 0);
    const link = best(moving, ({ weight }) => weight);
    const parent = frames[joints.indexOf(node.getParentNode() as Node)];
    const unbound = parent ? parent.clone().multiply(new Matrix4().fromArray(node.getMatrix())) : worldOf(node);
    frames.push(link ? fromSource.clone().multiply(link.matrix.clone().invert()) : unbound);
  });
  const surfaces = meshes.map(({ id, node, geometry, links }) => {
    const matrices = links.map(({ joint, matrix }) => frames[joint].clone().multiply(matrix));
    deform(geometry, geometry, matrices);
    const places = geometry.attributes.skinIndex.array;
    places.set(places.map((link) => links[link]?.joint ?? 0));
    return { id, node, geometry };
  });
  return { joints, frames, fromSource, surfaces };
}

function weighOnFirst(geometry: BufferGeometry): void {
  const zeros = new Float32Array(4 * geometry.attributes.position.count);
  const weights = zeros.map((_, i) => Number(i % 4 === 0));
  geometry.setAttribute("skinIndex", new BufferAttribute(zeros, 4));
  geometry.setAttribute("skinWeight", new BufferAttribute(weights, 4));
}

/** Skins `source` into `out`. three.js can do this only a vertex at a time, at many times the cost, and not for normals. */
export function deform(
  out: BufferGeometry,
  source: BufferGeometry,
  matrices: readonly Matrix4[],
  vertices: readonly number[] = range(source.attributes.position.count),
): void {
  const { position, normal, skinIndex, skinWeight } = source.attributes;
  const [blend, turn, vector] = [new Matrix4(), new Matrix3(), new Vector3()];
  for (const vertex of vertices) {
    blend.elements.fill(0);
    for (let at = 4 * vertex; at < 4 * vertex + 4; at++) {
      const [weight, elements] = [skinWeight.array[at], matrices[skinIndex.array[at]]?.elements];
      if (weight > 0 && elements) for (let i = 0; i < 16; i++) blend.elements[i] += weight * elements[i];
    }
    if (blend.elements[15] === 0) blend.copy(matrices[0]);
    vector.fromBufferAttribute(position, vertex).applyMatrix4(blend);
    vector.toArray(out.attributes.position.array, 3 * vertex);
    vector.fromBufferAttribute(normal, vertex).applyMatrix3(turn.setFromMatrix4(blend)).normalize();
    vector.toArray(out.attributes.normal.array, 3 * vertex);
  }
}

/** One geometry of several, with only what skinning needs. */
export function merged(geometries: readonly BufferGeometry[]): BufferGeometry {
  const bare = geometries.map(({ attributes, index }) => {
    const geometry = new BufferGeometry().setIndex(index);
    for (const name of ["position", "normal", "skinIndex", "skinWeight"])
      if (geometries.every((each) => each.hasAttribute(name))) geometry.setAttribute(name, attributes[name]);
    return geometry;
  });
  return mergeGeometries(bare);
}
