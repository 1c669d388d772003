import {
  type Document,
  type Material as GltfMaterial,
  type Texture as GltfTexture,
  ImageUtils,
} from "@gltf-transform/core";
import type { Material, MeshPhongMaterial, Texture } from "three";
import { tgaToPng } from "../../scene/tga.ts";
import type { MeshContext } from "./meshes.ts";
import { child, type FbxObject, sourcesOf } from "./records.ts";

export type MaterialMaker = (material: Material) => Promise<GltfMaterial>;

/** Turns FBXLoader's materials into glTF ones, each once, with their image bytes passed through. */
export function materialMaker(document: Document, context: MeshContext): MaterialMaker {
  const materials = new Map<Material, GltfMaterial>();
  const textures = new Map<string, GltfTexture | null>();

  const textureOf = async (map: Texture | null): Promise<GltfTexture | null> => {
    const object = context.objects.get((map as { ID?: number } | null)?.ID ?? -1);
    if (!object) return null;
    const path = pathOf(object);
    if (!textures.has(path)) {
      const found = embedded(path, context) ?? (await context.sidecars(path));
      const image = found && /\.tga$/i.test(path) ? tgaToPng(found) : found;
      const type = image && ImageUtils.getMimeType(image);
      const name = path.split(/[\\/]/).pop();
      if (!type) {
        const cause = found ? "is not PNG, JPEG or TGA" : "is not in the project";
        if (name) context.notices.push(`Its texture "${name}" ${cause}, so it is drawn without it.`);
      }
      textures.set(path, type ? document.createTexture(name).setImage(new Uint8Array(image)).setMimeType(type) : null);
    }
    return textures.get(path) ?? null;
  };

  return async (source) => {
    const made = materials.get(source);
    if (made) return made;
    const { color, map, normalMap, alphaMap, name } = source as MeshPhongMaterial;
    const base = await textureOf(map);
    // In FBX a texture replaces the colour, where in glTF it would be multiplied by it.
    const [r, g, b] = base ? [1, 1, 1] : map && color.getHex() === 0 ? [0.6, 0.6, 0.6] : color.toArray();
    const material = document
      .createMaterial(name)
      .setBaseColorFactor([r, g, b, 1])
      .setBaseColorTexture(base)
      .setNormalTexture(await textureOf(normalMap))
      .setAlphaMode(alphaMap && base ? "MASK" : "OPAQUE")
      .setDoubleSided(true)
      .setMetallicFactor(0)
      .setRoughnessFactor(0.8);
    materials.set(source, material);
    return material;
  };
}

function pathOf(object: FbxObject): string {
  const records = [object, ...sourcesOf(object, "Video")].map(({ record }) => record);
  const paths = records.flatMap((record) =>
    ["RelativeFilename", "FileName", "Filename"].map((name) => child(record, name)),
  );
  return String(paths.find((path) => path?.values[0])?.values[0] ?? "");
}

/** An image used by several textures is embedded only once, so it is looked up by its path. */
function embedded(path: string, { objects }: MeshContext): Uint8Array | null {
  for (const object of objects.values()) {
    if (object.record.name !== "Video") continue;
    if (![object, ...object.targets.map((link) => link.object)].some((each) => pathOf(each) === path)) continue;
    const values = child(object.record, "Content")?.values ?? [];
    const [first] = values;
    const bytes =
      first instanceof Uint8Array
        ? first
        : Uint8Array.from(values.map(String).map(atob).join(""), (c) => c.charCodeAt(0));
    if (bytes.length > 0) return bytes;
  }
  return null;
}
