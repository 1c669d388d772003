// The workbench's own writes to notes/. Each takes the text that the page last read, and gives false, with nothing
// written, if the file now holds another. A text has "\n" for line ends, and is saved with those that its file had.

import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, posix } from "node:path";
import { attempt, InputError } from "../../core/errors.ts";
import { fileStem } from "../../exporters/output/files.ts";
import { fold } from "../../loaders/scene/sidecars.ts";
import { withLineFeeds } from "../../project/notes/front-matter.ts";
import { NOTE_MEGABYTES, NOTES_FOLDER } from "../../project/notes/requests.ts";
import { streamOf } from "../files/content.ts";
import { ignoreOf, matcher } from "../files/find-files.ts";
import { decodeExactly, encodeLike } from "../files/saved-text.ts";
import { causeOf } from "../files/system-error.ts";
import { addFiles, removeOwn, renameOwn, saveEdit } from "../files/write-files.ts";
import { isNote } from "./addresses.ts";
import { listNoteFiles } from "./folder.ts";
import { relinked } from "./references.ts";

/** Of a file's name, in UTF-8. File systems take 255. */
const MOST_NAME_BYTES = 200;

/** The paths of the notes that were deleted here. Each may come back, even under a name that a new note may not have. */
const removed = new Set<string>();

/** null where there is no such note. */
export function readNote(root: string, name: string): string | null {
  const bytes = bytesOf(root, name);
  return bytes && withLineFeeds(decodeExactly(bytes, labelOf(name)));
}

export async function saveNote(root: string, name: string, text: string, was: string | null): Promise<boolean> {
  const path = placeOf(root, name);
  if (was === null && !bytesOf(root, name) && !removed.has(path)) await checkNewNote(root, name);
  const before = bytesOf(root, name);
  const isCurrent = (): boolean => readNote(root, name) === was;
  if (!isCurrent()) return false;
  const crlf = before && /^[^\n]*\r\n/.test(decodeExactly(before, labelOf(name)));
  const bytes = encodeLike(before, withLineFeeds(text).replaceAll("\n", crlf ? "\r\n" : "\n"));
  checkSize(bytes.length, "note");
  if (text.includes("\0")) throw new InputError("A note cannot hold a null character.");
  return text === was || onDisk(name, "saved", () => saveEdit(path, bytes, isCurrent));
}

/** It stays in its folder, so that its paths hold, and other notes' links to it follow. */
export async function renameNote(root: string, name: string, to: string, text: string, was: string): Promise<boolean> {
  if (posix.dirname(to) !== posix.dirname(name)) throw new InputError("A renamed note stays in its folder.");
  if (to === name) return saveNote(root, name, text, was);
  const [from, target] = [placeOf(root, name), placeOf(root, to)];
  await checkNewNote(root, to, name);
  if (!(await saveNote(root, name, text, was))) return false;
  onDisk(name, "renamed", () => renameOwn(from, target));
  for (const other of await listNoteFiles(root)) {
    const old = attempt(() => readNote(root, other.name));
    const next = old && relinked(old, other.name, name, to);
    // A note that cannot be written to keeps its old link.
    if (next && next !== old) await saveNote(root, other.name, next, old).catch(() => {});
  }
  return true;
}

export function removeNote(root: string, name: string, was: string): boolean {
  if (readNote(root, name) !== was) return false;
  onDisk(name, "deleted", () => removeOwn(placeOf(root, name)));
  removed.add(placeOf(root, name));
  return true;
}

/** Puts a recording among the notes' files. False if another file has that name. */
export function attachFile(root: string, name: string, text: string): boolean {
  const path = placeOf(root, name, /\.[ct]sv$/i.test(name));
  const bytes = Buffer.from(text);
  checkSize(bytes.length, "attachment");
  checkName(name);
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (stats) return stats.isFile() && stats.size === bytes.length && readFileSync(path).equals(bytes);
  return addFiles(join(root, NOTES_FOLDER), [{ path: name, stream: streamOf(bytes) }]).length > 0;
}

export function checkSize(bytes: number, kind: keyof typeof NOTE_MEGABYTES): void {
  const what = kind === "note" ? "A note that is edited here" : "A file that is added to a note";
  if (bytes > NOTE_MEGABYTES[kind] << 20) throw new InputError(`${what} may be ${NOTE_MEGABYTES[kind]} MB at most.`);
}

const labelOf = (name: string): string => `${NOTES_FOLDER}/${name}`;

/** Its path, which leads through no link and nowhere but into notes/. */
function placeOf(root: string, name: string, rightKind = isNote(name)): string {
  const steps = name.split("/");
  const leadsAway = process.platform === "win32" ? /^\.|^$|[\\:\0]/ : /^\.|^$|[\\\0]/;
  if (!rightKind || steps.some((step) => leadsAway.test(step)))
    throw new InputError(`"${name}" is not the name of a note in ${NOTES_FOLDER}/.`);
  let path = root;
  for (const step of [NOTES_FOLDER, ...steps]) {
    path = join(path, step);
    if (attempt(() => lstatSync(path))?.isSymbolicLink())
      throw new InputError(`${labelOf(name)} is reached through a link, so it cannot be edited here.`);
  }
  return path;
}

function bytesOf(root: string, name: string): Buffer | null {
  const path = placeOf(root, name);
  const stats = attempt(() => lstatSync(path));
  if (!stats) return null;
  if (!stats.isFile()) throw new InputError(`${labelOf(name)} is not a file.`);
  checkSize(stats.size, "note");
  return onDisk(name, "read", () => readFileSync(path));
}

/** A project goes from one system to another, so a new name must suit them all. */
function checkName(name: string): void {
  for (const step of name.split("/")) {
    const [first] = step.split(".");
    if (fileStem(step) !== step || fileStem(first) !== first.trimEnd() || Buffer.byteLength(step) > MOST_NAME_BYTES)
      throw new InputError(`Not every system allows a file to be named "${step}". Choose another name.`);
  }
}

/** `replacing` is the name that it has now. */
async function checkNewNote(root: string, name: string, replacing?: string): Promise<void> {
  checkName(name);
  if (matcher(await ignoreOf(root))(labelOf(name)))
    throw new InputError(`The project file ignores ${labelOf(name)}, so it would not be shown.`);
  const path = placeOf(root, name);
  const twin = attempt(() => readdirSync(dirname(path)))?.find(
    (other) => fold(other) === fold(basename(path)) && other !== posix.basename(replacing ?? ""),
  );
  if (twin) throw new InputError(`There is a note named "${twin}" already. Choose another name.`);
}

/** The system's own message would name an absolute path. */
function onDisk<T>(name: string, verb: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof InputError
      ? error
      : new InputError(`${labelOf(name)} cannot be ${verb}: ${causeOf(error)}.`);
  }
}
