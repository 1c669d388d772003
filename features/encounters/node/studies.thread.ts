import { serveThread } from "../../../cli/threads/with-pool.ts";
import { server } from "../model/study/jobs.ts";

serveThread(server);
