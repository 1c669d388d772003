import "../../features/install/effects.ts";
import { serveJobs } from "../../components/jobs/web-jobs.ts";
import { server } from "../../locomotion/tuner/lab.ts";

serveJobs(server);
