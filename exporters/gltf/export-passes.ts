import type { Document, Node } from "@gltf-transform/core";
import { PlugPoint } from "../../core/plug-point.ts";
import type { BakedFile } from "../../loaders/bake/baked-file.ts";
import type { Appearance } from "../../project/file/appearance.ts";

/** A character's mesh, on its way into an export. */
export interface ExportedMesh {
  document: Document;
  /** By their index in the skeleton. */
  joints: Node[];
  file: BakedFile;
  appearance: Appearance;
  packArt?: boolean;
}

/** Each changes the document in place, in this order. */
export const EXPORT_PASSES = new PlugPoint<(mesh: ExportedMesh) => void | Promise<void>>("export passes");
