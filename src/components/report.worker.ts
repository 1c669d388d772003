import { serveJobs } from "../../components/jobs/web-jobs.ts";
import { ReportJobs } from "../../components/report/report-jobs.ts";
import { jobServer } from "../../core/job-pool.ts";

serveJobs(jobServer(() => new ReportJobs()));
