import type { ExportedMesh } from "../../../exporters/gltf/export-passes.ts";
import { packArtOf } from "./creature.ts";

export function exportPackArt({ document, file, packArt }: ExportedMesh): void {
  if (!packArt) return;
  for (const material of document.getRoot().listMaterials()) {
    const art = packArtOf(file.creature, material.getName());
    if (art) material.getBaseColorTexture()?.setImage(art);
  }
}
