import { best, range, sum } from "../../../math/numbers.ts";

/** Seconds. */
const STEP = 1 / 120;
const LONGEST = 12;
const WITHOUT_PERIOD = 4;
/** Unevenly spaced, so that no one period hides from them all. */
const PROBES = [0, 0.13, 0.37, 0.71, 1.9];

/** The seconds after which `values` first repeat, or a few seconds where they never do or never change. */
export function findPeriod(values: (time: number) => number[]): number {
  const probe = (shift: number): number[] => PROBES.flatMap((time) => values(time + shift));
  const first = probe(0);
  const misfit = (shift: number): number => sum(probe(shift).map((value, i) => Math.abs(value - first[i])));
  let [before, here] = [misfit(STEP), misfit(2 * STEP)];
  // The nearest step to a period is at most half a step from it.
  const near = 0.6 * before;
  for (let step = 2; near > 0 && step * STEP <= LONGEST; step++) {
    const after = misfit((step + 1) * STEP);
    if (here <= near && here < before && here <= after) {
      const finer = range(41).map((i) => (step - 1 + i / 20) * STEP);
      return best(finer, (shift) => -misfit(shift)) ?? step * STEP;
    }
    [before, here] = [here, after];
  }
  return WITHOUT_PERIOD;
}
