import type { MeshPass } from "../../../cli/baking/mesh-passes.ts";
import { appearanceOf } from "../../../project/file/appearance.ts";

export const WARDROBES: MeshPass = {
  prepare: async (...source) => (await import("./wardrobes.ts")).stockWardrobes(...source),
  problems: async ({ name, body }, project) =>
    (await import("../fitting/wear.ts")).wornBy(body, appearanceOf(project, name)).problems,
  async watched(root, models, { ignore, characters = {} }) {
    const { fittingKey, wardrobeFiles } = await import("./wardrobes.ts");
    const files = await wardrobeFiles(root, models, ignore);
    return { files, settings: files.length > 0 && Object.values(characters).flatMap(({ parts }) => fittingKey(parts)) };
  },
  publishMesh: async (mesh) => (await import("./publish.ts")).publishWardrobe(mesh),
};
