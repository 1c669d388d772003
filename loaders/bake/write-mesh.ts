import type { Document, mat4, Node, Scene } from "@gltf-transform/core";
import { Matrix4, Quaternion, Vector3 } from "three";
import { positionOf, rotationOf, type Skeleton } from "../../animation/pose.ts";
import { createIO } from "../formats/gltf/io.ts";
import type { Part } from "../scene/scene.ts";
import { nameTargets } from "./name-targets.ts";
import { prune } from "./prune.ts";
import type { Selection } from "./skeleton.ts";

/**
 * The model as a GLB on the baked skeleton, with its texture bytes untouched. Joint `i` is the node whose extras say
 * `joint: i`. `matrices` are the scene's world matrices at rest, and `metres` the length of the file's unit.
 */
export async function writeMesh(
  { document, parts }: { document: Document; parts: Part[] },
  skeleton: Skeleton,
  { jointOf }: Selection,
  matrices: readonly Matrix4[],
  metres: number,
): Promise<Uint8Array> {
  const root = document.getRoot();
  const scene = document.createScene();
  const joints = addJoints(document, scene, skeleton);

  // Baked joints have no scale, so each one's goes into what hangs on it.
  const scaleOf = (node: number): Vector3 => {
    const scale = new Vector3();
    matrices[node].decompose(new Vector3(), new Quaternion(), scale);
    return scale.multiplyScalar(metres);
  };
  const buffer = root.listBuffers()[0] ?? document.createBuffer();
  for (const { name, mesh, node, skin } of parts) {
    nameTargets(mesh, name);
    if (!skin) {
      joints[jointOf[node]]?.addChild(document.createNode(name).setMesh(mesh).setScale(scaleOf(node).toArray()));
      continue;
    }
    const inverseBind = skin.joints.flatMap(
      (joint, i) => new Matrix4().scale(scaleOf(joint)).multiply(skin.inverseBind[i]).elements as mat4,
    );
    const made = document
      .createSkin()
      .setInverseBindMatrices(document.createAccessor().setType("MAT4").setArray(Float32Array.from(inverseBind)));
    // A skin lists each joint once, so the place of one that was dropped, or that repeats, goes to a placeholder.
    for (const source of skin.joints) {
      const joint = joints[jointOf[source]];
      const fallback = !joint || made.listJoints().includes(joint) ? document.createNode() : null;
      if (fallback) (joint ?? joints[0]).addChild(fallback);
      made.addJoint(fallback ?? joint);
    }
    scene.addChild(document.createNode(name).setMesh(mesh).setSkin(made));
  }
  root.setDefaultScene(scene);

  prune(document);
  for (const accessor of root.listAccessors()) accessor.setBuffer(buffer);
  for (const other of root.listBuffers()) if (other !== buffer) other.dispose();
  // The data is decoded by now, and the page then needs no decoders.
  for (const extension of root.listExtensionsUsed())
    if (/draco|meshopt|basisu|lights|instancing/.test(extension.extensionName)) extension.dispose();
  return (await createIO()).writeBinary(document);
}

/** A node for each joint, in its rest pose. */
export function addJoints(document: Document, scene: Scene, skeleton: Skeleton): Node[] {
  const joints: Node[] = [];
  skeleton.names.forEach((name, joint) => {
    const node = document.createNode(name).setExtras({ joint });
    joints.push(
      node.setTranslation([...positionOf(skeleton.rest, joint)]).setRotation([...rotationOf(skeleton.rest, joint)]),
    );
    (joints[skeleton.parents[joint]] ?? scene).addChild(node);
  });
  return joints;
}
