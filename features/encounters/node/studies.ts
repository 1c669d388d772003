import { withPool } from "../../../cli/threads/with-pool.ts";
import type { JobPool } from "../../../core/job-pool.ts";
import { type StudyJobs, server } from "../model/study/jobs.ts";

/** Hours of a study that take about as long as a thread does to start and warm up. */
const HOURS_PER_THREAD = 1500;

/** Lends `work` a pool for about so many simulated `hours`. */
export const withStudies = <T>(hours: number, work: (pool: JobPool<StudyJobs>) => Promise<T>): Promise<T> =>
  withPool({ name: "studies", server, setup: null }, hours / HOURS_PER_THREAD, work);
