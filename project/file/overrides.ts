import { hasTableName } from "../../loaders/formats/file-types.ts";
import { valueAt } from "./edit.ts";
import type { ClipOverride, Project, RigOverride, TextureSources } from "./schema.ts";

export const rigOverrideOf = (project: Project, file: string): RigOverride =>
  valueAt(project, ["files", file, "rig"]) ?? {};

export const clipOverrideOf = (project: Project, file: string, clip: string): ClipOverride =>
  valueAt(project, ["files", file, "clips", clip]) ?? {};

/** All in the project file that one file's bake depends on. */
export type BakeOptions = RigOverride & TextureSources;

export function bakeOptionsOf(project: Project, file: string): BakeOptions {
  const { skins, packs } = project.textures ?? {};
  return hasTableName(file) ? { skins, packs } : rigOverrideOf(project, file);
}
