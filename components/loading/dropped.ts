import { messageOf } from "../../core/errors.ts";
import { formatOf, isClipFile, SNIFFED_BYTES } from "../../loaders/bake/formats.ts";
import type { BakeOptions } from "../../loaders/scene/bake-options.ts";
import { bakeOptionsOf } from "../../project/file/overrides.ts";
import type { Project } from "../../project/file/schema.ts";
import type { MeasurementList } from "../../project/library/measurement-cache.ts";
import { type StoredBake, shareRigs } from "../../project/library/stored.ts";
import { runOnWorkers, type Say } from "../jobs/web-jobs.ts";

/** Files that the user dropped on the page. They stay in this browser, and are never sent anywhere. */
export interface Dropped {
  files: Map<string, Blob>;
  /** By clip file. */
  bakes: Map<string, DroppedBake>;
  /** The hash of the code that baked and measured them. */
  code: string;
  measurements: MeasurementList;
}

export interface DroppedBake {
  bake: StoredBake;
  blobs: Map<string, Blob>;
  /** The corrections that it was baked with, as JSON. */
  override: string;
}

export interface BakeRequest {
  file: string;
  blob: Blob;
  override: BakeOptions;
}

/** Those of some files that a reader is for. */
export async function readableFiles(files: Dropped["files"]): Promise<Set<string>> {
  const readable = new Set<string>();
  for (const [file, blob] of files) {
    const recognises = formatOf(file)?.recognises;
    const head = recognises && new Uint8Array(await blob.slice(0, SNIFFED_BYTES).arrayBuffer());
    if (head ? recognises(head) : isClipFile(file)) readable.add(file);
  }
  return readable;
}

/** Bakes in workers, with the code that the data loaders use. `earlier` bakes stand where nothing of theirs changed. */
export async function bakeDropped(
  files: Dropped["files"],
  project: Project,
  earlier: Dropped | undefined,
  say: Say,
): Promise<Dropped["bakes"]> {
  const readable = await readableFiles(files);
  const clips = [...files].filter(([file]) => readable.has(file)).sort(([a], [b]) => (a < b ? -1 : 1));
  const sidecars = new Map([...files].filter(([file]) => !readable.has(file)));
  // A new file may be an old one's texture.
  const stands = [...sidecars].every(([file, blob]) => earlier?.files.get(file) === blob);
  const requests = clips.map(([file, blob]) => ({ file, blob, override: bakeOptionsOf(project, file) }));
  const stale = requests.filter(
    ({ file, blob, override }) =>
      !stands || earlier?.files.get(file) !== blob || earlier.bakes.get(file)?.override !== JSON.stringify(override),
  );
  const baked = await runOnWorkers<BakeRequest, DroppedBake>("bake", sidecars, stale, ({ file }, done) =>
    say(`Baking ${done + 1} of ${stale.length}: ${file}`),
  ).catch((error) => {
    throw new Error(`The files could not be baked in this browser (${messageOf(error)}).`);
  });
  const all = new Map([...(earlier?.bakes ?? []), ...stale.map(({ file }, i) => [file, baked[i]] as const)]);
  const bakes = new Map(clips.map(([file]) => [file, all.get(file) as DroppedBake]));
  shareRigs([...bakes.values()].flatMap(({ bake }) => bake.files));
  return bakes;
}

/** The files of a drop by their paths, folders included. Call it within the event, while its items can still be read. */
export async function filesOfDrop(transfer: DataTransfer): Promise<Map<string, Blob>> {
  const items = [...transfer.items]
    .filter((item) => item.kind === "file")
    .map((item) => item.webkitGetAsEntry() ?? item.getAsFile());
  const files = new Map<string, Blob>();
  const visit = async (entry: FileSystemEntry): Promise<void> => {
    if (entry.name.startsWith(".") || entry.name === "node_modules") return;
    if (entry.isFile) {
      const file = new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
      files.set(entry.fullPath.slice(1), await file);
      return;
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const next = (): Promise<FileSystemEntry[]> =>
      new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    // A folder is handed over a hundred entries at a time.
    for (let batch = await next(); batch.length > 0; batch = await next()) for (const each of batch) await visit(each);
  };
  for (const item of items) {
    if (item instanceof File) files.set(item.name, item);
    else if (item) await visit(item);
  }
  return files;
}
