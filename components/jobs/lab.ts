import { JobPool } from "../../core/job-pool.ts";
import type { LabPool } from "../../locomotion/tuner/lab.ts";
import type { Character } from "../../project/library/character.ts";
import { spareCores, webWorkers } from "./web-jobs.ts";

const labs = new WeakMap<object, { character: Character; pool: LabPool }>();

/** A store's workers, set up for `character`. Asking for another character's ends the work on the last. */
export function labFor(store: object, { original: character }: Character): LabPool {
  const open = labs.get(store);
  if (open?.character === character) return open.pool;
  open?.pool.close();
  const pool: LabPool = new JobPool(character.animationSet(), webWorkers("lab"), spareCores());
  labs.set(store, { character, pool });
  return pool;
}
