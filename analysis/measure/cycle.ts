import { mean, median, quantiles, round, wrap } from "../../math/numbers.ts";
import { lengthOf, type Span } from "../../math/spans.ts";
import { difference, minus } from "./series.ts";
import type { Tracks } from "./tracks.ts";

export interface Cycle {
  /** Seconds for every foot to step once. */
  period: number;
  /** How many the clip holds: a whole number in a loop. */
  count: number;
  /** Seconds at which the left foot passes the right, going forward. */
  passes: number[];
  /** The first of those as a fraction of one cycle, from 0 up to 1. */
  anchor: number;
  /** From each swing of a foot to its next, for all feet. */
  laps: Span[];
}

/** The quantiles that stand for the ends of a swing, since its very ends may be glitches. */
const EXTREMES = [0.05, 0.95];

/** The gait cycle of a clip that travels at `heading` radians from its facing, or null if its feet do not step. */
export function findCycle(tracks: Tracks, heading: number, turning: boolean, legLength: number): Cycle | null {
  const { feet, rate, loop, count } = tracks;
  const ahead = feetAhead(tracks, heading, turning);
  const swings = ahead.map((values) => {
    const [back, front] = quantiles(values, EXTREMES);
    return risings(minus(values, (back + front) / 2), tracks, (front - back) / 2, legLength);
  });
  if (swings.filter((times) => times.length > 0).length < Math.max(2, feet.length / 2)) return null;
  // In a strafe or a gallop the left foot never passes the right, so the middle of its own swing stands in.
  const lead = difference(ahead[0], ahead[1]);
  const [back, front] = quantiles(lead, EXTREMES);
  const crossings = risings(lead, tracks, Math.min(front, -back), legLength);
  const passes =
    crossings.length > 0 && Math.abs(crossings.length - swings[0].length) <= Number(!loop) ? crossings : swings[0];
  if (passes.length === 0) return null;

  const duration = (count - 1) / rate;
  const laps = swings.flatMap((times) => times.slice(1).map((to, i) => ({ from: times[i], to })));
  const period = loop
    ? duration / Math.max(1, Math.round(median(swings.map((times) => times.length))))
    : periodOf(laps);
  if (!(period > 0)) return null;
  return {
    period,
    count: loop ? Math.round(duration / period) : duration / period,
    passes,
    anchor: wrap(passes[0] / period, 1),
    laps,
  };
}

/** Per foot and sample, the metres by which it is ahead of the hips. */
function feetAhead({ hips, feet, yaw, count }: Tracks, heading: number, turning: boolean): Float64Array[] {
  const ahead = feet.map(() => new Float64Array(count));
  for (let i = 0; i < count; i++) {
    const way = heading + (turning ? yaw[i] : 0);
    const sine = Math.sin(way);
    const cosine = Math.cos(way);
    for (let foot = 0; foot < feet.length; foot++) {
      const { heel, toe } = feet[foot];
      ahead[foot][i] =
        ((heel.x[i] + toe.x[i]) / 2 - hips.x[i]) * sine + ((heel.z[i] + toe.z[i]) / 2 - hips.z[i]) * cosine;
    }
  }
  return ahead;
}

/** The mean time between a foot's swings, leaving out pauses. NaN if no foot swings twice. */
function periodOf(laps: Span[]): number {
  const gaps = laps.map(lengthOf);
  const usual = median(gaps);
  return mean(gaps.filter((gap) => Math.abs(gap / usual - 1) < 0.3));
}

/** When a signal that swings `reach` metres either way rises through zero, from well below to well above. */
function risings(values: Float64Array, { rate, loop }: Tracks, reach: number, legLength: number): number[] {
  const band = Math.max(0.05 * legLength, 0.3 * reach);
  const last = values.length - 1;
  const times: number[] = [];
  let low = !loop && values[0] < 0;
  let crossed = Number.NaN;
  // A loop is run three times over and the middle lap kept, so that a rise across the seam counts once.
  for (let i = loop ? 1 - last : 1; i <= (loop ? 2 * last : last); i++) {
    const before = values[loop ? wrap(i - 1, last) : i - 1];
    const now = values[loop ? wrap(i, last) : i];
    // Rounded, or a rise exactly at the seam could fall just outside the lap at both ends.
    if (before <= 0 && now > 0) crossed = round(i - 1 + before / (before - now), 9);
    if (now < -band) low = true;
    else if (low && now > band) {
      if (crossed >= 0 && crossed < last) times.push(crossed / rate);
      low = false;
    }
  }
  return times;
}
