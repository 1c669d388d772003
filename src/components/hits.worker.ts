import "../../features/install/tuning.ts";
import { serveJobs } from "../../components/jobs/web-jobs.ts";
import { server } from "../../features/ragdoll/physics/jobs.ts";

serveJobs(server);
