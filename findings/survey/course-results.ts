import { latest, perObject } from "../../core/memo.ts";
import { simulate } from "../../locomotion/course/simulate.ts";
import type { Moveset } from "../../locomotion/moveset/moveset.ts";
import type { Settings } from "../../locomotion/parameters/parameters.ts";
import type { SegmentResult } from "../../locomotion/probe/tally.ts";

const runsOf = perObject((moveset: Moveset) => {
  const kept = () => latest((settings: Settings) => simulate(moveset, settings));
  return { unlocked: kept(), tuned: kept() };
});

/** The standard course's segments. It is the dearest thing that findings need, so the latest of each kind is kept. */
export const courseResults = (moveset: Moveset, settings: Settings): SegmentResult[] =>
  runsOf(moveset)[settings["feet.lock"] === false ? "unlocked" : "tuned"](settings);
