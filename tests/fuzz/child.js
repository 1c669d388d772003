// Fuzzes some targets in turn, and prints a line of JSON for each fault. One with `spent` ends a target's turn.

import { writeSync } from "node:fs";
import { Worker } from "node:worker_threads";
import "../../features/install/node/command-line.ts";
import { faultIn } from "./judge.js";
import { mutant } from "./mutate.js";
import { TARGETS } from "./targets.js";

const cpu = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e6;
const say = (line) => writeSync(1, `${JSON.stringify(line)}\n`);

/** The round under way, and the CPU seconds at its start and at the first one's. NaN between targets. */
const progress = new Float64Array(new SharedArrayBuffer(24)).fill(Number.NaN);
new Worker(new URL("./watchdog.js", import.meta.url), { workerData: progress, execArgv: [] }).unref();

for (const { target, next, left } of JSON.parse(process.argv[2])) {
  const seeds = await TARGETS[target]();
  for (const seed of seeds) {
    const fault = await faultIn(seed);
    if (fault) throw new Error(`${seed.name} fails as it is: ${fault}`);
  }
  const start = cpu();
  let round = next;
  for (; cpu() - start < left; round++) {
    const input = mutant(seeds, round);
    progress.set([round, cpu(), start]);
    const fault = await faultIn(input);
    if (fault) say({ round, fault });
  }
  progress.fill(Number.NaN);
  say({ round, spent: cpu() - start });
}
