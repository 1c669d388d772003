import type { Node } from "@gltf-transform/core";
import { Matrix4, Triangle, Vector3 } from "three";
import { createIO } from "../../../loaders/formats/gltf/io.ts";
import { floatsOf } from "../../../loaders/formats/gltf/read-document.ts";
import type { Vec3 } from "../../../math/vector.ts";

/** A vertex of a mesh at rest, in the character's space. */
export interface Patch {
  point: Vec3;
  /** The square metres that it stands for, so that finely modelled fingers do not outweigh an arm. */
  area: number;
  /** The joint that it mostly follows. */
  joint: number;
  skinned: boolean;
}

/** The surface of a baked mesh. */
export async function readSurface(glb: Uint8Array): Promise<Patch[]> {
  const document = await (await createIO()).readBinary(glb);
  return document.getRoot().getDefaultScene()?.listChildren().flatMap(patchesUnder) ?? [];
}

const jointOf = (node: Node | null): number =>
  node ? ((node.getExtras().joint as number | undefined) ?? jointOf(node.getParentNode())) : 0;

function patchesUnder(node: Node): Patch[] {
  const skin = node.getSkin();
  const inverseBind = skin?.getInverseBindMatrices()?.getArray();
  const owners = (skin?.listJoints() ?? [node]).map((owner, i) => {
    const matrix = new Matrix4().fromArray(owner.getWorldMatrix());
    if (inverseBind) matrix.multiply(new Matrix4().fromArray(inverseBind, 16 * i));
    return { matrix, joint: jointOf(owner) };
  });
  const own = (node.getMesh()?.listPrimitives() ?? []).flatMap((primitive) => {
    const [positions, joints, weights] = ["POSITION", "JOINTS_0", "WEIGHTS_0"].map((semantic) => {
      const accessor = primitive.getAttribute(semantic);
      return accessor && floatsOf(accessor);
    });
    if (!positions) return [];
    const vertices = Array.from({ length: positions.length / 3 }, (_, vertex) => {
      let heaviest = 4 * vertex;
      for (let i = heaviest + 1; weights && i < 4 * vertex + 4; i++) if (weights[i] > weights[heaviest]) heaviest = i;
      const { matrix, joint } = (skin && joints && owners[joints[heaviest]]) || owners[0];
      return { at: new Vector3().fromArray(positions, 3 * vertex).applyMatrix4(matrix), joint, area: 0 };
    });
    const indices = primitive.getIndices()?.getArray() ?? [...vertices.keys()];
    const triangle = new Triangle();
    for (let i = 0; i + 2 < indices.length; i += 3) {
      const [a, b, c] = [vertices[indices[i]], vertices[indices[i + 1]], vertices[indices[i + 2]]];
      const third = a && b && c ? triangle.set(a.at, b.at, c.at).getArea() / 3 : 0;
      if (third > 0) for (const corner of [a, b, c]) corner.area += third;
    }
    return vertices
      .filter(({ area }) => area > 0)
      .map(({ at, joint, area }): Patch => ({ point: at.toArray(), area, joint, skinned: skin !== null }));
  });
  return own.concat(node.listChildren().flatMap(patchesUnder));
}
