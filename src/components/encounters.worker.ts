import { serveJobs } from "../../components/jobs/web-jobs.ts";
import { server } from "../../features/encounters/model/study/jobs.ts";

serveJobs(server);
