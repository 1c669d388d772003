import { spareCores, webWorkers } from "../../../components/jobs/web-jobs.ts";
import type { Store } from "../../../components/state/store.ts";
import { JobPool } from "../../../core/job-pool.ts";
import { lazy } from "../../../core/memo.ts";
import { DEFAULT_SEED } from "../../../math/random.ts";
import type { StudyJobs } from "../model/study/jobs.ts";
import { DEFAULT_HOURS } from "../model/study/size.ts";
import type { Plan } from "../model/study/sweep.ts";
import { speedsOf, storedEncounters } from "../project/stored.ts";

/** The page's workers for studies. */
export const studyPool = lazy(() => new JobPool<StudyJobs>(null, webWorkers("encounters"), spareCores()));

export const sizeOf = ({ choices }: Store): Pick<Plan, "hours" | "seed"> =>
  choices.study ?? { hours: DEFAULT_HOURS, seed: DEFAULT_SEED };

/** The study on the present values. It throws an InputError where the project file holds a wrong one. */
export function planOf(store: Store): Plan {
  const { project, character, settings } = store;
  return {
    settings: storedEncounters(project),
    speeds: character && speedsOf({ character, settings }),
    ...sizeOf(store),
  };
}

declare module "../../../components/state/choices.ts" {
  /** What was last typed into the Encounters page. */
  interface Choices {
    study?: { hours: number; seed: number };
    studySweep?: SweepChoice;
  }
}
