import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { messageOf } from "../../core/errors.ts";
import { JobPool, type JobServer, type Jobs, type StartWorker } from "../../core/job-pool.ts";
import type { StudyJobs } from "../../features/encounters/model/study/jobs.ts";
import type { LabPool } from "../../locomotion/tuner/lab.ts";
import { clamp } from "../../math/numbers.ts";
import type { Character } from "../../project/library/character.ts";
import { built } from "../files/package-root.ts";

export const SERVERS = {
  lab: () => import("../../locomotion/tuner/lab.ts"),
  studies: () => import("../../features/encounters/model/study/jobs.ts"),
};

/** Runs of a course, and hours of a study, that take about as long as a thread does to start and warm up. */
const [RUNS_PER_THREAD, HOURS_PER_THREAD] = [200, 1500];

/** Lends `work` a pool for about so many `runs` of a course. */
export const withLab = <T>(character: Character, runs: number, work: (pool: LabPool) => Promise<T>): Promise<T> =>
  withPool("lab", character.animationSet(), runs / RUNS_PER_THREAD, work);

/** Lends `work` a pool for about so many simulated `hours`. */
export const withStudies = <T>(hours: number, work: (pool: JobPool<StudyJobs>) => Promise<T>): Promise<T> =>
  withPool("studies", null, hours / HOURS_PER_THREAD, work);

/** A thread for each core, or this one if there is work for less than two. `module` exports the `server`. */
async function withPool<Own extends Jobs<Own>, T>(
  module: keyof typeof SERVERS,
  setup: unknown,
  threads: number,
  work: (pool: JobPool<Own>) => Promise<T>,
): Promise<T> {
  const size = clamp(Math.floor(threads), 1, availableParallelism());
  const pool = new JobPool<Own>(
    setup,
    size > 1 ? onThread(module) : onThisThread((await SERVERS[module]()).server),
    size,
  );
  try {
    return await work(pool);
  } finally {
    pool.close();
  }
}

const onThread =
  (workerData: string): StartWorker =>
  (receive) => {
    const worker = new Worker(built("pool.thread.js"), { execArgv: [], workerData });
    worker.on("message", receive).on("error", (error) => receive({ error: messageOf(error), fatal: true }));
    return { send: (request) => worker.postMessage(request), end: () => void worker.terminate() };
  };

const onThisThread =
  (server: JobServer): StartWorker =>
  (receive) => {
    const handle = server(receive);
    return { send: (request) => void setImmediate(handle, request), end: () => {} };
  };
