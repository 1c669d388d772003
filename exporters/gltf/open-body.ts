import { Document, type Node } from "@gltf-transform/core";
import { rootsOf, type Skeleton } from "../../animation/pose.ts";
import { materialName } from "../../features/creatures/bake/creature.ts";
import { applyFace } from "../../features/face/model/apply-face.ts";
import { dress } from "../../features/wardrobe/fitting/dress.ts";
import { wornBy } from "../../features/wardrobe/fitting/wear.ts";
import type { BakedFile } from "../../loaders/bake/baked-file.ts";
import { addJoints } from "../../loaders/bake/write-mesh.ts";
import { createIO } from "../../loaders/formats/gltf/io.ts";
import type { Appearance } from "../../project/file/appearance.ts";
import { distinct } from "../../project/library/names.ts";
import { rebindSkins } from "./rebind-skins.ts";

/** A character's document, before it has animations. */
export interface Body {
  document: Document;
  /** By their index in the skeleton. */
  joints: Node[];
  /** The root bone, which carries all horizontal travel. */
  travel: Node;
}

/** What of a character's looks is written. */
export interface Look {
  /** `false` writes the skeleton alone. */
  mesh?: boolean;
  /** Whether a creature wears the art that was found in a resource pack, instead of its stand-in. */
  packArt?: boolean;
  /** Its outfit and expression. Without this it wears what its own file starts it in. */
  appearance?: Appearance;
}

/** The name of the root bone, which no joint has. */
const travelName = ({ names }: Skeleton): string => distinct([...names, "Travel"])[names.length];

/** A fresh document with the file's skeleton under one root bone, and its mesh if it has one and `mesh` is set. */
export async function openBody(
  file: BakedFile,
  name: string,
  { mesh = true, packArt, appearance = {} }: Look,
): Promise<Body> {
  const { skeleton } = file.rig;
  const document = mesh && file.mesh ? await (await createIO()).readBinary(file.mesh.glb) : bareDocument(skeleton);
  const root = document.getRoot();
  if (root.listBuffers().length === 0) document.createBuffer();
  for (const [i, { packPng }] of (packArt && file.creature ? file.creature.sheets : []).entries()) {
    const material = root.listMaterials().find((each) => each.getName() === materialName(i));
    if (packPng) material?.getBaseColorTexture()?.setImage(packPng);
  }
  const joints: Node[] = [];
  for (const node of root.listNodes()) {
    const { joint } = node.getExtras();
    if (typeof joint === "number") joints[joint] = node;
  }
  if (mesh && file.mesh) {
    dress(document, joints, wornBy(file, appearance));
    applyFace(document, appearance.face);
  }
  const travel = document.createNode(travelName(skeleton)).setExtras({ travel: true });
  for (const joint of rootsOf(skeleton.parents)) travel.addChild(joints[joint]);
  root.getDefaultScene()?.setName(name).addChild(travel);
  rebindSkins(document, [travel, ...joints]);
  return { document, joints, travel };
}

function bareDocument(skeleton: Skeleton): Document {
  const document = new Document();
  const scene = document.createScene();
  addJoints(document, scene, skeleton);
  document.getRoot().setDefaultScene(scene);
  return document;
}
