import { formatOf } from "../../loaders/bake/formats.ts";
import type { BakeOptions, RigOverride } from "../../loaders/scene/bake-options.ts";
import { valueAt } from "./edit.ts";
import type { ClipOverride, Project } from "./schema.ts";

export const rigOverrideOf = (project: Project, file: string): RigOverride =>
  valueAt(project, ["files", file, "rig"]) ?? {};

export const clipOverrideOf = (project: Project, file: string, clip: string): ClipOverride =>
  valueAt(project, ["files", file, "clips", clip]) ?? {};

export function bakeOptionsOf(project: Project, file: string): BakeOptions {
  const { skins, packs } = project.textures ?? {};
  return formatOf(file)?.textured ? { skins, packs } : rigOverrideOf(project, file);
}
