import { serveJobs } from "../../components/jobs/web-jobs.ts";
import { bytesAt } from "../../components/loading/blob-store.ts";
import type { MeasureRequest } from "../../components/loading/measured.ts";
import { jobServer } from "../../core/job-pool.ts";
import type { MeasurementList } from "../../project/library/measurement-cache.ts";
import { measureTask } from "../../project/library/measuring.ts";

serveJobs(jobServer(() => ({ run })));

async function run({ tasks, places }: MeasureRequest): Promise<MeasurementList> {
  const blobs = await Promise.all(places.map(bytesAt));
  return tasks.flatMap((task, i) => measureTask(task, blobs[i]));
}
