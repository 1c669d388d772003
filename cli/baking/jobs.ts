import { join, resolve } from "node:path";
import { jobServer } from "../../core/job-pool.ts";
import { failedBake } from "../../loaders/bake/baked-file.ts";
import type { BakeOptions } from "../../loaders/scene/bake-options.ts";
import type { Origin, Sidecars } from "../../loaders/scene/scene.ts";
import { type Folder, sidecarsOf } from "../../loaders/scene/sidecars.ts";
import type { MeasurementList } from "../../project/library/measurement-cache.ts";
import { type MeasureJob, measureTask } from "../../project/library/measuring.ts";
import { type BlobList, blobsOf, type StoredBake, storeBake } from "../../project/library/stored.ts";
import { readBlob, readCached, touchCached, writeBytes, writeCached } from "../cache/bake-cache.ts";
import { codeHash, hash, hashList } from "../cache/hash.ts";
import { diskFolder, readLimited } from "../files/disk-folder.ts";
import type { Location } from "../files/locate.ts";
import { type Stamp, stampOf } from "../files/stamp.ts";
import { changedMeanwhile, whyUnreadable } from "../files/system-error.ts";

export interface BakeJob {
  file: string;
  override: BakeOptions;
}

/** What a bake read: each path with its stamp, and the hash of the folder's list if it had to search that. */
export interface Inputs {
  stamps: [path: string, stamp: Stamp][];
  listing?: string;
  /** Those of the paths that a sidecar was found at. */
  sidecars: string[];
}

export interface Baked {
  bake: StoredBake;
  /** null where the file could not be read, which is worth trying again. */
  inputs: Inputs | null;
  /** The blobs that the cache would not take. */
  unsaved: BlobList;
}

interface Cached {
  /** Each sidecar that the bake asked for, with the hash of what it got. */
  sidecars: [reference: string, hash: string | null, from?: Origin][];
  bake: StoredBake;
}

/** The work of one run on a folder, which is the same in a worker and out of one. Each result is cached by content. */
export class Jobs {
  constructor(
    private readonly location: Location,
    private readonly folder: Folder = diskFolder(location),
  ) {}

  /** From the cache if the file's content, its sidecars, its corrections and our code are all unchanged. */
  async bake({ file, override }: BakeJob): Promise<Baked> {
    const { root } = this.location;
    // Stamps are taken before reading, so that a change meanwhile shows next time.
    const inputs: Inputs = { stamps: [[file, stampOf(join(root, file))]], sidecars: [] };
    const sidecars = sidecarsOf(file, {
      read: async (path, inPack) => {
        inputs.stamps.push([path, stampOf(resolve(root, path))]);
        const data = await this.folder.read(path, inPack);
        // A report lists the sidecars, and a pack's path may be one of this machine's.
        if (data && !inPack) inputs.sidecars.push(path);
        return data;
      },
      list: async () => {
        const paths = await this.folder.list();
        inputs.listing = hashList(paths);
        return paths;
      },
    });
    let bytes: Uint8Array;
    try {
      bytes = readLimited(join(root, file));
    } catch (error) {
      return { bake: failedBake(file, whyUnreadable(error)), inputs: null, unsaved: [] };
    }
    // The file's name is part of the key because it is a hint to whether an unnamed clip loops.
    const key = hash(codeHash(), file, JSON.stringify(override), bytes);
    const cached = readCached<Cached>(key);
    if (cached && (await holds(cached, sidecars))) return { bake: cached.bake, inputs, unsaved: [] };

    const [asked, unsaved]: [Cached["sidecars"], BlobList] = [[], []];
    const recording: Sidecars = async (reference, from) => {
      const data = await sidecars(reference, from);
      asked.push([reference, data && hash(data), from]);
      return data;
    };
    const { bakeFile } = await import("../../loaders/bake/bake-file.ts");
    const bake = await storeBake(await bakeFile(file, bytes, recording, override), hash, (id, blob) => {
      if (!touchCached(id) && !writeBytes(id, blob)) unsaved.push([id, blob]);
    });
    writeCached(key, { sidecars: asked, bake } satisfies Cached);
    return { bake, inputs, unsaved };
  }

  /** Bakes a file whose blobs are missing from the cache or damaged, stores them again and gives them. */
  async mend({ file, override }: BakeJob): Promise<BlobList> {
    const { bakeFile } = await import("../../loaders/bake/bake-file.ts");
    const bytes = readLimited(join(this.location.root, file));
    const blobs: BlobList = [];
    await storeBake(await bakeFile(file, bytes, sidecarsOf(file, this.folder), override), hash, (id, blob) => {
      writeBytes(id, blob);
      blobs.push([id, blob]);
    });
    return blobs;
  }

  async measure(job: MeasureJob & BakeJob & { unsaved: BlobList }): Promise<MeasurementList> {
    let held = new Map(job.unsaved);
    const measurements: MeasurementList = [];
    for (const task of job.tasks) {
      const key = hash(codeHash(), ...task.wanted.map(([each]) => each));
      let made = readCached<MeasurementList>(key);
      if (!made) {
        const { id } = task.blob;
        let bytes = held.get(id) ?? readBlob(id);
        if (!bytes) held = new Map(await this.mend(job));
        bytes ??= held.get(id) ?? null;
        if (!bytes) throw changedMeanwhile(job.file);
        made = measureTask(task, bytes);
        writeCached(key, made);
      }
      measurements.push(...made);
    }
    return measurements;
  }
}

export const server = jobServer((location: Location) => new Jobs(location));

async function holds({ sidecars: known, bake }: Cached, sidecars: Sidecars): Promise<boolean> {
  for (const [reference, was, from] of known) {
    const data = await sidecars(reference, from);
    if ((data && hash(data)) !== was) return false;
  }
  return bake.files.flatMap(blobsOf).every(({ id }) => touchCached(id));
}
