import { Mesh, type Object3D, SkinnedMesh, Vector3 } from "three";

/** A model's meshes. Outlines share their mesh's geometry and morph weights, and so are left out. */
export function meshesOf(model: Object3D): Mesh[] {
  const meshes: Mesh[] = [];
  model.traverse((node) => node instanceof Mesh && !node.userData.outline && meshes.push(node));
  return meshes;
}

/** Enough of a mesh's vertices to find its edges. */
const SAMPLES = 2000;

/** A sample of what shows of a model, in the world, as it is now posed. */
export function shownVertices(model: Object3D): { point: Vector3; carrier: Object3D }[] {
  const shown: { point: Vector3; carrier: Object3D }[] = [];
  model.updateMatrixWorld(true);
  model.traverseVisible((mesh) => {
    if (!(mesh instanceof Mesh) || mesh.userData.outline) return;
    const { count } = mesh.geometry.attributes.position;
    for (let vertex = 0; vertex < count; vertex += Math.ceil(count / SAMPLES)) {
      const point = mesh.getVertexPosition(vertex, new Vector3()).applyMatrix4(mesh.matrixWorld);
      shown.push({ point, carrier: carrierOf(mesh, vertex) });
    }
  });
  return shown;
}

/** The bone that moves a vertex most, or the mesh itself where it has no skin. */
export function carrierOf(mesh: Mesh, vertex: number): Object3D {
  const { skinIndex, skinWeight } = mesh.geometry.attributes;
  if (!(mesh instanceof SkinnedMesh && skinIndex && skinWeight)) return mesh;
  let most = 0;
  for (let i = 1; i < 4; i++) if (skinWeight.getComponent(vertex, i) > skinWeight.getComponent(vertex, most)) most = i;
  return mesh.skeleton.bones[skinIndex.getComponent(vertex, most)] ?? mesh;
}

/** As the file has it. GLTFLoader numbers names that repeat, and a mesh of several materials is a group of nameless ones. */
export const nameOf = (node: Object3D): string =>
  node.userData.name ?? (node instanceof Mesh ? node.parent?.userData.name : undefined) ?? node.name;
