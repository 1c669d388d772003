import { JobPool, type ResultOf } from "../../core/job-pool.ts";
import type { Location } from "../files/locate.ts";
import { onThisThread, onThreads } from "../threads/with-pool.ts";
import { type Jobs, server } from "./jobs.ts";

/** Told of each file as its turn comes, with the count of jobs that are finished. */
export type Progress = (file: string, done: number, total: number, doing: "Reading" | "Measuring") => void;

/** Bakes and measures on this thread until there is enough work for more, which then stay. `close` it afterwards. */
export class Bakers {
  private pool: JobPool<Jobs>;

  constructor(
    readonly location: Location,
    private readonly progress?: Progress,
  ) {
    this.pool = new JobPool(location, onThisThread(server), 1);
  }

  /** `wanted` is the number of threads that would pay. `failed` answers for a job that threw or ended its thread. */
  run<Name extends "bake" | "measure">(
    name: Name,
    jobs: readonly Parameters<Jobs[Name]>[0][],
    wanted: number,
    failed: (job: { file: string }, error: unknown) => ResultOf<Jobs, Name>,
  ): Promise<ResultOf<Jobs, Name>[]> {
    if (wanted > this.pool.size) {
      this.pool.close();
      this.pool = new JobPool(this.location, onThreads("bake"), wanted);
    }
    const doing = name === "bake" ? "Reading" : "Measuring";
    return this.pool.askAll(name, jobs, ({ file }, done) => this.progress?.(file, done, jobs.length, doing), failed);
  }

  close(): void {
    this.pool.close();
  }
}
