import { server } from "../../locomotion/tuner/lab.ts";
import { serveThread } from "./with-pool.ts";

serveThread(server);
