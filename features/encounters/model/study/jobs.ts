import { type JobPool, jobServer } from "../../../../core/job-pool.ts";
import { spread } from "../../../../core/spread.ts";
import { range } from "../../../../math/numbers.ts";
import { joinLogs, type Log } from "./log.ts";
import { type Replay, replayOf } from "./replay.ts";
import { runStudy } from "./run.ts";
import { caveOf, runsOf, type Study } from "./study.ts";
import { type Summary, summarize } from "./summary.ts";

/** What a worker can do for a study. */
export class StudyJobs {
  runs({ study, runs }: { study: Study; runs: number[] }): Log {
    return runStudy(study, runs, () => performance.now());
  }

  summary(study: Study): Summary {
    return summarize(runStudy(study));
  }

  replay({ study, run, placement }: { study: Study; run: number; placement: number }): Replay {
    return replayOf(study, run, placement);
  }
}

export const server = jobServer(() => new StudyJobs());

/** Runs in one job. A job that has begun is not stopped, so they are kept short. */
const BATCH = 20;

/** Runs a study on a pool's workers. Each job keeps to one cave, so that few workers need to make it. */
export async function runOnPool(
  pool: JobPool<StudyJobs>,
  study: Study,
  progress: (fraction: number) => void = () => {},
  signal?: AbortSignal,
): Promise<Log> {
  const all = runsOf(study);
  const batches = range(study.tuning["cave.count"]).flatMap((cave) => {
    const runs = all.filter((run) => caveOf(study, run) === cave);
    return range(Math.ceil(runs.length / BATCH)).map((i) => runs.slice(i * BATCH, (i + 1) * BATCH));
  });
  let done = 0;
  const logs = await spread(batches, pool.size, async (runs) => {
    const log = await pool.ask("runs", { study, runs }, { signal });
    done += runs.length;
    progress(done / all.length);
    return log;
  });
  return joinLogs(logs);
}
