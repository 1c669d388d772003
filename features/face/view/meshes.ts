import { Mesh, type Object3D, SkinnedMesh } from "three";

/** A model's meshes. Outlines share their mesh's geometry and morph weights, and so are left out. */
export function meshesOf(model: Object3D): Mesh[] {
  const meshes: Mesh[] = [];
  model.traverse((node) => node instanceof Mesh && !node.userData.outline && meshes.push(node));
  return meshes;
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
