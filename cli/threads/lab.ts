import { type LabPool, server } from "../../locomotion/tuner/lab.ts";
import type { Character } from "../../project/library/character.ts";
import { withPool } from "./with-pool.ts";

/** Runs of a course that take about as long as a thread does to start and warm up. */
const RUNS_PER_THREAD = 200;

/** Lends `work` a pool for about so many `runs` of a course. */
export const withLab = <T>(character: Character, runs: number, work: (pool: LabPool) => Promise<T>): Promise<T> =>
  withPool({ name: "lab", server, setup: character.animationSet() }, runs / RUNS_PER_THREAD, work);
