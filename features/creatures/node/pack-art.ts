import type { MeshPass } from "../../../cli/baking/mesh-passes.ts";
import type { Sheet } from "../boxes/creature.ts";

/** Keeps art from resource packs, and their paths, out of reports unless the project file allows it. */
export const PACK_ART: MeshPass = {
  publishFile({ creature }, { meshes, packArt }) {
    const sheetOf = ({ name, step, path, size, pixels, cutout, png, packPng }: Sheet): Sheet => ({
      ...{ name, step, size, pixels, cutout },
      path: step === "pack" ? null : path,
      png: meshes ? png : new Uint8Array(),
      ...(packArt && packPng && { packPng }),
    });
    return { creature: creature && { ...creature, sheets: creature.sheets.map(sheetOf) } };
  },
  withheld(characters, { textures }) {
    const names = characters
      .filter(({ body }) => body.creature?.sheets.some((sheet) => sheet.packPng))
      .map(({ name }) => name);
    if (names.length === 0 || textures?.publishPacks) return;
    return `art from resource packs is left out, so a fallback is worn by ${names.join(", ")}. If its licence allows, set textures.publishPacks to true in gaitbench.json.`;
  },
};
