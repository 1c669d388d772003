import { Matrix4, Quaternion, Vector3 } from "three";
import { JOINT, type Pose } from "../../animation/pose.ts";
import type { Surface } from "./surfaces.ts";

const UNSCALED = new Vector3(1, 1, 1);

/** Six numbers for each vertex: its position and its normal, under a world pose and then `view`. */
export function skinVertices({ positions, normals, bones, skin }: Surface, world: Pose, view: Matrix4): Float32Array {
  const matrices = bones.map(({ joint, matrix }) => {
    const at = joint * JOINT;
    const place = new Matrix4().compose(
      new Vector3().fromArray(world, at),
      new Quaternion().fromArray(world, at + 3),
      UNSCALED,
    );
    return place.premultiply(view).multiply(new Matrix4().fromArray(matrix)).elements;
  });
  const out = new Float32Array(2 * positions.length);
  for (let vertex = 0; 3 * vertex < positions.length; vertex++) {
    const from = 3 * vertex;
    for (let slot = 4 * vertex; slot < 4 * vertex + (skin ? 4 : 1); slot++) {
      const weight = skin ? skin.weights[slot] : 1;
      const m = matrices[skin ? skin.bones[slot] : 0];
      if (weight === 0 || !m) continue;
      for (let k = 0; k < 3; k++) {
        out[2 * from + k] +=
          weight *
          (m[k] * positions[from] + m[4 + k] * positions[from + 1] + m[8 + k] * positions[from + 2] + m[12 + k]);
        if (normals)
          out[2 * from + 3 + k] +=
            weight * (m[k] * normals[from] + m[4 + k] * normals[from + 1] + m[8 + k] * normals[from + 2]);
      }
    }
  }
  return out;
}
