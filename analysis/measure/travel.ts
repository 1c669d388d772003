import { type Clip, rootMotionAt } from "../../animation/clip.ts";
import { mean, meanAngle, range, sum, wrapAngle } from "../../math/numbers.ts";
import type { Track, Tracks } from "./tracks.ts";

export interface Travel {
  /** m/s. */
  speed: number;
  /** Radians from the character's facing, positive to its left. */
  heading: number;
  /** Radians that the body turns from start to end, positive to its left. */
  turn: number;
}

/** Speed and heading from root motion: net displacement on a straight take, and the length of its path on a winding one. */
export function rootTravel(clip: Clip, tracks: Tracks): Travel {
  const moved = (from: number, to: number): number[] =>
    ([0, 1] as const).map((axis) => rootMotionAt(clip, to, axis) - rootMotionAt(clip, from, axis));
  const net = moved(0, clip.duration);
  // Chords of about a stride cut across what is left of the sway, which would otherwise count as distance.
  const pieces = Math.max(1, Math.round(clip.duration / 0.8));
  const chords = range(pieces).map((i) => moved((i / pieces) * clip.duration, ((i + 1) / pieces) * clip.duration));
  const path = sum(chords.map((chord) => Math.hypot(...chord)));
  const turn = turnOf(tracks);
  if (Math.hypot(...net) > 0.98 * path)
    return { speed: Math.hypot(...net) / clip.duration, heading: Math.atan2(net[0], net[1]), turn };
  const ahead = chords.map(([x, z], i) => {
    const [from, to] = [i / pieces, (i + 1) / pieces];
    const yaw = meanAngle(tracks.yaw.subarray(Math.floor(from * tracks.count), Math.ceil(to * tracks.count)));
    return [x * Math.cos(yaw) - z * Math.sin(yaw), x * Math.sin(yaw) + z * Math.cos(yaw)];
  });
  return {
    speed: path / clip.duration,
    heading: Math.atan2(sum(ahead.map(([x]) => x)), sum(ahead.map(([, z]) => z))),
    turn,
  };
}

/**
 * Whether a one-shot's hips move without the character going anywhere: it falls over, gets up, or sits down while its
 * feet stay where they were.
 */
export function onlyShifts({ hips, feet, upright, count, loop }: Tracks): boolean {
  if (loop) return false;
  const net = ({ x, z }: Track): number => Math.hypot(x[count - 1] - x[0], z[count - 1] - z[0]);
  return Math.abs(upright[count - 1] - upright[0]) > 0.5 || feet.every(({ toe }) => net(toe) < 0.3 * net(hips));
}

export function turnOf({ yaw, rate, loop }: Tracks): number {
  const unwound = [yaw[0]];
  for (let i = 1; i < yaw.length; i++) unwound.push(unwound[i - 1] + wrapAngle(yaw[i] - yaw[i - 1]));
  // The pelvis swings with every step, so each end is averaged over about a stride.
  const edge = loop || yaw.length < 2 * rate ? 1 : Math.round(0.5 * rate);
  return mean(unwound.slice(-edge)) - mean(unwound.slice(0, edge));
}
