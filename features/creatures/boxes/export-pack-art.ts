import type { ExportedMesh } from "../../../exporters/gltf/export-passes.ts";
import { materialName } from "./creature.ts";

export function exportPackArt({ document, file, packArt }: ExportedMesh): void {
  for (const [i, { packPng }] of (packArt && file.creature ? file.creature.sheets : []).entries()) {
    const material = document
      .getRoot()
      .listMaterials()
      .find((each) => each.getName() === materialName(i));
    if (packPng) material?.getBaseColorTexture()?.setImage(packPng);
  }
}
