import type { Document, Node, Skin } from "@gltf-transform/core";
import { Matrix4 } from "three";
import { prune } from "../../loaders/bake/prune.ts";
import { accessorOf } from "../../loaders/formats/gltf/io.ts";
import { best } from "../../math/numbers.ts";
import { rewriteWeights, weightPerJoint } from "./skin-weights.ts";
import { transformMesh } from "./transform-mesh.ts";

/** Bind matrices that differ by less than this are the same. */
const SAME = 1e-5;

/**
 * Binds every mesh to all the `bones`, the first of which is the root, since importers make bones only of a skin's
 * joints. A skeleton with no mesh gets a skin for that reason alone.
 *
 * A baked mesh keeps its source's units and axes, and its bind matrices make up the difference. Importers take the
 * skeleton's rest pose from those matrices, so the difference moves into the vertices. The skinned result is the same.
 */
export function rebindSkins(document: Document, bones: readonly Node[]): void {
  const root = document.getRoot();
  const sources = root.listSkins();
  const skins: Skin[] = [];
  for (const node of root.listNodes()) {
    const [mesh, skin] = [node.getMesh(), node.getSkin()];
    if (!mesh || !skin) continue;
    const [listed, weights] = [skin.listJoints(), weightPerJoint(mesh)];
    const inverseOf = (i: number): Matrix4 =>
      new Matrix4().fromArray(skin.getInverseBindMatrices()?.getArray() ?? [], 16 * i);
    // A joint that moves no vertex may have any bind matrix, so the one that moves most is trusted.
    const anchor = best(listed.keys(), (i) => weights[i] ?? 0) ?? 0;
    const toRest = worldOf(listed[anchor]).multiply(inverseOf(anchor));
    const fromRest = toRest.clone().invert();
    // The bake's placeholders for dropped joints would be nameless bones, so only those with weights stay.
    const joints = [...new Set([...bones, ...listed.filter((_, i) => weights[i] > 0)])];
    const inverses = joints.map((joint) => {
      const i = listed.indexOf(joint);
      return weights[i] > 0 ? inverseOf(i).multiply(fromRest) : inverseWorldOf(joint);
    });
    const moved = transformMesh(mesh, toRest);
    const places = listed.map((joint) => Math.max(0, joints.indexOf(joint)));
    for (const primitive of moved.listPrimitives()) rewriteWeights(primitive, places);
    node.setMesh(moved).setSkin(skinOf(document, skins, joints, inverses));
  }
  if (skins.length === 0) skinOf(document, skins, bones, bones.map(inverseWorldOf));

  const kept = new Set(skins.flatMap((skin) => skin.listJoints()));
  for (const skin of sources) {
    for (const joint of skin.listJoints()) if (!kept.has(joint)) joint.dispose();
    skin.dispose();
  }
  prune(document);
}

const worldOf = (node: Node): Matrix4 => new Matrix4().fromArray(node.getWorldMatrix());
const inverseWorldOf = (node: Node): Matrix4 => worldOf(node).invert();

/** One of `skins` that is the same, or a new one, which is added to them. */
function skinOf(document: Document, skins: Skin[], joints: readonly Node[], inverses: readonly Matrix4[]): Skin {
  // The bottom row must be exact, which inverting does not leave it.
  const numbers = inverses.flatMap(({ elements }) =>
    elements.map((value, i) => (i % 4 < 3 ? value : Number(i === 15))),
  );
  const same = skins.find((skin) => {
    const [own, matrices] = [skin.listJoints(), skin.getInverseBindMatrices()?.getArray() ?? []];
    return joints.every((joint, i) => joint === own[i]) && numbers.every((x, i) => Math.abs(x - matrices[i]) < SAME);
  });
  if (same) return same;
  const skin = document.createSkin().setSkeleton(joints[0]);
  for (const joint of joints) skin.addJoint(joint);
  skins.push(skin);
  return skin.setInverseBindMatrices(accessorOf(document, "MAT4", Float32Array.from(numbers)));
}
