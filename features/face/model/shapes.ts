import type { Accessor, Document, Mesh, Node } from "@gltf-transform/core";
import { Matrix4, Vector3 } from "three";
import { floatsOf } from "../../../loaders/formats/gltf/read-document.ts";
import { range } from "../../../math/numbers.ts";

/** A way to count a mesh's vertices. */
export interface Numbering {
  /** In the mesh's own space. */
  points: Vector3[];
  /** The point of each stored vertex. */
  pointOf: number[];
}

export interface Shape {
  name: string;
  mesh: Mesh;
  /** From the mesh's space to its scene's, at rest. */
  matrix: Matrix4;
  /** Its primitives' positions, each once, in the order in which its vertices are counted. */
  accessors: Accessor[];
  /** As stored, and then with the vertices that an exporter split along seams joined again. */
  numberings: [stored: Numbering, joined: Numbering];
}

export function shapesOf(document: Document): Shape[] {
  const root = document.getRoot();
  return root.listMeshes().flatMap((mesh): Shape[] => {
    const node = root.listNodes().find((each) => each.getMesh() === mesh);
    const accessors = [...new Set(mesh.listPrimitives().flatMap((each) => each.getAttribute("POSITION") ?? []))];
    const points = accessors
      .map(floatsOf)
      .flatMap((floats) => range(floats.length / 3).map((i) => new Vector3().fromArray(floats, 3 * i)));
    if (points.length === 0) return [];
    const [name, matrix] = [node?.getName() || mesh.getName(), node ? restMatrix(node, mesh) : new Matrix4()];
    return [{ name, mesh, matrix, accessors, numberings: [{ points, pointOf: range(points.length) }, join(points)] }];
  });
}

function restMatrix(node: Node, mesh: Mesh): Matrix4 {
  const [skin, [primitive]] = [node.getSkin(), mesh.listPrimitives()];
  // A joint that moves no vertex may have any bind matrix, so one of the first vertex's is used.
  const [joints, weights] = ["JOINTS_0", "WEIGHTS_0"].map(
    (semantic): number[] => primitive.getAttribute(semantic)?.getElement(0, []) ?? [0],
  );
  const slot = joints[weights.indexOf(Math.max(...weights))];
  const matrix = new Matrix4().fromArray((skin?.listJoints()[slot] ?? node).getWorldMatrix());
  const inverses = skin?.getInverseBindMatrices();
  return inverses ? matrix.multiply(new Matrix4().fromArray(floatsOf(inverses), 16 * slot)) : matrix;
}

function join(stored: readonly Vector3[]): Numbering {
  const [points, seen]: [Vector3[], Map<string, number>] = [[], new Map()];
  const pointOf = stored.map((point) => {
    const key = point.toArray().join();
    if (!seen.has(key)) seen.set(key, points.push(point) - 1);
    return seen.get(key) as number;
  });
  return { points, pointOf };
}
