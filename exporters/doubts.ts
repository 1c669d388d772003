import { DOUBTS } from "../analysis/measure/doubt.ts";
import { brief } from "../core/format.ts";
import { doubtfulRange } from "../locomotion/speed-matching/playback.ts";
import type { Subject } from "../project/library/subject.ts";

/** An export must hold one speed for each gait. This tells of each that is only the likeliest of a range. */
export function doubtsOf({ character, settings }: Subject): string[] {
  const moveset = character.moveset(settings);
  if (!moveset || character.puppet) return [];
  const told = (["walk", "run"] as const).flatMap((role) => {
    const gait = moveset[role];
    const range = role === moveset.lacks ? null : doubtfulRange(gait);
    if (!range?.doubt) return [];
    return `${gait.clip.name} is exported at ${brief(gait.speed)} m/s, but may go at ${brief(range.low)} to ${brief(range.high)} m/s, since ${DOUBTS[range.doubt]}.`;
  });
  return [...new Set(told)];
}
