/** An engine's glTF importer, and the extensions for meshes, materials and textures that its source lists. */
export interface Importer {
  name: string;
  extensions: readonly string[];
}

const materials = (...names: string[]): string[] => names.map((name) => `KHR_materials_${name}`);
const COMMON = ["KHR_texture_transform", ...materials("unlit", "pbrSpecularGlossiness")];

/** Quantization is undone for all of them, so it is left off the lists of the two that have it. */
export const IMPORTERS = {
  // modules/gltf/gltf_document.cpp
  godot: { name: "Godot", extensions: [...COMMON, "EXT_texture_webp", ...materials("emissive_strength")] },
  // GltfImport.cs, without the optional packages
  unity: { name: "glTFast", extensions: [...COMMON, ...materials("variants", "transmission", "clearcoat")] },
  // InterchangeGltfTranslator.cpp
  unreal: {
    name: "Unreal",
    extensions: [
      ...COMMON,
      ...materials("variants", "transmission", "clearcoat", "ior", "sheen", "specular", "emissive_strength"),
    ],
  },
} satisfies Record<string, Importer>;
