import type { Document, Material, Mesh, Primitive, vec3 } from "@gltf-transform/core";
import { Color, Vector3 } from "three";
import type { DemoDocument } from "../rig/skeleton-document.ts";
import { GLOW, type MaterialName, PALETTE, type Piece } from "./part.ts";

const WHITE = new Color("white");

/** A mesh with one primitive for each material. `finish` may add to a primitive, given the pieces in it. */
export function meshOf<Kind extends Piece>(
  target: DemoDocument,
  name: string,
  pieces: readonly Kind[],
  finish?: (primitive: Primitive, alike: Kind[]) => void,
): Mesh {
  const mesh = target.document.createMesh(name);
  for (const materialName of new Set(pieces.map((piece) => piece.material))) {
    const alike = pieces.filter((piece) => piece.material === materialName);
    const made = primitive(target, alike).setMaterial(material(target.document, materialName));
    finish?.(made, alike);
    mesh.addPrimitive(made);
  }
  return mesh;
}

export function vectors({ geometry }: Piece, name: "position" | "normal"): Vector3[] {
  const attribute = geometry.attributes[name];
  return Array.from({ length: attribute.count }, (_, i) => new Vector3().fromBufferAttribute(attribute, i));
}

/** One attribute of several pieces, end to end. */
export function joined(pieces: readonly Piece[], name: "position" | "normal") {
  return new Float32Array(pieces.flatMap(({ geometry }) => [...geometry.attributes[name].array]));
}

function primitive({ document, accessor }: DemoDocument, pieces: readonly Piece[]): Primitive {
  const [colours, indices]: number[][] = [[], []];
  for (const piece of pieces) {
    for (const corner of piece.geometry.index?.array ?? []) indices.push(colours.length / 3 + corner);
    for (const point of vectors(piece, "position")) colours.push(...(piece.tint?.(point) ?? WHITE));
  }
  return document
    .createPrimitive()
    .setIndices(accessor("SCALAR", new Uint16Array(indices)))
    .setAttribute("POSITION", accessor("VEC3", joined(pieces, "position")))
    .setAttribute("NORMAL", accessor("VEC3", joined(pieces, "normal")))
    .setAttribute("COLOR_0", pieces.some((piece) => piece.tint) ? accessor("VEC3", new Float32Array(colours)) : null);
}

function material(document: Document, name: MaterialName): Material {
  const made = document.getRoot().listMaterials();
  return (
    made.find((each) => each.getName() === name) ??
    document
      .createMaterial(name)
      .setBaseColorFactor([...(new Color(PALETTE[name]).toArray() as vec3), 1])
      .setEmissiveFactor(new Color(GLOW[name] ?? "black").toArray() as vec3)
      .setMetallicFactor(0)
      .setRoughnessFactor(0.8)
  );
}
