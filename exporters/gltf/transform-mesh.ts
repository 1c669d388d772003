import type { Accessor, Mesh, Primitive, PrimitiveTarget } from "@gltf-transform/core";
import { Matrix3, type Matrix4, Vector3 } from "three";
import { floatsOf } from "../../loaders/formats/gltf/read-document.ts";

/** The mesh with its vertices moved by `matrix`. It is a copy, since another skin may use the mesh or its accessors. */
export function transformMesh(mesh: Mesh, matrix: Matrix4): Mesh {
  const linear = new Matrix3().setFromMatrix4(matrix);
  const size = Math.cbrt(Math.abs(linear.determinant()));
  const rotation = linear.clone().multiplyScalar(1 / size);
  const normals = new Matrix3().getNormalMatrix(matrix).multiplyScalar(size);
  const ofVertices = mapper({
    POSITION: (v) => v.applyMatrix4(matrix),
    NORMAL: (v) => v.applyMatrix3(normals).normalize(),
    TANGENT: (v) => v.applyMatrix3(rotation).normalize(),
  });
  const ofOffsets = mapper({
    POSITION: (v) => v.applyMatrix3(linear),
    NORMAL: (v) => v.applyMatrix3(normals),
    TANGENT: (v) => v.applyMatrix3(rotation),
  });
  const copy = mesh.clone();
  for (const primitive of mesh.listPrimitives()) {
    const made = ofVertices(primitive.clone());
    for (const target of primitive.listTargets()) made.removeTarget(target).addTarget(ofOffsets(target.clone()));
    copy.removePrimitive(primitive).addPrimitive(made);
  }
  return copy;
}

/** Replaces the attributes that `changes` names. Primitives that shared one still do. */
function mapper(changes: Record<string, (vector: Vector3) => Vector3>) {
  const made = new Map<Accessor, Accessor>();
  const vector = new Vector3();
  return <Owner extends Primitive | PrimitiveTarget>(owner: Owner): Owner => {
    for (const [semantic, change] of Object.entries(changes)) {
      const source = owner.getAttribute(semantic);
      if (!source) continue;
      if (!made.has(source)) {
        const values = Float32Array.from(floatsOf(source));
        for (let at = 0; at < values.length; at += source.getElementSize())
          change(vector.fromArray(values, at)).toArray(values, at);
        made.set(source, source.clone().setArray(values).setNormalized(false));
      }
      owner.setAttribute(semantic, made.get(source) ?? null);
    }
    return owner;
  };
}
