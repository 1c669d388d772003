import { type BufferAttribute, Matrix3, Matrix4, type Mesh, type Object3D, Quaternion, Vector3 } from "three";

/** Something that turns to look. Its centre and its turns are in the model's space at rest, where it looks along +Z. */
export interface Eye {
  centre: Vector3;
  /** What carries it about, and the inverse of that one's world matrix at rest. */
  carrier: Object3D;
  fromRest: Matrix4;
  turn(turn: Quaternion): void;
}

/** Some of a mesh's vertices. `toRest` takes them to the model's space. */
export interface Patch {
  mesh: Mesh;
  vertices: number[];
  /** Where they are in that space. */
  points: Vector3[];
  carrier: Object3D;
  toRest: Matrix4;
}

/** The model must be at rest. */
export function boneEye(bone: Object3D, carrier: Object3D): Eye {
  const [rest, above] = [bone.quaternion.clone(), carrier.getWorldQuaternion(new Quaternion())];
  return {
    centre: bone.getWorldPosition(new Vector3()),
    carrier,
    fromRest: carrier.matrixWorld.clone().invert(),
    turn: (turn) => void bone.quaternion.copy(above).invert().multiply(turn).multiply(above).multiply(rest),
  };
}

/** It turns the vertices themselves, before morphs and skinning, since both eyes may be one mesh on one bone. */
export function meshEye(patches: readonly Patch[], centre: Vector3): Eye {
  const [{ carrier }] = patches;
  const turners = patches.map(vertexTurner);
  const [matrix, back] = [new Matrix4(), new Matrix4().makeTranslation(centre.clone().negate())];
  const last = new Quaternion();
  return {
    centre,
    carrier,
    fromRest: carrier.matrixWorld.clone().invert(),
    turn(turn) {
      if (turn.equals(last)) return;
      matrix.makeRotationFromQuaternion(last.copy(turn)).setPosition(centre).multiply(back);
      for (const turner of turners) turner(matrix);
    },
  };
}

function vertexTurner({ mesh, vertices, toRest }: Patch): (inRest: Matrix4) => void {
  const { position, normal } = mesh.geometry.attributes as Record<string, BufferAttribute>;
  const [points, normals] = [position, normal].map((attribute) =>
    attribute ? vertices.map((vertex) => new Vector3().fromBufferAttribute(attribute, vertex)) : [],
  );
  const [local, linear, v] = [new Matrix4(), new Matrix3(), new Vector3()];
  return (inRest) => {
    linear.getNormalMatrix(local.copy(toRest).invert().multiply(inRest).multiply(toRest));
    vertices.forEach((vertex, i) => {
      position.setXYZ(vertex, ...v.copy(points[i]).applyMatrix4(local).toArray());
      normal?.setXYZ(vertex, ...v.copy(normals[i]).applyNormalMatrix(linear).toArray());
    });
    for (const attribute of [position, normal]) if (attribute) attribute.needsUpdate = true;
  };
}
