import { createIO } from "../../loaders/formats/gltf/io.ts";
import type { Character } from "../../project/library/character.ts";
import { fitImporter } from "./fit-importer.ts";
import type { Importer } from "./importers.ts";
import { type Look, openBody } from "./open-body.ts";
import { movedChannels, type Take, writeAnimation } from "./write-animation.ts";

export interface GlbOptions extends Look {
  /** Is told what of the character's looks the GLB could not carry. */
  warn?(message: string): void;
}

/** The character with some clips, which must be on its skeleton, as a GLB that `importer` can read. */
export async function writeGlb(
  character: Character,
  takes: readonly Take[],
  options: GlbOptions = {},
  importer?: Importer,
): Promise<Uint8Array> {
  const body = await openBody(character.body, character.name, options);
  const root = body.document.getRoot();
  const { unread = [], ...extras } = root.getExtras() as { unread?: string[] };
  root.setExtras(extras);
  if (unread.length > 0)
    options.warn?.(`${character.name} is exported without ${unread.join(", ")}, which Gaitbench does not read.`);
  const lost = importer ? await fitImporter(body.document, importer) : [];
  if (lost.length > 0)
    options.warn?.(`${character.name} is exported without ${lost.join(", ")}, which ${importer?.name} does not read.`);
  const clips = takes.map(({ clip }) => clip);
  const moved = movedChannels(clips, character.rig.skeleton.rest);
  for (const take of takes) writeAnimation(body, take, moved);
  return (await createIO()).writeBinary(body.document);
}
