import { Document, type Node } from "@gltf-transform/core";
import { rootsOf, type Skeleton } from "../../animation/pose.ts";
import { distinct } from "../../core/distinct.ts";
import type { BakedFile } from "../../loaders/bake/baked-file.ts";
import { addJoints } from "../../loaders/bake/write-mesh.ts";
import { createIO } from "../../loaders/formats/gltf/io.ts";
import type { Appearance } from "../../project/file/appearance.ts";
import { EXPORT_PASSES } from "./export-passes.ts";
import { rebindSkins } from "./rebind-skins.ts";

/** A character's document, before it has animations. */
export interface Body {
  document: Document;
  /** By their index in the skeleton. */
  joints: Node[];
  /** The root bone, which carries the root motion. */
  rootBone: Node;
}

/** What of a character's looks is written. */
export interface Look {
  /** `false` writes the skeleton alone. */
  mesh?: boolean;
  /** Whether it wears the art that was found in a resource pack, instead of the fallback. */
  packArt?: boolean;
  /** Without this it looks as its own file starts it. */
  appearance?: Appearance;
}

/** The name of the root bone, which no joint has. */
const rootBoneName = ({ names }: Skeleton): string => distinct([...names, "Travel"])[names.length];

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
  const joints: Node[] = [];
  for (const node of root.listNodes()) {
    const { joint } = node.getExtras();
    if (typeof joint === "number") joints[joint] = node;
  }
  if (mesh && file.mesh)
    for (const pass of EXPORT_PASSES.all) await pass({ document, joints, file, appearance, packArt });
  const rootBone = document.createNode(rootBoneName(skeleton)).setExtras({ travel: true });
  for (const joint of rootsOf(skeleton.parents)) rootBone.addChild(joints[joint]);
  root.getDefaultScene()?.setName(name).addChild(rootBone);
  rebindSkins(document, [rootBone, ...joints]);
  return { document, joints, rootBone };
}

function bareDocument(skeleton: Skeleton): Document {
  const document = new Document();
  const scene = document.createScene();
  addJoints(document, scene, skeleton);
  document.getRoot().setDefaultScene(scene);
  return document;
}
