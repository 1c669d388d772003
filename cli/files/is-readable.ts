import { closeSync, openSync, readSync } from "node:fs";
import { formatOf, isClipFile, SNIFFED_BYTES } from "../../loaders/bake/formats.ts";

const head = Buffer.alloc(SNIFFED_BYTES);

/** Whether one of the readers is for this file. Only one with a common extension has to be opened to tell. */
export function isReadable(path: string): boolean {
  const recognises = formatOf(path)?.recognises;
  if (!recognises) return isClipFile(path);
  try {
    const file = openSync(path, "r");
    try {
      return recognises(head.subarray(0, readSync(file, head)));
    } finally {
      closeSync(file);
    }
  } catch {
    return false;
  }
}
