import type { Mesh } from "@gltf-transform/core";
import { distinct } from "../../core/distinct.ts";

/**
 * Gives each of a mesh's morph targets a name of its own, since choices go by name. VRM 0 keeps them on a primitive,
 * and a target that has only its number is named after `owner`, so that it is not taken for another mesh's.
 */
export function nameTargets(mesh: Mesh, owner: string): void {
  const primitives = mesh.listPrimitives();
  const listed = primitives.map((primitive) => primitive.getExtras().targetNames).find(Array.isArray) ?? [];
  const names = distinct(
    targetNames(mesh).map((name, i) => String(name === String(i) ? listed[i] || `${owner} ${i + 1}` : name)),
  );
  for (const primitive of primitives)
    for (const [i, target] of primitive.listTargets().entries()) target.setName(names[i] ?? "");
}

export const targetNames = (mesh: Mesh): string[] =>
  (mesh.listPrimitives()[0]?.listTargets() ?? []).map((target) => target.getName());
