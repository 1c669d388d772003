import { lstat, realpath, stat } from "node:fs/promises";
import { join, sep } from "node:path";
import { ignoreOf, listFiles, matcher } from "../files/find-files.ts";

export const NOTES_FOLDER = "notes";

export interface NoteFile {
  /** From notes/, with forward slashes. */
  name: string;
  /** Where it really is. */
  path: string;
  /** Changes when the file does. */
  stamp: string;
  /** By the project file. It is then no page, but a note may still attach it. */
  ignored: boolean;
}

/** The files in a project's notes/, sorted. Hidden ones, and links that lead out of the folder, do not count. */
export async function listNoteFiles(root: string): Promise<NoteFile[]> {
  const folder = join(root, NOTES_FOLDER);
  try {
    // A project may come from someone else, and were notes/ itself a link it could publish any folder.
    if (!(await lstat(folder)).isDirectory()) return [];
    const inside = (await realpath(folder)) + sep;
    const names = await listFiles(folder, ["**/.*"]);
    const ignored = matcher(await ignoreOf(root));
    const files = await Promise.all(names.map((name) => describe(folder, name, ignored(`${NOTES_FOLDER}/${name}`))));
    return files.flatMap((file) => (file?.path.startsWith(inside) ? file : []));
  } catch {
    return [];
  }
}

async function describe(folder: string, name: string, ignored: boolean): Promise<NoteFile | null> {
  try {
    const path = await realpath(join(folder, name));
    const { size, mtimeMs, ctimeMs } = await stat(path);
    return { name, path, stamp: [size, mtimeMs, ctimeMs].join(), ignored };
  } catch {
    return null;
  }
}
