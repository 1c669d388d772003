import { inFrameOf, type Pose, positionOf, rotationOf } from "../../../animation/pose.ts";
import { clamp, sum } from "../../../math/numbers.ts";
import {
  add,
  conjugate,
  cross,
  distance,
  dot,
  LEFT,
  length,
  mix,
  normalize,
  reject,
  rotate,
  scale,
  subtract,
  swing,
  UP,
  type Vec3,
  ZERO,
} from "../../../math/vector.ts";
import { weightedQuantiles } from "../../../math/weighted-quantiles.ts";
import type { Patch } from "./surface.ts";

/** In metres, in a joint's frame. */
export interface Capsule {
  centre: Vec3;
  /** A unit vector. */
  axis: Vec3;
  /** From the centre to the middle of either cap. */
  half: number;
  radius: number;
}

/** The fraction of a surface that may stick out at either end, such as an ear or a plume. */
const STRAY = 0.03;
/** The fraction of it that lies within the radius. */
const ENCLOSED = 0.65;

/** Fitted to some surface. It lies `lengthwise` in the character's space, or else towards `end` or the surface's middle. */
export function capsuleAround(
  world: Pose,
  joint: number,
  patches: readonly Patch[],
  end: Vec3 | undefined,
  lengthwise: Vec3 | undefined,
  thinnest: number,
): Capsule {
  const points = patches.map(({ point }) => inFrameOf(world, joint, point));
  const areas = patches.map(({ area }) => area);
  const total = sum(areas);
  const quantiles = (measure: (point: Vec3) => number, ...fractions: number[]): number[] =>
    weightedQuantiles(points.map(measure), areas, fractions);
  const middle = points.reduce((all, point, i) => add(all, scale(point, patches[i].area / total)), ZERO);
  const ways = [
    lengthwise && rotate(conjugate(rotationOf(world, joint)), lengthwise),
    end && inFrameOf(world, joint, end),
    middle,
  ];
  const axis = normalize(ways.find((way) => way && length(way) > 1e-5) ?? UP);
  const side = rotate(swing(UP, axis), LEFT);
  const spans = [axis, side, cross(axis, side)].map((way) => {
    const [low, high] = quantiles((point) => dot(point, way), STRAY, 1 - STRAY);
    return { middle: scale(way, (low + high) / 2), half: (high - low) / 2 };
  });
  const centre = spans.map(({ middle }) => middle).reduce(add);
  const [enclosing] = quantiles((point) => length(reject(subtract(point, centre), axis)), ENCLOSED);
  const radius = Math.max(thinnest, enclosing);
  return { centre, axis, radius, half: Math.max(0, spans[0].half - 0.7 * radius) };
}

/** For a skeleton without a mesh: from the joint `from` to `end`. */
export function capsuleAlong(world: Pose, joint: number, from: number, end: Vec3 | undefined, radius: number): Capsule {
  const start = positionOf(world, from);
  const [a, b] = [start, end ?? start].map((point) => inFrameOf(world, joint, point));
  const axis = distance(a, b) > 0 ? normalize(subtract(b, a)) : UP;
  return { centre: mix(a, b, 0.5), axis, radius, half: Math.max(0, distance(a, b) / 2 - 0.5 * radius) };
}

/** Metres from a point in the joint's frame to the capsule's surface; negative inside. */
export function gapTo({ centre, axis, half, radius }: Capsule, point: Vec3): number {
  const offset = subtract(point, centre);
  return distance(offset, scale(axis, clamp(dot(offset, axis), -half, half))) - radius;
}
