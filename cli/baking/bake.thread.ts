import { isMainThread } from "node:worker_threads";
import { pack } from "../../core/pack.ts";
import { serveThread } from "../threads/with-pool.ts";
import { Jobs, server } from "./jobs.ts";

if (isMainThread) {
  // As a process it mends one file, for a caller that cannot await.
  const [location, job] = JSON.parse(process.argv[2]);
  process.stdout.write(pack(await new Jobs(location).mend(job)));
} else serveThread(server);
