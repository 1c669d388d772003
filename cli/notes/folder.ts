import { lstat, realpath } from "node:fs/promises";
import { join, sep } from "node:path";
import { NOTES_FOLDER } from "../../project/notes/requests.ts";
import { ignoreOf, listFiles, matcher } from "../files/find-files.ts";
import { stampOf } from "../files/stamp.ts";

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
    const matches = matcher(await ignoreOf(root));
    const ignored = (name: string): boolean => matches(`${NOTES_FOLDER}/${name}`);
    const paths = await Promise.all(names.map((name) => realpath(join(folder, name)).catch(() => "")));
    return names
      .map((name, i) => ({ name, path: paths[i], stamp: stampOf(paths[i]).text, ignored: ignored(name) }))
      .filter(({ path }) => path.startsWith(inside));
  } catch {
    return [];
  }
}
