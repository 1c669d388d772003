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
  return [
    ...Object.entries(rigid).map(([name, meshes]) => file(name, meshes, false)),
    // The inside shows at a cuff or a hem.
    ...Object.entries({ sweater, tunic, shorts, trousers }).map(([name, sew]) => file(name, { [name]: sew() }, true)),
  ];
}

function file(stem: string, meshes: Meshes, doubleSided: boolean): [string, Document] {
  const target = emptyDocument(stem);
  const { document, scene } = target;
  for (const [name, pieces] of Object.entries(meshes))
    scene.addChild(document.createNode(name).setMesh(meshOf(target, name, pieces)));
  for (const material of document.getRoot().listMaterials()) material.setDoubleSided(doubleSided);
  return [`wardrobe/${stem}.glb`, document];
}
