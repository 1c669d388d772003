import { messageOf } from "../../core/errors.ts";
import { failedBake, mergeBakes } from "../../loaders/bake/baked-file.ts";
import { formatNames } from "../../loaders/bake/formats.ts";
import type { BakeOptions } from "../../loaders/scene/bake-options.ts";
import { isSidecarFile } from "../../loaders/scene/file-types.ts";
import { bakeOptionsOf } from "../../project/file/overrides.ts";
import type { MeasurementList } from "../../project/library/measurement-cache.ts";
import { type StoredBake, shareRigs } from "../../project/library/stored.ts";
import type { Added, ProjectDocument } from "../document/draft.ts";
import { runOnWorkers, type Say } from "../jobs/web-jobs.ts";
import type { BlobStore } from "./blob-store.ts";
import { isReadable } from "./dropped.ts";
import { keep, keptUnder, recall } from "./kept.ts";

export interface BakeRequest {
  file: string;
  blob: Blob;
  override: BakeOptions;
}

export interface DroppedBake {
  bake: StoredBake;
  blobs: Map<string, Blob>;
}

interface AddedFile {
  blob: Blob;
  /** Whether a reader is for it. The others are textures and buffers. */
  readable: boolean;
}

/** What the next page need not make again, with the hash of the code that made it. */
interface KeptBakes {
  code: string;
  sidecars: string;
  bakes: Map<string, DroppedBake>;
  measurements: MeasurementList;
}

/** The bytes and the bakes of the files that the document says were added. They stay in this browser. */
export class AddedFiles {
  private site = "";
  private readonly files = new Map<string, AddedFile>();
  /** By the sidecars that were at hand, since any may be a file's texture, and then by the file and its corrections. */
  private readonly bakes = new Map<string, Map<string, DroppedBake>>();

  constructor(readonly blobStore: BlobStore) {}

  /** Takes up the files that earlier pages kept, and frees those that no draft has a use for. */
  async recall(site: string, used: ReadonlySet<string>, code: string): Promise<MeasurementList> {
    this.site = site;
    for (const id of await keptUnder(`${site}:file:`)) {
      const file = used.has(id) ? await recall<AddedFile>(`${site}:file:${id}`) : undefined;
      if (file) this.files.set(id, file);
      else await keep(`${site}:file:${id}`, undefined);
    }
    const kept = await recall<KeptBakes>(`${site}:bakes`);
    if (kept && used.size === 0) await keep(`${site}:bakes`, undefined);
    if (kept?.code !== code) return [];
    for (const [key, bake] of kept.bakes) this.hold(kept.sidecars, key, bake);
    return kept.measurements;
  }

  /** Gives each file an id. It refuses a set that holds nothing to read. */
  async take(files: ReadonlyMap<string, Blob>, earlier: Added): Promise<Added> {
    const batch = Math.random().toString(36).slice(2);
    const taken: [path: string, id: string, file: AddedFile][] = [];
    for (const [path, blob] of files)
      taken.push([path, `${batch}-${taken.length}`, { blob, readable: await isReadable(path, blob) }]);
    const names = [...files.keys()];
    const completes = Object.keys(earlier).length > 0 && names.some(isSidecarFile);
    if (!completes && !taken.some(([, , { readable }]) => readable))
      throw new Error(`${names.slice(0, 3).join(", ")}: not an ${formatNames()} file.`);
    for (const [, id, file] of taken) this.files.set(id, file);
    return Object.fromEntries(taken.map(([path, id]) => [path, id]));
  }

  /** Keeps their bytes for the other pages, and says whether the browser let it. */
  async keepFiles(added: Added): Promise<boolean> {
    const keeping = Object.values(added).map((id) => keep(`${this.site}:file:${id}`, this.files.get(id)));
    return (await Promise.allSettled(keeping)).every(({ status }) => status === "fulfilled");
  }

  /** Equal for two documents whose added files bake alike. */
  keyOf({ added, project }: ProjectDocument): string {
    return JSON.stringify(Object.entries(added).map(([file, id]) => [file, id, bakeOptionsOf(project, file)]));
  }

  /** null until `bake` has run for the document. */
  bakeOf(document: ProjectDocument): StoredBake | null {
    const { sidecars, clips, lost } = this.sort(document);
    const bakes = clips.flatMap(({ file, key }) => {
      const bake = this.bakes.get(sidecars.key)?.get(key)?.bake;
      // Files are baked as they come, and may then be put in a folder together.
      const placed = <Item>(items: Item[]): Item[] => items.map((item) => ({ ...item, file }));
      return bake ? { files: placed(bake.files), problems: placed(bake.problems) } : [];
    });
    if (bakes.length < clips.length) return null;
    shareRigs(bakes.flatMap(({ files }) => files));
    return mergeBakes([
      ...bakes,
      ...lost.map((file) => failedBake(file, "This browser no longer has it. Add it again.")),
    ]);
  }

  /** Bakes what is not yet, in workers, with the code that the data loaders use. */
  async bake(document: ProjectDocument, say: Say): Promise<void> {
    const { sidecars, clips } = this.sort(document);
    const stale = clips.filter(({ key }) => !this.bakes.get(sidecars.key)?.has(key));
    if (stale.length === 0) return;
    const baked = await runOnWorkers<BakeRequest, DroppedBake>("bake", sidecars.blobs, stale, ({ file }, done) =>
      say(`Reading ${done + 1} of ${stale.length}: ${file}`),
    ).catch((error) => {
      throw new Error(`The files could not be read in this browser (${messageOf(error)}).`);
    });
    for (const [i, { key }] of stale.entries()) this.hold(sidecars.key, key, baked[i]);
  }

  /** For the next page. Where they cannot be kept, they are only made again. */
  async keepBakes(document: ProjectDocument, code: string, measurements: MeasurementList): Promise<void> {
    const { sidecars, clips } = this.sort(document);
    const wanted = new Set(clips.map(({ key }) => key));
    const bakes = new Map([...(this.bakes.get(sidecars.key) ?? [])].filter(([key]) => wanted.has(key)));
    const kept: KeptBakes = { code, sidecars: sidecars.key, bakes, measurements };
    await keep(`${this.site}:bakes`, kept).catch(() => {});
  }

  private hold(sidecars: string, key: string, bake: DroppedBake): void {
    this.bakes.set(sidecars, (this.bakes.get(sidecars) ?? new Map()).set(key, bake));
    for (const [id, blob] of bake.blobs) this.blobStore.dropped.set(id, blob);
  }

  private sort({ added, project }: ProjectDocument): Sorted {
    const sorted: Sorted = { clips: [], sidecars: { key: "", blobs: new Map() }, lost: [] };
    for (const [file, id] of Object.entries(added).sort(([a], [b]) => (a < b ? -1 : 1))) {
      const [held, override] = [this.files.get(id), bakeOptionsOf(project, file)];
      if (!held) sorted.lost.push(file);
      else if (held.readable)
        sorted.clips.push({ file, blob: held.blob, override, key: JSON.stringify([id, override]) });
      else {
        sorted.sidecars.blobs.set(file, held.blob);
        sorted.sidecars.key += ` ${id}`;
      }
    }
    return sorted;
  }
}

interface Sorted {
  clips: (BakeRequest & { key: string })[];
  sidecars: { key: string; blobs: Map<string, Blob> };
  /** Those whose bytes the browser has thrown away. */
  lost: string[];
}
