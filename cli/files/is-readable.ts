import { closeSync, openSync, readSync } from "node:fs";
import { hasTableName, isClipFile, isCreatureTable, SNIFFED_BYTES } from "../../loaders/scene/file-types.ts";

const head = Buffer.alloc(SNIFFED_BYTES);

/** Whether one of the readers is for this file. Only JSON has to be opened to tell. */
export function isReadable(path: string): boolean {
  if (!hasTableName(path)) return isClipFile(path);
  try {
    const file = openSync(path, "r");
    try {
      return isCreatureTable(head.subarray(0, readSync(file, head)));
    } finally {
      closeSync(file);
    }
  } catch {
    return false;
  }
}
