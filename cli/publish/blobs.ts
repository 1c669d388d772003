import { isSmall, SMALL, WITHHELD } from "../../project/site.ts";
import type { Contents } from "./contents.ts";

/** The blobs that pages use, by id: every clip's frames, and each character's mesh. `inline` ones are in bake.bin. */
export function siteBlobs({ stored, library }: Contents): Map<string, { file: string; inline: boolean }> {
  const blobs = new Map<string, { file: string; inline: boolean }>();
  const small = isSmall(stored.files);
  let room = small ? SMALL.bytes : 0;
  for (const { file, clips } of stored.files) for (const { blob } of clips) blobs.set(blob.id, { file, inline: small });
  for (const { body } of library.characters) {
    const blob = body.stored?.mesh?.blob;
    if (!blob || blob.id === WITHHELD.id || blobs.has(blob.id)) continue;
    room -= blob.bytes;
    blobs.set(blob.id, { file: body.file, inline: room >= 0 });
  }
  return blobs;
}
