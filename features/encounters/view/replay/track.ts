import { Vector3 } from "three";
import { clamp, lerp, norm, wrapAngle } from "../../../../math/numbers.ts";
import { TICKS } from "../../model/parameters/parameters.ts";
import type { Point } from "../../model/world/ray.ts";

export interface Footing {
  at: Vector3;
  /** Radians from +Z. */
  yaw: number;
  /** Metres so far, and m/s. */
  distance: number;
  speed: number;
}

/** Ticks to each side over which the zigzag of a walk from cell to cell is evened out. */
const SPAN = 3;
/** The fraction of a turn that is made in a tick. */
const TURN = 0.35;

/** A walk, one point to a tick, made smooth enough to watch. `yaw` is the facing until it first moves. */
export function trackOf(points: readonly Point[], yaw: number): Footing[] {
  // It climbs before a step and drops after one, so that its feet stay out of the rock.
  const raised = points.map(({ x, z }, i) => new Vector3(x, Math.max(...around(points, i, 2).map(({ y }) => y)), z));
  const smoothed = raised.map((_, i) =>
    around(raised, i, SPAN)
      .reduce((total, each) => total.add(each), new Vector3())
      .divideScalar(2 * SPAN + 1),
  );
  let distance = 0;
  return smoothed.map((at, i) => {
    const [before, , after] = around(smoothed, i, 1);
    const [dx, dz] = [after.x - before.x, after.z - before.z];
    const speed = (TICKS * norm(dx, dz)) / 2;
    if (speed > 0.1) yaw = i === 0 ? Math.atan2(dx, dz) : yaw + TURN * wrapAngle(Math.atan2(dx, dz) - yaw);
    distance += speed / TICKS;
    return { at, speed, yaw, distance };
  });
}

export function footingAt(track: readonly Footing[], tick: number): Footing {
  const position = clamp(tick, 0, track.length - 1);
  const [from, to] = [track[Math.floor(position)], track[Math.ceil(position)]];
  const between = (key: "yaw" | "distance" | "speed"): number => lerp(from[key], to[key], position % 1);
  const at = from.at.clone().lerp(to.at, position % 1);
  return { at, yaw: between("yaw"), distance: between("distance"), speed: between("speed") };
}

const around = <T>(all: readonly T[], i: number, span: number): T[] =>
  Array.from({ length: 2 * span + 1 }, (_, k) => all[clamp(i + k - span, 0, all.length - 1)]);
