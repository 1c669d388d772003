import { closeSync, openSync, readSync } from "node:fs";
import { attempt } from "../../core/errors.ts";
import { formatOf, isClipFile, SNIFFED_BYTES } from "../../loaders/bake/formats.ts";

const head = Buffer.alloc(SNIFFED_BYTES);

/** Whether one of the readers is for this file. Only one with a common extension has to be opened to tell. */
export function isReadable(path: string): boolean {
  const recognises = formatOf(path)?.recognises;
  if (!recognises) return isClipFile(path);
  const file = attempt(() => openSync(path, "r"));
  if (file === undefined) return false;
  const recognised = attempt(() => recognises(head.subarray(0, readSync(file, head))));
  closeSync(file);
  return recognised ?? false;
}
