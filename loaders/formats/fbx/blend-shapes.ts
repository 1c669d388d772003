import type { Document, Mesh as GltfMesh } from "@gltf-transform/core";
import { clamp } from "../../../math/numbers.ts";
import { child, type FbxObject, propertiesOf, sourcesOf } from "./records.ts";

/** A blend shape as FBXLoader reads it: a difference for each vertex. */
export interface BlendShape {
  name: string;
  offsets: Float32Array<ArrayBuffer>;
}

/** Adds a geometry's blend shapes to its mesh as morph targets, at the weights that the file gives them. */
export function addBlendShapes(
  document: Document,
  mesh: GltfMesh,
  shapes: readonly BlendShape[],
  geometry: FbxObject | undefined,
  notices: string[],
): void {
  const channels = (geometry ? sourcesOf(geometry, "Deformer") : [])
    .flatMap((deformer) => sourcesOf(deformer, "Deformer"))
    .filter((channel) => channel.record.values[2] === "BlendShapeChannel" && sourcesOf(channel, "Geometry").length > 0);
  const [buffer] = document.getRoot().listBuffers();
  const weights = shapes.map(({ name, offsets }, i) => {
    // FBXLoader keeps the channels' order, and cuts some of their names short.
    const channel = channels.length === shapes.length ? channels[i] : undefined;
    const label = channel?.name || name;
    // A shape moves few of a body's vertices, and a face may have fifty.
    const accessor = document.createAccessor().setType("VEC3").setArray(offsets).setSparse(true).setBuffer(buffer);
    for (const primitive of mesh.listPrimitives())
      primitive.addTarget(document.createPrimitiveTarget(label).setAttribute("POSITION", accessor));
    if (!channel) return 0;
    if (sourcesOf(channel, "Geometry").length > 1)
      notices.push(`Its blend shape "${label}" has in-between shapes, and only the first of its shapes is kept.`);
    const { record } = channel;
    const percent = propertiesOf(record).get("DeformPercent")?.[0] ?? child(record, "DeformPercent")?.values[0];
    return clamp(Number(percent) / 100 || 0, -1, 1);
  });
  mesh.setWeights(weights);
}
