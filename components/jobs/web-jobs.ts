import { messageOf } from "../../core/errors.ts";
import { JobPool, type JobReply, type JobRequest, type JobServer, type StartWorker } from "../../core/job-pool.ts";
import { clamp } from "../../math/numbers.ts";

/** Shows what is being done. */
export type Say = (text: string) => void;

/** What a worker for `runOnWorkers` serves. */
export interface FileJobs<Job, Result> {
  run(job: Job): Promise<Result>;
}

/** Each may hold a copy of the readers and a whole file, and a tab has little memory. */
const MOST_WORKERS = 8;

/** One core is left to the page, so that sliders and the stage stay smooth. */
export const spareCores = (): number => clamp((navigator.hardwareConcurrency || 2) - 1, 1, MOST_WORKERS);

/** Starts a `JobPool`'s workers from src/components/NAME.worker.ts, which calls `serveJobs`. */
export const webWorkers =
  (name: string): StartWorker =>
  (receive) => {
    // Every bundle lies in one folder.
    const worker = new Worker(new URL(`${name}.worker.js`, import.meta.url).href, { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<JobReply>) => receive(data);
    worker.onerror = ({ message }) =>
      receive({ error: `A worker stopped (${message ?? "it could not be loaded"}). Reload the page.`, fatal: true });
    return { send: (request) => worker.postMessage(request), end: () => worker.terminate() };
  };

export function serveJobs(server: JobServer): void {
  const handle = server((reply) => postMessage(reply));
  addEventListener("message", ({ data }: MessageEvent<JobRequest>) => handle(data));
}

/** Spreads jobs over a worker for each core, which last for this call. A failure names its file. */
export function runOnWorkers<Job extends { file: string }, Result>(
  name: string,
  setup: unknown,
  jobs: readonly Job[],
  onTurn: (job: Job, done: number) => void,
): Promise<Result[]> {
  const size = Math.min(navigator.hardwareConcurrency || 2, MOST_WORKERS);
  const pool = new JobPool<FileJobs<Job, Result>>(setup, webWorkers(name), size);
  const failed = ({ file }: Job, error: unknown): never => {
    throw new Error(`${file}: ${messageOf(error)}`);
  };
  return pool.askAll("run", jobs, onTurn, failed).finally(() => pool.close());
}
