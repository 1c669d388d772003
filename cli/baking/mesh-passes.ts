import type { Document, Property } from "@gltf-transform/core";
import { PlugPoint } from "../../core/plug-point.ts";
import type { Problem, StoredFile } from "../../loaders/bake/baked-file.ts";
import type { Project } from "../../project/file/schema.ts";
import type { Character } from "../../project/library/character.ts";
import type { Location } from "../files/locate.ts";
import type { OpenProject } from "./open-project.ts";

/** One character's mesh, on its way into a report. */
export interface PublishedMesh {
  location: Location;
  project: Project;
  character: Character;
  /** The characters that the report leaves out. */
  others: readonly Character[];
  /** As it was baked, and as a document to change. */
  glb: Uint8Array;
  document: Document;
  /** The only extras that are published, and the further files that the mesh draws on. A pass adds to both. */
  extras: Map<Property, Record<string, unknown>>;
  inputs: Set<string>;
}

/** What a feature does to meshes, in Node. Only what draws, exports or publishes needs this; measuring never waits for it. */
export interface MeshPass {
  prepare?(location: Location, opened: OpenProject, characters: readonly Character[]): Promise<void>;
  /** What is wrong with a character that has been prepared. */
  problems?(character: Character, project: Project): Promise<Pick<Problem, "file" | "message">[]>;
  /** The files besides `files` that `prepare` reads, and the settings that it goes by. */
  watched?(root: string, files: readonly string[], project: Project): Promise<{ files: string[]; settings: unknown }>;
  publishMesh?(mesh: PublishedMesh): Promise<void>;
  /** Its own fields of a stored file, as far as they may be published. */
  publishFile?(file: StoredFile, allowed: { meshes: boolean; packArt: boolean }): Partial<StoredFile>;
  /** Says what a report or an export of these characters leaves out. */
  withheld?(characters: readonly Character[], project: Project): string | undefined;
}

export const MESH_PASSES = new PlugPoint<MeshPass>("mesh passes");

export async function prepareMeshes(
  location: Location,
  opened: OpenProject,
  characters: readonly Character[],
): Promise<void> {
  for (const pass of MESH_PASSES.all) await pass.prepare?.(location, opened, characters);
}
