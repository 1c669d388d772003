import { fillGrid, type Grid } from "../../core/sweep.ts";
import type { Course } from "../course/course.ts";
import type { Key, Settings } from "../parameters/parameters.ts";
import type { LabPool } from "./lab.ts";

export interface Sweep extends Grid<Key> {
  /** The values of every parameter that is not varied. */
  settings: Settings;
  course: Course;
}

/** Drives the course for each combination. One whose thresholds leave no clip that walks gets null. */
export function runSweep(
  pool: LabPool,
  sweep: Sweep,
  progress: (done: number, total: number) => void,
  signal?: AbortSignal,
): Promise<void> {
  const { settings, course } = sweep;
  const drive = (cells: object[]) =>
    pool.ask("sweep", { cells: cells.map((cell) => ({ ...settings, ...cell })), course }, { signal });
  return fillGrid(sweep, pool.size, 16, drive, progress);
}
