import { norm } from "../../math/numbers.ts";
import { type GroundVelocity, groundVelocity, lowSamples, shuffleVelocity, swingVelocity } from "./ground-velocity.ts";
import type { SoleMotion } from "./soles.ts";
import type { Tracks } from "./tracks.ts";

/**
 * How far the planted feet may disagree, as a fraction of their speed. Feet that shuffle, kick or fall move too, but not
 * all one way. A loop in which many legs step in turn is other evidence of travel, and animals are keyed loosely; a
 * one-shot has only its feet to go by, and a shuffle only some of their motion. Rigid legs on a sine pass through every
 * speed, so theirs is believed only where it is steady.
 */
const DOUBT = { rigid: 0.02, shuffle: 0.15, oneShot: 0.25, twoLegs: 0.4, moreLegs: 0.7 };

export interface Treadmill extends GroundVelocity {
  /** Whether it is to be believed only if the feet also step in cycles. */
  needsCycle: boolean;
}

/** The ground's velocity under an in-place clip, or null unless the clip plainly travels. */
export function findTreadmill(soles: readonly SoleMotion[], tracks: Tracks, legLength: number): Treadmill | null {
  const { loop } = tracks;
  const within = (doubt: number, found: GroundVelocity | null): GroundVelocity | null =>
    found && found.error < doubt * Math.hypot(...found.velocity) ? found : null;
  const samples = lowSamples(soles, loop, legLength);
  const planted = groundVelocity(samples);
  const plain = within(!loop ? DOUBT.oneShot : soles.length > 2 ? DOUBT.moreLegs : DOUBT.twoLegs, planted);
  const swings = loop && tracks.rigid && !within(DOUBT.rigid, planted);
  const found =
    (swings ? swingVelocity(tracks, legLength, plain !== null && plain.velocity[1] > 0) : null) ??
    plain ??
    (planted && within(DOUBT.shuffle, shuffleVelocity(samples, planted.velocity))) ??
    (loop && planted && planted.error > 0.5 * legLength ? swingVelocity(tracks, legLength) : null);
  const duration = (tracks.count - 1) / tracks.rate;
  if (!found || Math.hypot(...found.velocity) * duration < 0.4 * legLength) return null;
  return { ...found, needsCycle: loop || !plain };
}

/**
 * Whether an in-place clip is known to go nowhere: some foot comes down, and those that are down stay about where they
 * are. Where they are dragged to and fro instead, as in a crawl, the clip may travel at a speed that they do not show.
 */
export function staysPut(soles: readonly SoleMotion[], { rate, count }: Tracks, legLength: number): boolean {
  const dragged = soles.flatMap(([heel, toe]) => {
    let [down, total] = [false, 0];
    for (let i = 0; i < count; i++) {
      if (Math.min(heel.height[i], toe.height[i]) >= 0.02 * legLength) continue;
      down = true;
      total += Math.min(norm(heel.vx[i], heel.vz[i]), norm(toe.vx[i], toe.vz[i]));
    }
    return down ? [total / rate] : [];
  });
  // Captured feet tremble, which adds up over a long take.
  const allowed = legLength * Math.max(0.5, (0.1 * count) / rate);
  return dragged.length > 0 && dragged.filter((metres) => metres > allowed).length < Math.max(2, soles.length / 2);
}
