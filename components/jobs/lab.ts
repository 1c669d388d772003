import { JobPool } from "../../core/job-pool.ts";
import type { LabPool } from "../../locomotion/tuner/lab.ts";
import type { Character } from "../../project/library/character.ts";
import { spareCores, webWorkers } from "./web-jobs.ts";

let open: { character: Character; pool: LabPool } | undefined;

/** The page's workers, set up for `character`. Asking for another character's ends the work on the last. */
export function labFor({ original: character }: Character): LabPool {
  if (open?.character === character) return open.pool;
  open?.pool.close();
  open = { character, pool: new JobPool(character.animationSet(), webWorkers("lab"), spareCores()) };
  return open.pool;
}
