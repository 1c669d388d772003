import { webWorkers } from "../../../components/jobs/web-jobs.ts";
import { JobPool } from "../../../core/job-pool.ts";
import type { Character } from "../../../project/library/character.ts";
import type { PhysicsJobs, PhysicsSetup } from "../physics/jobs.ts";
import type { Physics } from "../physics/physics.ts";

let open: { character: Character; pool: JobPool<PhysicsJobs>; ended: AbortController } | undefined;

/** Asks the page's physics worker. Asking about another character rejects whatever is unfinished for the last. */
export function askPhysics<Name extends keyof PhysicsJobs>(
  { original: character }: Character,
  { parts }: Physics,
  name: Name,
  job: Parameters<PhysicsJobs[Name]>[0],
): Promise<Awaited<ReturnType<PhysicsJobs[Name]>>> {
  if (open?.character !== character) {
    open?.ended.abort(new Error("Another character was chosen."));
    open?.pool.close();
    const setup: PhysicsSetup = { animationSet: character.animationSet(), parts };
    const pool = new JobPool<PhysicsJobs>(setup, webWorkers("hits"), 1);
    open = { character, pool, ended: new AbortController() };
  }
  return open.pool.ask(name, job, { signal: open.ended.signal });
}
