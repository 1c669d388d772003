import { median } from "../../math/numbers.ts";

/**
 * The median milliseconds that each of some jobs takes. They take turns, so that a busy moment slows them all alike,
 * and the first third of the rounds only warms them up.
 */
export function race<Name extends string>(jobs: Record<Name, () => void>, rounds = 90): Record<Name, number> {
  const entries = Object.entries<() => void>(jobs).map(([name, job]) => ({ name, job, times: [] as number[] }));
  for (let round = 0; round < rounds; round++) {
    for (const { job, times } of entries) {
      const start = performance.now();
      job();
      if (round >= rounds / 3) times.push(performance.now() - start);
    }
  }
  return Object.fromEntries(entries.map(({ name, times }) => [name, median(times)])) as Record<Name, number>;
}
