import type { Dirent } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { join, posix } from "node:path";
import picomatch from "picomatch";
import { InputError } from "../../core/errors.ts";
import { fold } from "../../loaders/scene/sidecars.ts";
import { parseProject } from "../../project/file/parse.ts";
import { isReadable } from "./is-readable.ts";
import type { Location } from "./locate.ts";
import { MANIFEST, readManifest } from "./manifest.ts";
import { readProjectText } from "./project-file.ts";
import { causeOf } from "./system-error.ts";

const SKIPPED_FOLDERS = /^(node_modules|[Ww]ardrobe)$/;

/** Engines fill these with copies of assets. They count only in an engine's project, since the names are common. */
const ENGINE_CACHES = [
  { folders: /^(Library|Temp|Logs|obj)$/, beside: [/^Assets$/, /^ProjectSettings$/] },
  { folders: /^(Saved|Intermediate|DerivedDataCache)$/, beside: [/\.(uproject|uplugin)$/i] },
];

/**
 * The clip files of a location: sorted, relative to its root, with forward slashes.
 * A file that the user named is never ignored, but must still be of a kind that we read.
 */
export async function findFiles(location: Location, ignore: string[]): Promise<string[]> {
  const files = location.file === null ? await listFiles(location.root, ignore) : [location.file];
  return files.filter((file) => isReadable(join(location.root, file)));
}

/** Every file in the folders that the search enters, whatever its extension, down to `depth` sub-folders. */
export async function listFiles(root: string, ignore: string[], depth = Infinity): Promise<string[]> {
  const ignored = matcher(ignore);
  const files: string[] = [];
  const entered = new Set<string>();
  const exported = new Set<string>();
  const linkedFolders: string[] = [];

  async function enter(folder: string): Promise<void> {
    if (folder && folder.split("/").length > depth) return;
    const entries = await readFolder(root, folder, entered);
    if (entries.some(({ name }) => name === MANIFEST)) {
      // Whoever opens an export's own folder means to read it.
      for (const [path, { owner }] of readManifest(join(root, folder)))
        if (folder || (owner.kind === "character" && owner.local)) exported.add(posix.join(folder, path));
    }
    for (const entry of entries) {
      const path = folder ? `${folder}/${entry.name}` : entry.name;
      if (ignored(path) || exported.has(path)) continue;
      // A dangling link stays in the list, so that its reader names it.
      const target = entry.isSymbolicLink() ? await stat(join(root, path)).catch(() => null) : entry;
      if (!target || target.isFile()) files.push(path);
      else if (!target.isDirectory() || entry.name.startsWith(".") || SKIPPED_FOLDERS.test(entry.name)) continue;
      else if (entry.isSymbolicLink()) linkedFolders.push(path);
      else await enter(path);
    }
  }

  await enter("");
  // Links come last, so that a folder with two ways in goes by its real name.
  for (const folder of linkedFolders) await enter(folder);
  return files.sort();
}

/** A folder's entries but for engines' caches, or none if it was entered before or is a sub-folder closed to us. */
async function readFolder(root: string, folder: string, entered: Set<string>): Promise<Dirent[]> {
  try {
    const real = await realpath(join(root, folder));
    if (entered.has(real)) return [];
    entered.add(real);
    const entries = await readdir(real, { withFileTypes: true });
    const caches = ENGINE_CACHES.filter(({ beside }) =>
      beside.every((sign) => entries.some(({ name }) => sign.test(name))),
    );
    return entries.filter(({ name }) => !caches.some(({ folders }) => folders.test(name)));
  } catch (error) {
    if (folder) return [];
    throw new InputError(`Cannot read the folder ${root}: ${causeOf(error)}.`);
  }
}

/** Whether a path from the project's folder, or a folder that it lies in, is ignored. */
export function matcher(ignore: string[]): (path: string) => boolean {
  // People write "old/", "/old" and, on Windows, "old\takes" in any letter case.
  const globs = ignore.map((glob) => fold(glob.replaceAll("\\", "/").replace(/^\.?\/|\/$/g, ""))).filter(Boolean);
  if (globs.length === 0) return () => false;
  // Names such as "Walking (1).fbx" mean something else as globs.
  const literal = globs.map((glob) => glob.replace(/[()[\]{}+!@|]/g, "\\$&"));
  const matches = picomatch([...globs, ...literal], { dot: true, nonegate: true });
  return (path) =>
    fold(path)
      .split("/")
      .some((_, i, steps) => matches(steps.slice(0, i + 1).join("/")));
}

/** The project file's globs, for a search that is not handed them. Whoever opens the project reports a broken file. */
export const ignoreOf = (root: string): Promise<string[]> =>
  readProjectText(root)
    .then((text) => parseProject(text).project.ignore ?? [])
    .catch(() => []);
