// Plain JavaScript, since a new thread or process cannot read TypeScript until it has registered tsx.

import { isMainThread, parentPort, workerData } from "node:worker_threads";
import { register } from "tsx/esm/api";

register({ tsconfig: false });
const { Jobs } = await import("./jobs.ts");

if (isMainThread) {
  // As a process it mends one file, for a caller that cannot await.
  const { pack } = await import("../../core/pack.ts");
  const [location, job] = JSON.parse(process.argv[2]);
  process.stdout.write(pack(await new Jobs(location).mend(job)));
} else {
  const jobs = new Jobs(workerData);
  parentPort.on("message", async ({ name, job }) => parentPort.postMessage(await jobs[name](job)));
}
