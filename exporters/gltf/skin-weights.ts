import type { Accessor, Mesh, Primitive } from "@gltf-transform/core";
import { floatsOf } from "../../loaders/formats/gltf/read-document.ts";

/** By a joint's place in the skin, the sum of its weights. One that has none is a hole. */
export function weightPerJoint(mesh: Mesh): number[] {
  const totals: number[] = [];
  for (const set of mesh.listPrimitives().flatMap(setsOf)) {
    const [joints, weights] = [set.joints.getArray() ?? [], floatsOf(set.weights)];
    for (let i = 0; i < joints.length; i++)
      if (weights[i] > 0) totals[joints[i]] = (totals[joints[i]] ?? 0) + weights[i];
  }
  return totals;
}

/**
 * Moves each joint to its entry in `places`, and gives each vertex weights that sum to one, with no joint twice, as glTF
 * requires. Compressed files often fall short of that. Other primitives may share the accessors, so they are replaced.
 */
export function rewriteWeights(primitive: Primitive, places: readonly number[]): void {
  const sets = setsOf(primitive);
  const joints = sets.map((set) => new Uint16Array(set.joints.getArray() ?? []).map((joint) => places[joint] ?? 0));
  const weights = sets.map((set) => Float32Array.from(floatsOf(set.weights)));
  const merged = new Map<number, number>();
  for (let at = 0; at < (joints[0]?.length ?? 0); at += 4) {
    merged.clear();
    let total = 0;
    for (let slot = 0; slot < 4 * sets.length; slot++) {
      const [joint, weight] = [joints[slot >> 2][at + (slot % 4)], weights[slot >> 2][at + (slot % 4)]];
      if (!(weight > 0)) continue;
      merged.set(joint, (merged.get(joint) ?? 0) + weight);
      total += weight;
    }
    const kept = total > 0 ? [...merged] : [[joints[0][at], 1]];
    for (let slot = 0; slot < 4 * sets.length; slot++) {
      const [joint, weight] = kept[slot] ?? [0, 0];
      joints[slot >> 2][at + (slot % 4)] = joint;
      weights[slot >> 2][at + (slot % 4)] = weight / (total || 1);
    }
  }
  sets.forEach((set, i) => {
    primitive.setAttribute(`JOINTS_${i}`, set.joints.clone().setArray(joints[i]));
    primitive.setAttribute(`WEIGHTS_${i}`, set.weights.clone().setArray(weights[i]).setNormalized(false));
  });
}

/** Each holds four joints a vertex. */
function setsOf(primitive: Primitive): { joints: Accessor; weights: Accessor }[] {
  const sets: { joints: Accessor; weights: Accessor }[] = [];
  for (;;) {
    const joints = primitive.getAttribute(`JOINTS_${sets.length}`);
    const weights = primitive.getAttribute(`WEIGHTS_${sets.length}`);
    if (!joints || !weights) return sets;
    sets.push({ joints, weights });
  }
}
