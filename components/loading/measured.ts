import { range } from "../../math/numbers.ts";
import type { MeasurementList } from "../../project/library/measurement-cache.ts";
import { type MeasureTask, measureJobs } from "../../project/library/measuring.ts";
import type { Subject } from "../../project/library/subject.ts";
import { runOnWorkers, type Say } from "../jobs/web-jobs.ts";
import type { BlobStore, Place } from "./blob-store.ts";

/** A worker downloads a request's frames together, so files of one clip each are sent several at a time. */
const JOBS_TO_A_REQUEST = 12;

export interface MeasureRequest {
  /** The files, for an error to name. */
  file: string;
  tasks: MeasureTask[];
  /** Per task, where its frames are. */
  places: Place[];
}

/** The last clips that were measured in this browser, and the hash of the code that did so. */
export interface Measured {
  code: string | undefined;
  measurements: MeasurementList;
}

/** The measurements that these characters' clips lack. */
export async function measureInWorkers(
  subjects: readonly Subject[],
  blobStore: BlobStore,
  say: Say,
): Promise<MeasurementList> {
  const jobs = measureJobs(subjects);
  const requests = range(Math.ceil(jobs.length / JOBS_TO_A_REQUEST)).map((i): MeasureRequest => {
    const batch = jobs.slice(i * JOBS_TO_A_REQUEST, (i + 1) * JOBS_TO_A_REQUEST);
    const tasks = batch.flatMap((job) => job.tasks);
    const file = [...new Set(batch.map((job) => job.file))].join(", ");
    return { file, tasks, places: tasks.map(({ blob }) => blobStore.placeOf(blob)) };
  });
  const made = await runOnWorkers<MeasureRequest, MeasurementList>("measure", null, requests, (_, done) =>
    say(`Measuring: ${Math.floor((100 * done) / requests.length)}%`),
  );
  return made.flat();
}
