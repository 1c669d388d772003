import { readFile } from "node:fs/promises";
import { decodeText } from "../../core/decode-text.ts";
import { fold } from "../../loaders/scene/sidecars.ts";
import { splitNote } from "../../project/notes/front-matter.ts";
import { isNote } from "./addresses.ts";
import { listNoteFiles } from "./folder.ts";

/**
 * Sorts a project's notes, by name, for a report of `characters`. `report: true` may be about anything, so it holds only
 * for the `whole` project. A note that names characters goes in only with all of them.
 */
export async function sortNotes(
  root: string,
  characters: readonly string[],
  whole: boolean,
): Promise<{ published: string[]; withheld: string[] }> {
  const sorted = { published: [] as string[], withheld: [] as string[] };
  const present = characters.map(fold);
  for (const { name, path, ignored } of await listNoteFiles(root)) {
    if (!isNote(name) || ignored) continue;
    const { mark } = splitNote(await readFile(path).then(decodeText, () => ""));
    const goes = Array.isArray(mark) ? mark.every((each) => present.includes(fold(each))) : mark && whole;
    sorted[goes ? "published" : "withheld"].push(name);
  }
  return sorted;
}
