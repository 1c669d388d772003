import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { Location } from "../files/locate.ts";
import { type Snapshot, takeSnapshot } from "./snapshot.ts";

export const INTERVAL_MS = 400;

/**
 * Yields each new state of the project once it has held still for a whole interval, so that a file is not read
 * half copied. It polls, because fs.watch misses changes on network drives and under WSL, and on Linux
 * Node 20's recursive form enters every folder that the search skips.
 */
export async function* watchProject(location: Location, from: Snapshot): AsyncGenerator<Snapshot> {
  let yielded = from;
  let previous = from;
  let interval = INTERVAL_MS;
  for (;;) {
    await sleep(interval);
    const start = performance.now();
    const next = await takeSnapshot(location);
    // However large the folder, watching it takes a tenth of the time at most.
    interval = Math.max(INTERVAL_MS, 10 * (performance.now() - start));
    if (isDeepStrictEqual(next, previous) && !isDeepStrictEqual(next, yielded)) {
      yielded = next;
      yield next;
    }
    previous = next;
  }
}
