import type { Document, Primitive, PrimitiveTarget } from "@gltf-transform/core";
import { Vector3 } from "three";
import { InputError } from "../../core/errors.ts";
import { prune } from "../../loaders/bake/prune.ts";
import { accessorOf } from "../../loaders/formats/gltf/io.ts";
import { floatsOf } from "../../loaders/formats/gltf/read-document.ts";
import type { Importer } from "./importers.ts";

const IMAGE_EXTENSIONS: Record<string, string> = { "image/webp": "EXT_texture_webp", "image/avif": "EXT_texture_avif" };

/**
 * Leaves a document with only the extensions that an importer has. Quantized vertices become floats, and images that it
 * cannot read become PNG. Gives the names of the extensions whose effect is lost.
 */
export async function fitImporter(document: Document, importer: Importer): Promise<string[]> {
  const root = document.getRoot();
  for (const primitive of root.listMeshes().flatMap((mesh) => mesh.listPrimitives())) {
    dequantize(primitive, true);
    for (const target of primitive.listTargets()) dequantize(target, false);
    // Godot makes tangents for every morph target, and reports an error for each that has no UVs.
    if (primitive.listTargets().length > 0 && !primitive.getAttribute("TEXCOORD_0")) {
      const zeros = new Float32Array(2 * (primitive.getAttribute("POSITION")?.getCount() ?? 0));
      primitive.setAttribute("TEXCOORD_0", accessorOf(document, "VEC2", zeros));
    }
  }
  const lacking = root.listExtensionsUsed().filter(({ extensionName }) => !importer.extensions.includes(extensionName));
  // Without it, the indices themselves would be wrong.
  if (lacking.some(({ extensionName }) => extensionName === "KHR_mesh_primitive_restart"))
    throw new InputError(
      `${importer.name} cannot read a mesh that uses KHR_mesh_primitive_restart. Export the source as plain triangles.`,
    );
  const lost = lacking.filter((extension) => extension.listProperties().some((each) => each.listParents().length > 0));
  for (const extension of lacking) extension.dispose();
  prune(document);
  for (const texture of root.listTextures()) {
    const extension = IMAGE_EXTENSIONS[texture.getMimeType()];
    if (extension && !importer.extensions.includes(extension)) await (await import("./to-png.ts")).toPng(texture);
  }
  return lost.map(({ extensionName }) => extensionName);
}

/** Rounding left directions off unit length. A morph target's are offsets, which have any length. */
function dequantize(owner: Primitive | PrimitiveTarget, normalize: boolean): void {
  const vector = new Vector3();
  for (const semantic of owner.listSemantics().filter((name) => /^(POSITION|NORMAL|TANGENT|TEXCOORD)/.test(name))) {
    const accessor = owner.getAttribute(semantic);
    if (!accessor || accessor.getArray() instanceof Float32Array) continue;
    const values = Float32Array.from(floatsOf(accessor));
    if (normalize && /^(NORMAL|TANGENT)$/.test(semantic))
      for (let at = 0; at < values.length; at += accessor.getElementSize())
        vector.fromArray(values, at).normalize().toArray(values, at);
    accessor.setArray(values).setNormalized(false);
  }
}
