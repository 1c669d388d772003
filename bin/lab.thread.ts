import "../features/install/effects.ts";
import { serveThread } from "../cli/threads/with-pool.ts";
import { server } from "../locomotion/tuner/lab.ts";

serveThread(server);
