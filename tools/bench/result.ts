/** One line of the benchmark: a measurement of ours beside another from the same run, or beside a budget. */
export interface Result {
  work: string;
  unit: "µs" | "ms" | "s" | "MB" | "bytes";
  ours: number;
  /** What `theirs` is, such as "three.js" or "budget". */
  against: string;
  theirs: number;
  /** The target: the most that `ours / theirs` may be. 0.1 is ten times faster. */
  most: number;
}

/** One part of the benchmark. `path` is a folder of clips or one file; undefined is the demo. */
export type Bench = (path: string | undefined) => Promise<Result[]>;

/** A measurement that may be at most `limit`. */
export const budget = (work: string, unit: Result["unit"], ours: number, limit: number): Result => ({
  work,
  unit,
  ours,
  against: "budget",
  theirs: limit,
  most: 1,
});
