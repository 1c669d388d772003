import { splitNote, withMark } from "./front-matter.ts";

/**
 * The unsaved text `mine`, begun from `base`, now that the file holds `disk`; null where the user must choose. What the
 * workbench itself does to a note meanwhile, which is to mark it or add to its end, is taken in.
 */
export function mergeNote(base: string | null, mine: string, disk: string | null): string | null {
  if (disk === base || disk === mine || disk === null) return mine;
  if (base === null) return null;
  const { mark } = splitNote(disk);
  if (withMark(base, mark) === disk) return withMark(mine, mark);
  const added = disk.startsWith(base) ? disk.slice(base.length) : "";
  return /^\n*## /.test(added) ? `${mine.replace(/\n*$/, "\n\n")}${added.trimStart()}` : null;
}
