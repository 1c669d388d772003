import { mean } from "../../../math/numbers.ts";
import type { Bone } from "./bones.ts";
import type { Timeline } from "./timelines.ts";

const NOTHING = 0.01;
const LOCOMOTION = /idle|walk|run/i;

/**
 * Whether each bone is mostly scaled to nothing, as effects and spare faces are. Baked joints have no scale, so a part
 * is in every clip or in none, and the clips that are watched most decide: locomotion, or else loops, or else all.
 */
export function scaledAway(bones: readonly Bone[], timelines: readonly Timeline[]): boolean[] {
  const judges =
    [timelines.filter(({ name }) => LOCOMOTION.test(name)), timelines.filter(({ mode }) => mode === "loop")].find(
      (some) => some.length > 0,
    ) ?? timelines;
  const hidden: boolean[] = [];
  for (const { uuid, parent } of bones) {
    const fractions = judges.map(({ tracks, times }) => {
      const scale = tracks.get(uuid)?.scale;
      // Flattened along one axis, it can still be seen.
      const isGone = (time: number): boolean => (scale?.(time) ?? []).filter((k) => Math.abs(k) < NOTHING).length > 1;
      return times.filter(isGone).length / times.length;
    });
    hidden.push(hidden[parent] || mean(fractions) > 0.5);
  }
  return hidden;
}
