import type { Document } from "@gltf-transform/core";
import { targetNames } from "../../../loaders/bake/name-targets.ts";
import { chosenIn, expressionsOf } from "./expressions.ts";
import type { FaceOptions } from "./face-schema.ts";

/** Makes the chosen expression the meshes' default weights. Other targets keep the weights that the file gave them. */
export function applyFace(body: Document, face: FaceOptions = {}): void {
  const meshes = body.getRoot().listMeshes();
  const chosen = chosenIn(expressionsOf(meshes.flatMap(targetNames)), face).flatMap(({ targets }) => targets);
  for (const mesh of meshes) {
    const [names, own] = [targetNames(mesh), mesh.getWeights()];
    if (names.some((name) => chosen.includes(name)))
      mesh.setWeights(names.map((name, i) => (chosen.includes(name) ? 1 : (own[i] ?? 0))));
  }
}
