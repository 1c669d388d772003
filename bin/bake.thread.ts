import "../features/install/formats.ts";
import { isMainThread } from "node:worker_threads";
import { Jobs, server } from "../cli/baking/jobs.ts";
import { serveThread } from "../cli/threads/with-pool.ts";
import { pack } from "../core/pack.ts";

if (isMainThread) {
  // As a process it mends one file, for a caller that cannot await.
  const [location, job] = JSON.parse(process.argv[2]);
  process.stdout.write(pack(await new Jobs(location).mend(job)));
} else serveThread(server);
