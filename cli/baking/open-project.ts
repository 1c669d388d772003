import { basename, join } from "node:path";
import { InputError, messageOf } from "../../core/errors.ts";
import type { Bake } from "../../loaders/bake/baked-file.ts";
import type { Settings } from "../../locomotion/parameters/parameters.ts";
import { parseProject } from "../../project/file/parse.ts";
import { PROJECT_FILE, type Project } from "../../project/file/schema.ts";
import type { Character } from "../../project/library/character.ts";
import { type Library, planLibrary, settingsOf } from "../../project/library/library.ts";
import { MeasurementCache, type MeasurementList } from "../../project/library/measurement-cache.ts";
import { measureJobs } from "../../project/library/measuring.ts";
import { type BlobList, openBake, type StoredBake } from "../../project/library/stored.ts";
import type { Subject } from "../../project/library/subject.ts";
import { readCached, writeCached } from "../cache/bake-cache.ts";
import { codeHash, hash } from "../cache/hash.ts";
import { stampOf } from "../cache/stamp.js";
import { findFiles } from "../files/find-files.ts";
import type { Location } from "../files/locate.ts";
import { readProjectText } from "../files/project-file.ts";
import { bakeFolder, type FolderBake } from "./bake-folder.ts";
import { BlobStore } from "./blob-store.ts";
import type { Progress } from "./pool.ts";
import { Pool } from "./pool.ts";
import { type Stamps, stampsOf } from "./stamps-of.ts";
import { workersToMeasure } from "./worker-count.ts";

export interface OpenProject {
  project: Project;
  /** From reading the project file. */
  warnings: string[];
  /** The clip files found, readable or not. */
  files: string[];
  /** The other files that those were read with: buffers and textures. */
  sidecars: string[];
  /** The same, by clip file. */
  sidecarsOf: Map<string, string[]>;
  bake: Bake;
  library(): Library;
  /** What the pages are given in place of the bake and its measuring. */
  stored: StoredBake;
  measurements: MeasurementCache;
  blobStore: BlobStore;
  /** The stamp of every path that this was made from; null if one of them cannot be vouched for. */
  stamps(): Promise<Stamps | null>;
}

/** All that a run on an unchanged folder needs, in one entry of the cache. Without it, the others are asked one by one. */
interface FolderIndex extends FolderBake {
  measurements: MeasurementList;
}

/**
 * Reads the project file, and bakes and measures what has changed in the folder. `only` names files to read instead
 * of searching for them. `overrides` are the settings that it will be measured under, on top of the project's.
 */
export async function openProject(
  location: Location,
  progress?: Progress,
  only?: string[],
  overrides: Settings = {},
): Promise<OpenProject> {
  const projectPath = join(location.root, PROJECT_FILE);
  const seen = new Map([[projectPath, stampOf(projectPath)]]);
  const { project, warnings } = parseProject(await readProjectText(location.root));
  const files = only ?? (await findFiles(location, project.ignore ?? [], (path) => seen.set(path, stampOf(path))));
  const key = hash(codeHash(), JSON.stringify([location.root, location.file, only]));
  const index = readCached<FolderIndex>(key) ?? undefined;
  const [measurements, blobStore, pool] = [
    new MeasurementCache(index?.measurements),
    new BlobStore(location, project),
    new Pool(location, progress),
  ];
  const subjectOf = (character: Character): Subject => ({
    character,
    settings: validSettings(project, character.name, overrides),
  });
  try {
    const baked = await bakeFolder(files, index, blobStore, pool);
    const bakes = baked.records.map(({ bake }) => bake);
    const stored = { files: bakes.flatMap(({ files }) => files), problems: bakes.flatMap(({ problems }) => problems) };
    const bake = openBake(stored, blobStore.read);
    const plan = planLibrary(bake, project, basename(location.root), measurements);
    await measure(plan.characters.map(subjectOf), measurements, blobStore, pool);
    const library = plan.finish();
    // A character that has just been given another skeleton scales its thresholds and its clips' travel anew.
    await measure(
      library.characters.filter((each, i) => each !== plan.characters[i]).map(subjectOf),
      measurements,
      blobStore,
      pool,
    );
    for (const { assets } of library.characters) for (const asset of assets) void asset.scale;
    if (baked !== index || measurements.grown)
      writeCached(key, { ...baked, measurements: measurements.list() } satisfies FolderIndex);
    const stamps = () => stampsOf(location, baked, seen);
    const sidecars = baked.records.flatMap((record) => record.sidecars);
    const sidecarsOf = new Map(
      baked.records.flatMap((each) => each.bake.files.map(({ file }) => [file, each.sidecars])),
    );
    return {
      project,
      warnings,
      files,
      sidecars,
      sidecarsOf,
      bake,
      library: () => library,
      stored,
      measurements,
      blobStore,
      stamps,
    };
  } finally {
    await pool.close();
  }
}

async function measure(
  subjects: Subject[],
  measurements: MeasurementCache,
  blobStore: BlobStore,
  pool: Pool,
): Promise<void> {
  const jobs = measureJobs(subjects).map((job) => ({
    ...job,
    ...blobStore.jobFor(job.file),
    unsaved: job.tasks.flatMap(({ blob: { id } }): BlobList => {
      const bytes = blobStore.held.get(id);
      return bytes ? [[id, bytes]] : [];
    }),
  }));
  const made = await pool.run("measure", jobs, workersToMeasure(jobs), ({ file }, error) => {
    throw new InputError(`${file} could not be measured: ${messageOf(error)}`, { cause: error });
  });
  measurements.add(made.flat());
}

/** A wrong value in the tuning is reported by whoever uses it, and must not stop the files from being read. */
function validSettings(project: Project, character: string, overrides: Settings): Settings {
  try {
    return settingsOf(project, character, overrides);
  } catch {
    return {};
  }
}
