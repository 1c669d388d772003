import { isMainThread, parentPort, workerData } from "node:worker_threads";
import { pack } from "../../core/pack.ts";
import { Jobs } from "./jobs.ts";

if (isMainThread) {
  // As a process it mends one file, for a caller that cannot await.
  const [location, job] = JSON.parse(process.argv[2]);
  process.stdout.write(pack(await new Jobs(location).mend(job)));
} else {
  const jobs = new Jobs(workerData);
  parentPort?.on("message", async ({ name, job }) => parentPort?.postMessage(await jobs[name as "bake"](job)));
}
