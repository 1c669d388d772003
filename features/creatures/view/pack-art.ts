import type { Mesh, MeshStandardMaterial, Object3D } from "three";
import type { Dressing } from "../../../components/stage/dressing.ts";
import type { BakedFile } from "../../../loaders/bake/baked-file.ts";
import { packArtOf } from "../boxes/creature.ts";

/** A baked mesh never holds art from a resource pack, so that publishing it is safe. */
export async function wearPackArt(model: Object3D, { creature }: BakedFile): Promise<Dressing> {
  for (const { material } of model.getObjectsByProperty("isMesh", true) as Mesh<never, MeshStandardMaterial>[]) {
    const art = packArtOf(creature, material.name);
    const options = { premultiplyAlpha: "none", colorSpaceConversion: "none" } as const;
    if (art && material.map) material.map.image = await createImageBitmap(new Blob([art as BlobPart]), options);
  }
  return {};
}
