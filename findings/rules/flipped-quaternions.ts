import { groups } from "d3-array";
import type { Flips } from "../../animation/clip.ts";
import { counted, listed } from "../../core/format.ts";
import { best, sum } from "../../math/numbers.ts";
import type { ClipAsset } from "../../project/library/clip-asset.ts";
import { byExport } from "../survey/engine-advice.ts";
import { placeOf, type Rule, warnIf } from "../survey/rule.ts";

/** Flips of one bone to a frame. Euler angles that wrap round leave a few; this many is a broken curve. */
const RIDDLED = 0.4;
const MOST_BARS = 8;

const flipsOf = (asset: ClipAsset): Flips[] => asset.mended?.flips ?? [];
const countOf = (asset: ClipAsset): number => sum(flipsOf(asset).map(({ count }) => count));
const spins = (asset: ClipAsset): boolean => flipsOf(asset).some(({ cubic }) => cubic);

function riddled(asset: ClipAsset): boolean {
  const { duration, fps } = asset.summary().clip;
  return flipsOf(asset).some(({ count }) => count > RIDDLED * duration * fps);
}

/** One finding to a file, at its worst clip, since the cause is its exporter. */
export const flippedQuaternions: Rule = {
  id: "flipped-quaternions",
  shared: true,
  topic: "Files",
  rank: 300,
  help: "A glTF rotation changes sign between keys. A warning under a spline, or at over 40% of a bone's keys. Linear keys that merely follow a sign convention, such as a positive w, are passed over, since glTF players must slerp the short way.",
  check: ({ clips }) => {
    const flipped = clips.map(({ asset }) => asset).filter((asset) => countOf(asset) > 0);
    return groups(flipped, ({ file }) => file).map(([, assets]) => {
      const asset = best(assets, (each) => countOf(each) + (spins(each) || riddled(each) ? 1e9 : 0)) as ClipAsset;
      const flips = flipsOf(asset).toSorted((a, b) => b.count - a.count);
      const others = assets.filter((each) => each !== asset).map(({ name }) => name);
      const harm = spins(asset)
        ? "Its keys are joined by splines, so the bone spins the long way round there."
        : "An engine that takes the short way between keys hides this. One that blends or compresses each component by itself spins the bone.";
      return {
        ...placeOf(asset),
        severity: warnIf(spins(asset) || riddled(asset)),
        time_s: flips[0].time,
        title: "A bone may spin: rotation keys flip their sign",
        message: `Rotation keys change sign ${counted(countOf(asset), "time")}, on the ${flips.length > 1 ? "bones" : "bone"} ${listed(flips.map(({ bone }) => `"${bone}"`))}. ${harm}${others.length > 0 ? ` It happens in ${listed(others)} too.` : ""}`,
        fix: `Make the quaternions continuous when you export it.${byExport()}`,
        evidence: () => ({
          kind: "bars",
          x: "Changes of sign",
          bars: flips.slice(0, MOST_BARS).map(({ bone, count }) => ({ name: bone, value: count, flagged: true })),
        }),
      };
    });
  },
};
