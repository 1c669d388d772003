import { Mesh, SkinnedMesh } from "three";

/** A mesh's outline. It is the mesh's child, so it moves and hides with it, and it is flagged `userData.outline`. */
export function createHull(mesh: Mesh): Mesh {
  const hull = new (mesh instanceof SkinnedMesh ? SkinnedMesh : Mesh)(mesh.geometry, mesh.material);
  hull.userData.outline = true;
  hull.frustumCulled = false;
  hull.raycast = () => {};
  mesh.add(hull);
  return hull;
}

/** Shares the mesh's geometry, morph weights and skeleton as they now are. */
export function fitHull(hull: Mesh, mesh: Mesh): void {
  hull.geometry = mesh.geometry;
  hull.morphTargetInfluences = mesh.morphTargetInfluences;
  if (!(hull instanceof SkinnedMesh && mesh instanceof SkinnedMesh)) return;
  hull.bindMode = mesh.bindMode;
  hull.bind(mesh.skeleton, mesh.bindMatrix);
  // Sorting asks for a bounding sphere, which would otherwise be found by skinning every vertex once more.
  hull.boundingSphere ??= mesh.boundingSphere;
}
