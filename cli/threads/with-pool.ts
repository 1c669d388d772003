import { availableParallelism } from "node:os";
import { parentPort, Worker } from "node:worker_threads";
import { messageOf } from "../../core/errors.ts";
import { JobPool, type JobServer, type Jobs, type StartWorker } from "../../core/job-pool.ts";
import { clamp } from "../../math/numbers.ts";
import { built } from "../files/package-root.ts";

/** A third of the default. It saves each thread 30 MB, and costs no time. */
const LIMITS = { maxYoungGenerationSizeMb: 12 };

/**
 * Lends `work` a pool with a thread for each core, or with this one if there is work for less than two `threads`.
 * `name`.thread.ts hands the same `server` to `serveThread`.
 */
export async function withPool<Own extends Jobs<Own>, T>(
  { name, server, setup }: { name: string; server: JobServer; setup: unknown },
  threads: number,
  work: (pool: JobPool<Own>) => Promise<T>,
): Promise<T> {
  const size = clamp(Math.floor(threads), 1, availableParallelism());
  const pool = new JobPool<Own>(setup, size > 1 ? onThreads(name) : onThisThread(server), size);
  return work(pool).finally(() => pool.close());
}

export function serveThread(server: JobServer): void {
  const handle = server((reply) => parentPort?.postMessage(reply));
  parentPort?.on("message", handle);
}

export const onThreads =
  (name: string): StartWorker =>
  (receive) => {
    const worker = new Worker(built(`${name}.thread.js`), { execArgv: [], resourceLimits: LIMITS })
      .on("message", receive)
      .on("error", (error) => receive({ error: messageOf(error), fatal: true }))
      .on("exit", (status) => receive({ error: `its worker ended with status ${status}`, fatal: true }));
    return { send: (request) => worker.postMessage(request), end: () => void worker.terminate() };
  };

export const onThisThread =
  (server: JobServer): StartWorker =>
  (receive) => {
    const handle = server(receive);
    return { send: (request) => void setImmediate(handle, request), end: () => {} };
  };
