import { Box3, Matrix4, Quaternion, Vector3 } from "three";
import type { Quat } from "../../math/vector.ts";
import { floatsOf } from "../formats/gltf/read-document.ts";
import type { Scene } from "../scene/scene.ts";
import { isSound } from "./clean-takes.ts";

export interface Extents {
  /** Per node, the box around the vertices that mostly follow it, at rest. Empty where none do. */
  boxes: Box3[];
  /** Per node, whether any vertex follows it at all. */
  deforms: boolean[];
  vertices: number;
  /** Whether some vertex lies at no sound place, and so is in no box. */
  damaged: boolean;
}

/** Where the mesh lies about each bone, given the nodes' world matrices. */
export function meshExtents({ model, nodes }: Scene, world: readonly Matrix4[]): Extents {
  const extents: Extents = {
    boxes: nodes.map(() => new Box3()),
    deforms: nodes.map(() => false),
    vertices: 0,
    damaged: false,
  };
  const point = new Vector3();
  for (const { mesh, node, skin } of model?.parts ?? []) {
    const owners = skin?.joints ?? [node];
    const matrices = owners.map((owner, i) =>
      skin ? world[owner].clone().multiply(skin.inverseBind[i]) : world[owner],
    );
    for (const primitive of mesh.listPrimitives()) {
      const [positions, joints, weights] = ["POSITION", "JOINTS_0", "WEIGHTS_0"].map((semantic) => {
        const accessor = primitive.getAttribute(semantic);
        return accessor && (skin || semantic === "POSITION") ? floatsOf(accessor) : null;
      });
      if (!positions) continue;
      const used = primitive.getIndices()?.getArray();
      extents.vertices += used?.length ?? positions.length / 3;
      for (let vertex = 0; vertex < positions.length / 3; vertex++) {
        let slot = 0;
        let heaviest = 0;
        for (let i = 4 * vertex; joints && weights && i < 4 * vertex + 4; i++) {
          if (!(weights[i] > 0 && joints[i] < owners.length)) continue;
          extents.deforms[owners[joints[i]]] = true;
          if (weights[i] <= heaviest) continue;
          slot = joints[i];
          heaviest = weights[i];
        }
        if (skin && heaviest === 0) continue;
        extents.deforms[owners[slot]] = true;
        point.fromArray(positions, 3 * vertex).applyMatrix4(matrices[slot]);
        if (isSound(point.manhattanLength())) extents.boxes[owners[slot]].expandByPoint(point);
        else extents.damaged = true;
      }
    }
  }
  return extents;
}

/** The lowest and highest that the mesh of some nodes reaches once turned by `upright`; null where they have none. */
export function heightRange({ boxes }: Extents, nodes: readonly number[], upright: Quat): number[] | null {
  const box = nodes.reduce((whole, node) => whole.union(boxes[node]), new Box3());
  if (box.isEmpty()) return null;
  box.applyMatrix4(new Matrix4().makeRotationFromQuaternion(new Quaternion(...upright)));
  return [box.min.y, box.max.y];
}
