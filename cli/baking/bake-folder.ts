import { statSync } from "node:fs";
import { join, resolve } from "node:path";
import { messageOf } from "../../core/errors.ts";
import { lazy } from "../../core/memo.ts";
import { failedBake } from "../../loaders/bake/baked-file.ts";
import { blobsOf, type StoredBake, shareRigs } from "../../project/library/stored.ts";
import { DAY, pruneDaily, prunedAt, touchCached } from "../cache/bake-cache.ts";
import { hashList } from "../cache/hash.ts";
import { diskFolder } from "../files/disk-folder.ts";
import { stampOf } from "../files/stamp.ts";
import type { Bakers } from "./bakers.ts";
import type { BlobStore } from "./blob-store.ts";
import type { Baked, Inputs } from "./jobs.ts";
import { workersToBake } from "./worker-count.ts";

/** A folder's bakes, with the stamps of what each was made from. */
export interface FolderBake {
  records: { file: string; override: string; inputs: Inputs | null; sidecars: string[]; bake: StoredBake }[];
  /** When the cache was last seen to hold all their blobs, in milliseconds. */
  checked: number;
}

/** Bakes the files that have changed since `last`, without reading the others. Gives `last` itself if none has. */
export async function bakeFolder(
  files: readonly string[],
  last: FolderBake | undefined,
  blobStore: BlobStore,
  bakers: Bakers,
): Promise<FolderBake> {
  const { root } = bakers.location;
  const listing = lazy(async () => hashList(await diskFolder(bakers.location).list()));
  const known = new Map(last?.records.map((record) => [record.file, record]));
  const current = new Map<string, FolderBake["records"][number]>();
  const unchanged = ([path, { settled, text }]: Inputs["stamps"][number]): boolean =>
    settled && text === stampOf(resolve(root, path)).text;
  for (const file of files) {
    const record = known.get(file);
    if (!record?.inputs || record.override !== JSON.stringify(blobStore.jobFor(file).override)) continue;
    if (record.inputs.listing !== undefined && record.inputs.listing !== (await listing())) continue;
    if (record.inputs.stamps.every(unchanged)) current.set(file, record);
  }

  // Pruning comes before baking, so that it never takes what this run is about to use.
  if (current.size < files.length) pruneDaily();
  const trusted = last !== undefined && last.checked >= prunedAt() && Math.abs(Date.now() - last.checked) < DAY;
  if (trusted && current.size === files.length && known.size === files.length) return last;
  const checked = trusted ? last.checked : Math.max(Date.now(), prunedAt());
  for (const [file, { bake }] of trusted ? [] : current)
    if (!bake.files.flatMap(blobsOf).every(({ id }) => touchCached(id))) current.delete(file);

  // The largest go first, so that no worker is left with one at the end.
  const stale = files
    .filter((file) => !current.has(file))
    .map((file) => ({ file, size: sizeOf(join(root, file)) }))
    .sort((a, b) => b.size - a.size);
  const workers = workersToBake(stale.map(({ size }) => size));
  const jobs = stale.map(({ file }) => blobStore.jobFor(file));
  const baked = await bakers.run("bake", jobs, workers, ({ file }, error) => crashed(file, error));
  for (const [i, { file, override }] of jobs.entries()) {
    const { bake, inputs, unsaved } = baked[i];
    blobStore.hold(unsaved);
    const record = { file, override: JSON.stringify(override), sidecars: inputs?.sidecars ?? [], bake };
    current.set(file, { ...record, inputs: unsaved.length > 0 ? null : inputs });
  }
  const records = files.flatMap((file) => current.get(file) ?? []);
  shareRigs(records.flatMap(({ bake }) => bake.files));
  return { records, checked };
}

function crashed(file: string, error: unknown): Baked {
  const message = `Reading it crashed (${messageOf(error)}). If memory ran out, export fewer clips to a file.`;
  return { bake: failedBake(file, message), inputs: null, unsaved: [] };
}

function sizeOf(path: string): number {
  try {
    return statSync(path).size;
  } catch {
    return 0;
  }
}
