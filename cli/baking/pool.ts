import { Worker } from "node:worker_threads";
import { spread } from "../../core/spread.ts";
import type { Location } from "../files/locate.ts";
import { built } from "../files/package-root.ts";
import type { Jobs } from "./jobs.ts";

/** Told of each file as its turn comes, with the count of jobs that are finished. */
export type Progress = (file: string, done: number, total: number, doing: "Baking" | "Measuring") => void;

export const JOB_WORKER = built("bake.thread.js");

/** A third of the default. It saves each worker 30 MB, and costs no time. */
const LIMITS = { maxYoungGenerationSizeMb: 12 };

type Name = "bake" | "measure";
type JobOf<N extends Name> = Parameters<Jobs[N]>[0];
type ResultOf<N extends Name> = Awaited<ReturnType<Jobs[N]>>;

/** Runs jobs on a thread for each core, or in this one where there is too little to do. `close` it afterwards. */
export class Pool {
  private readonly workers: (Worker | undefined)[] = [];
  private here?: Jobs;

  constructor(
    readonly location: Location,
    private readonly progress?: Progress,
  ) {}

  /** `wanted` is the number of workers that would pay. `failed` answers for a job that threw or ended its worker. */
  async run<N extends Name>(
    name: N,
    jobs: readonly JobOf<N>[],
    wanted: number,
    failed: (job: JobOf<N>, error: unknown) => ResultOf<N>,
  ): Promise<ResultOf<N>[]> {
    const lanes = Math.max(this.workers.length, wanted);
    return spread(jobs, lanes, (job, lane, done) => {
      this.progress?.(job.file, done, jobs.length, name === "bake" ? "Baking" : "Measuring");
      const result = lanes > 1 ? this.ask(lane, name, job) : this.runHere(name, job);
      return (result as Promise<ResultOf<N>>).catch((error) => failed(job, error));
    });
  }

  async close(): Promise<void> {
    await Promise.all(this.workers.splice(0).map((worker) => worker?.terminate()));
  }

  private async runHere(name: Name, job: unknown): Promise<unknown> {
    this.here ??= new (await import("./jobs.ts")).Jobs(this.location);
    return this.here[name](job as never);
  }

  private ask(lane: number, name: Name, job: unknown): Promise<unknown> {
    this.workers[lane] ??= new Worker(JOB_WORKER, { workerData: this.location, execArgv: [], resourceLimits: LIMITS });
    const worker = this.workers[lane];
    return new Promise((resolve, reject) => {
      const onError = (error: unknown): void => {
        this.workers[lane] = undefined;
        worker.off("exit", onExit);
        reject(error);
      };
      const onExit = (status: number): void => onError(new Error(`its worker ended with status ${status}`));
      worker.once("error", onError).once("exit", onExit);
      worker.once("message", (result) => {
        worker.off("error", onError).off("exit", onExit);
        resolve(result);
      });
      worker.postMessage({ name, job });
    });
  }
}
