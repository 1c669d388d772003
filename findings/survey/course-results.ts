import { simulate } from "../../locomotion/course/simulate.ts";
import type { Moveset } from "../../locomotion/moveset/moveset.ts";
import type { Settings } from "../../locomotion/parameters/parameters.ts";
import type { SegmentResult } from "../../locomotion/probe/tally.ts";

/** One with the foot lock and one without. */
const KEPT = 2;

const runs = new WeakMap<Moveset, [settings: string, results: SegmentResult[]][]>();

/** The standard course's segments. It is the dearest thing that findings need, so the latest are kept. */
export function courseResults(moveset: Moveset, settings: Settings): SegmentResult[] {
  const [key, kept] = [JSON.stringify(settings), runs.get(moveset) ?? []];
  const known = kept.find(([each]) => each === key);
  if (known) return known[1];
  const results = simulate(moveset, settings);
  runs.set(moveset, [...kept.slice(1 - KEPT), [key, results]]);
  return results;
}
