import type { Flips } from "../../animation/clip.ts";
import { best, sum } from "../../math/numbers.ts";
import type { Entry } from "../../project/library/clip-asset.ts";
import { placeOf, type Rule, warnIf } from "../common/rule.ts";
import { counted, listed } from "../common/words.ts";

/** Flips of one bone to a frame. Euler angles that wrap round leave a few; this many is a broken curve. */
const RIDDLED = 0.4;
const MOST_BARS = 8;

const flipsOf = (entry: Entry): Flips[] => entry.mended?.flips ?? [];
const countOf = (entry: Entry): number => sum(flipsOf(entry).map(({ count }) => count));
const spins = (entry: Entry): boolean => flipsOf(entry).some(({ cubic }) => cubic);

function riddled(entry: Entry): boolean {
  const { duration, fps } = entry.summary().clip;
  return flipsOf(entry).some(({ count }) => count > RIDDLED * duration * fps);
}

/** One finding to a file, at its worst clip, since the cause is its exporter. */
export const flippedQuaternions: Rule = ({ clips }) => {
  const byFile = new Map<string, Entry[]>();
  for (const { entry } of clips)
    if (countOf(entry) > 0) byFile.set(entry.file, [...(byFile.get(entry.file) ?? []), entry]);
  return [...byFile.values()].map((entries) => {
    const entry = best(entries, (each) => countOf(each) + (spins(each) || riddled(each) ? 1e9 : 0)) as Entry;
    const flips = flipsOf(entry).toSorted((a, b) => b.count - a.count);
    const others = entries.filter((each) => each !== entry).map(({ name }) => name);
    const harm = spins(entry)
      ? "Its keys are joined by splines, so the bone spins the long way round there."
      : "A player that slerps hides this. One that blends or compresses each component by itself spins the bone.";
    return {
      ...placeOf(entry),
      id: "flipped-quaternions",
      severity: warnIf(spins(entry) || riddled(entry)),
      time_s: flips[0].time,
      title: "Rotation keys flip their sign",
      message: `Rotation keys change sign ${counted(countOf(entry), "time")}, on ${listed(flips.map(({ bone }) => bone))}. ${harm}${others.length > 0 ? ` It happens in ${listed(others)} too.` : ""}`,
      fix: "Make the quaternions continuous when you export it, or use the glTF export.",
      evidence: () => ({
        kind: "bars",
        x: "Changes of sign",
        bars: flips.slice(0, MOST_BARS).map(({ bone, count }) => ({ name: bone, value: count, flagged: true })),
      }),
    };
  });
};
