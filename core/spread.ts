/**
 * Runs jobs in `lanes` lanes at once, each taking the next as it comes free, and gives the results in the jobs' order.
 * `run` is told how many jobs are finished. After a failure no more are started.
 */
export async function spread<Job, Result>(
  jobs: readonly Job[],
  lanes: number,
  run: (job: Job, done: number) => Promise<Result>,
): Promise<Result[]> {
  const results = new Array<Result>(jobs.length);
  let [next, done] = [0, 0];
  const work = async (): Promise<void> => {
    for (let i = next++; i < jobs.length; i = next++) {
      results[i] = await run(jobs[i], done);
      done++;
    }
  };
  try {
    await Promise.all(Array.from({ length: Math.min(lanes, jobs.length) }, work));
  } finally {
    next = jobs.length;
  }
  return results;
}
