// The costs here are rough: they only have to tell a small job from a large one.

import { availableParallelism } from "node:os";
import { clamp, sum } from "../../math/numbers.ts";
import type { MeasureJob } from "../../project/library/measuring.ts";

/** Seconds on one core. A worker is started for each `start` of work, since it takes about that to load the readers. */
const SECONDS = { start: 1, file: 0.01, fileByte: 1 / 12e6, clip: 0.001, frameByte: 1 / 60e6 };

/** Bytes: what workers may take together, which keeps a run under 1 GB; what one takes idle, and per byte of its file. */
const MEMORY = { all: 750e6, idle: 75e6, fileByte: 8 };

/** `sizes` are the files' bytes, largest first. 1 means that no worker would pay. */
export function workersToBake(sizes: readonly number[]): number {
  let [fit, room] = [0, MEMORY.all];
  for (const size of sizes) {
    room -= MEMORY.idle + MEMORY.fileByte * size;
    if (room >= 0) fit++;
  }
  return workersFor(sum(sizes.map((size) => SECONDS.file + SECONDS.fileByte * size)), Math.max(2, fit), sizes.length);
}

export function workersToMeasure(jobs: readonly MeasureJob[]): number {
  const seconds = jobs.flatMap(({ tasks }) => tasks.map(({ blob }) => SECONDS.clip + SECONDS.frameByte * blob.bytes));
  return workersFor(sum(seconds), Math.floor(MEMORY.all / MEMORY.idle), jobs.length);
}

/** GAITBENCH_WORKERS overrules the guess. */
function workersFor(seconds: number, fit: number, jobs: number): number {
  const asked = Math.floor(Number(process.env.GAITBENCH_WORKERS));
  const guess = Math.min(availableParallelism(), fit, Math.floor(seconds / SECONDS.start));
  return clamp(asked >= 1 ? asked : guess, 1, Math.max(1, jobs));
}
