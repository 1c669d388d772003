import type { Object3D } from "three";
import { JOINT, type Pose } from "../../animation/pose.ts";

/**
 * Returns a function that puts a local pose on a baked model, whose joints carry their index as `userData.joint`.
 *
 * @example
 * const applyPose = bindPose(gltf.scene);
 * controller.pose(pose, joints);
 * applyPose(pose);
 */
export function bindPose(model: Object3D): (pose: Pose) => void {
  const joints: Object3D[] = [];
  model.traverse((node) => {
    if (Number.isInteger(node.userData.joint)) joints[node.userData.joint] = node;
    // A skinned mesh's bounds stay where it was bound, while the character walks away from them.
    node.frustumCulled = false;
  });
  return (pose) => {
    for (let joint = 0; joint < joints.length; joint++) {
      joints[joint].position.fromArray(pose, joint * JOINT);
      joints[joint].quaternion.fromArray(pose, joint * JOINT + 3);
    }
  };
}
