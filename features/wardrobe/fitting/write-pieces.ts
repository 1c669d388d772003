import {
  type Document,
  type Extension,
  type GLTF,
  type Material,
  type Node,
  type Property,
  type Skin,
  TextureInfo,
} from "@gltf-transform/core";
import { type BufferGeometry, Matrix4, Quaternion, Vector3 } from "three";
import type { Label } from "./catalogue.ts";
import { ATTRIBUTES, type Bound } from "./surfaces.ts";
import type { Fitting } from "./tailor.ts";

/** Adds fitted pieces to a character's document. */
export class PieceWriter {
  private readonly copies = new Map<Property, Property>();
  private skin?: Skin;

  constructor(
    private readonly document: Document,
    private readonly bound: Bound,
  ) {}

  add({ shape, hung }: Fitting["pieces"][number], label: Label): Node {
    const { document, bound } = this;
    const name = shape.name || label.choice;
    const mesh = document.createMesh(name);
    const node = document.createNode(name).setMesh(mesh).setExtras({ piece: label });
    for (const { geometry, material } of shape.sheets) {
      if (hung)
        geometry
          .translate(-hung.origin.x, -hung.origin.y, -hung.origin.z)
          .deleteAttribute("skinIndex")
          .deleteAttribute("skinWeight");
      const primitive = document.createPrimitive().setMaterial(material && this.copyOf(material));
      for (const [semantic, accessor] of this.accessorsOf(geometry)) primitive.setAttribute(semantic, accessor);
      mesh.addPrimitive(primitive.setIndices(this.accessor("SCALAR", Uint32Array.from(geometry.index?.array ?? []))));
    }
    if (hung) {
      const [position, turn, scale] = [new Vector3(), new Quaternion(), new Vector3()];
      bound.frames[hung.joint]
        .clone()
        .invert()
        .multiply(new Matrix4().makeTranslation(hung.origin))
        .decompose(position, turn, scale);
      node.setTranslation(position.toArray()).setRotation(turn.normalize().toArray()).setScale(scale.toArray());
      bound.joints[hung.joint].addChild(node);
    } else document.getRoot().getDefaultScene()?.addChild(node.setSkin(this.sharedSkin()));
    return node;
  }

  private accessorsOf({ attributes }: BufferGeometry) {
    return Object.entries(ATTRIBUTES).flatMap(([name, semantic]) => {
      if (!attributes[name]) return [];
      const { array, itemSize } = attributes[name];
      const numbers = name === "skinIndex" ? Uint16Array.from(array) : Float32Array.from(array);
      return [[semantic, this.accessor(`VEC${itemSize}` as GLTF.AccessorType, numbers)] as const];
    });
  }

  private accessor(
    type: GLTF.AccessorType,
    array: Float32Array<ArrayBuffer> | Uint16Array<ArrayBuffer> | Uint32Array<ArrayBuffer>,
  ) {
    return this.document
      .createAccessor()
      .setType(type)
      .setArray(array)
      .setBuffer(this.document.getRoot().listBuffers()[0]);
  }

  private sharedSkin(): Skin {
    const { joints, frames } = this.bound;
    this.skin ??= joints
      .reduce((skin, joint) => skin.addJoint(joint), this.document.createSkin())
      .setInverseBindMatrices(
        this.accessor("MAT4", Float32Array.from(frames.flatMap((frame) => frame.clone().invert().elements))),
      );
    return this.skin;
  }

  /** glTF-Transform's own way to copy between documents is in a package that brings a native image library with it. */
  private copyOf(material: Material): Material {
    const source = (this.document.constructor as typeof Document).fromGraph(material.getGraph());
    for (const extension of source?.getRoot().listExtensionsUsed() ?? [])
      if (/materials|texture_transform|webp|avif/.test(extension.extensionName))
        this.document.createExtension(extension.constructor as new (document: Document) => Extension);
    const resolve = (property: Property): Property => {
      if (property instanceof TextureInfo) return property;
      const Kind = property.constructor as new (graph: unknown) => Property;
      if (!this.copies.has(property))
        this.copies.set(property, new Kind(this.document.getGraph()).copy(property, resolve));
      return this.copies.get(property) as Property;
    };
    return resolve(material) as Material;
  }
}
