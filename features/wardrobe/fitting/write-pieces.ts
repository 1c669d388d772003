import type { Accessor, Document, Extension, GLTF, Material, Node, Property, TypedArray } from "@gltf-transform/core";
import { Matrix4, Quaternion, Vector3 } from "three";
import { lazy, perObject } from "../../../core/memo.ts";
import type { Label } from "./catalogue.ts";
import { ATTRIBUTES, type Bound } from "./surfaces.ts";
import type { Fitting } from "./tailor.ts";

/** Returns what adds a fitted piece to a character's document. */
export function pieceWriter(
  document: Document,
  { joints, frames }: Bound,
): (piece: Fitting["pieces"][number], label: Label) => Node {
  const root = document.getRoot();
  const accessor = (type: GLTF.AccessorType, array: TypedArray): Accessor =>
    document.createAccessor().setType(type).setArray(array).setBuffer(root.listBuffers()[0]);
  const skin = lazy(() => {
    const inverses = accessor("MAT4", Float32Array.from(frames.flatMap((frame) => frame.clone().invert().elements)));
    return joints.reduce((all, joint) => all.addJoint(joint), document.createSkin()).setInverseBindMatrices(inverses);
  });
  const copyOf = materialCopier(document);

  return ({ shape, hung }, label) => {
    const name = shape.name || label.choice;
    const mesh = document.createMesh(name);
    const node = document.createNode(name).setMesh(mesh).setExtras({ piece: label });
    for (const { geometry, material } of shape.sheets) {
      if (hung) {
        geometry.deleteAttribute("skinIndex").deleteAttribute("skinWeight");
        geometry.translate(-hung.origin.x, -hung.origin.y, -hung.origin.z);
      }
      const primitive = document.createPrimitive().setMaterial(material && copyOf(material));
      for (const [attribute, semantic] of Object.entries(ATTRIBUTES)) {
        if (!geometry.hasAttribute(attribute)) continue;
        const { array, itemSize } = geometry.attributes[attribute];
        const numbers = attribute === "skinIndex" ? Uint16Array.from(array) : Float32Array.from(array);
        primitive.setAttribute(semantic, accessor(`VEC${itemSize}` as GLTF.AccessorType, numbers));
      }
      mesh.addPrimitive(primitive.setIndices(accessor("SCALAR", Uint32Array.from(geometry.index?.array ?? []))));
    }
    if (hung) {
      const [position, turn, scale] = [new Vector3(), new Quaternion(), new Vector3()];
      const local = frames[hung.joint].clone().invert().multiply(new Matrix4().makeTranslation(hung.origin));
      local.decompose(position, turn, scale);
      node.setTranslation(position.toArray()).setRotation(turn.normalize().toArray()).setScale(scale.toArray());
      joints[hung.joint].addChild(node);
    } else root.getDefaultScene()?.addChild(node.setSkin(skin()));
    return node;
  };
}

/** glTF-Transform's own way to copy between documents is in a package that brings a native image library with it. */
function materialCopier(document: Document): (material: Material) => Material {
  const resolve: (property: Property) => Property = perObject((property: Property) => {
    if (property.propertyType === "TextureInfo") return property;
    const Kind = property.constructor as new (graph: unknown) => Property;
    return new Kind(document.getGraph()).copy(property, resolve);
  });
  return (material) => {
    const source = (document.constructor as typeof Document).fromGraph(material.getGraph());
    for (const extension of source?.getRoot().listExtensionsUsed() ?? [])
      if (/materials|texture_transform|webp|avif/.test(extension.extensionName))
        document.createExtension(extension.constructor as new (document: Document) => Extension);
    return resolve(material) as Material;
  };
}
