import type { Document } from "@gltf-transform/core";
import { meshOf } from "../model/mesh.ts";
import type { Piece } from "../model/part.ts";
import { emptyDocument } from "../rig/skeleton-document.ts";
import { boots, hat, wings } from "./accessories.ts";
import { shorts, sweater, trousers, tunic } from "./garments.ts";
import { hairStyles } from "./hair-styles.ts";

/** A file's meshes by name. */
export type Meshes = Record<string, Piece[]>;

/** The wardrobe's glTF files by their paths within `data/`. None has a skeleton. */
export function wardrobeDocuments(): [string, Document][] {
  const rigid = { hair: hairStyles(), hat: { hat: hat() }, boots: boots(), wings: wings() };
  const garments = Object.entries({ sweater, tunic, shorts, trousers }).map(([name, sew]) => {
    const [path, document] = file(name, { [name]: sew() });
    // The inside shows at a cuff or a hem.
    for (const material of document.getRoot().listMaterials()) material.setDoubleSided(true);
    return [path, document] satisfies [string, Document];
  });
  return [...Object.entries(rigid).map(([name, meshes]) => file(name, meshes)), ...garments];
}

function file(stem: string, meshes: Meshes): [string, Document] {
  const target = emptyDocument(stem);
  for (const [name, pieces] of Object.entries(meshes)) {
    target.scene.addChild(target.document.createNode(name).setMesh(meshOf(target, name, pieces)));
  }
  return [`wardrobe/${stem}.glb`, target.document];
}
