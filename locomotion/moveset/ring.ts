import type { Thresholds } from "../../analysis/measure/contacts.ts";
import { worldPoser } from "../../analysis/measure/tracks.ts";
import { positionOf, withAncestors } from "../../animation/pose.ts";
import type { Rig } from "../../animation/rig.ts";
import { excessOf, twistOf } from "../../animation/warp-orientation.ts";
import { best, clamp, mean, range, sum, wrap, wrapAngle } from "../../math/numbers.ts";
import { centroid, DEGREES, distance } from "../../math/vector.ts";
import { toeAt } from "./clip-feet.ts";
import { FORWARD_WITHIN, type GaitMove } from "./gaits.ts";
import { facingsIn, inStepWith, mirroredGait, reversedGait, turnedGait, turnedPoint } from "./made-gaits.ts";

/** From straight ahead round to the left, 45° apart. */
export const DIRECTIONS = [
  "forward",
  "forward-left",
  "left",
  "back-left",
  "back",
  "back-right",
  "right",
  "forward-right",
] as const;

/** One pace's clips for every direction. */
export interface Ring {
  /** By heading. */
  moves: GaitMove[];
  /** On the left and on the right. */
  borders: Border[];
}

/** Where the clips that step forward end, and those that backpedal begin. */
export interface Border {
  /** Radians from the facing. */
  heading: number;
  /** The clips on either side of it: the forward one, and the backward one. */
  edges: [GaitMove, GaitMove];
  /** Whether they may be blended all the same, since one is a side-step whose legs never cross. */
  blends: boolean;
}

/** A clip is turned by up to this to fill a direction, before another is mirrored or reversed. */
const NEAR = 67.5 / DEGREES;
/**
 * In choosing which clip to turn, in radians of turn: the cost of a radian of twist in the hips, of one that the chest
 * is off the aim, and of backpedalling.
 */
const COST = { twist: 0.6, chest: 2, backpedal: 0.2 };
/** A border keeps this far from the clips beside it, so that each plays in its own direction whichever way it is reached. */
export const BORDER_MARGIN = 10 / DEGREES;
/** Legs. Hands further than this from each other's mirror image are holding something. */
const LOPSIDED = 0.2;
const SAMPLES = 48;

const apart = (a: number, b: number): number => Math.abs(wrapAngle(a - b));

/**
 * Fills out a pace's `own` clips to eight directions. A missing side is the other's mirror image, a missing backpedal is
 * the forward gait in reverse, and the rest are their neighbours, turned. null if it cannot be made to go backwards.
 */
export function completeRing(
  forward: GaitMove,
  own: readonly GaitMove[],
  rig: Rig,
  thresholds: Thresholds,
): Ring | null {
  const sources = [...own];
  const lacks = (heading: number, within: number): boolean =>
    sources.every((move) => apart(move.heading, heading) >= within);
  for (const move of isLopsided(forward, rig) ? [] : own) {
    const mirrored = lacks(-move.heading, FORWARD_WITHIN) && isSideways(move) && mirroredGait(move, rig, thresholds);
    if (mirrored) sources.push(named(mirrored, forward));
  }
  const reversed = lacks(Math.PI, NEAR) && reversedGait(forward, rig, thresholds);
  if (reversed === null) return null;
  if (reversed) sources.push(named(reversed, forward));

  const stepping = sources.map((move) => (move === forward ? move : inStepWith(forward, move)));
  const hindmost = best(stepping, ({ heading }) => Math.abs(heading)) ?? forward;
  const back = isSideways(hindmost) ? named(turnedGait(hindmost, rig, Math.PI), forward) : hindmost;
  const halves = [1, -1].map((way) => {
    const between = stepping.filter((move) => move !== forward && move !== back && way * move.heading > 0);
    return fillHalf([forward, ...between.sort((a, b) => way * (a.heading - b.heading)), back], way, rig);
  });
  return {
    moves: [...new Set(halves.flatMap(({ moves }) => moves))].sort((a, b) => a.heading - b.heading),
    borders: halves.map(({ border }) => border),
  };
}

const isSideways = ({ heading }: GaitMove): boolean =>
  Math.abs(Math.abs(heading) - Math.PI / 2) < Math.PI / 2 - FORWARD_WITHIN;

/** The left half of the ring (`way` is 1) or the right (−1), from its clips in order from the forward one to the backward one. */
function fillHalf(given: readonly GaitMove[], way: number, rig: Rig): { moves: GaitMove[]; border: Border } {
  const [forward, last] = [given[0], given.length - 1];
  const crossings = given.map((move, i) => (i === 0 ? 1 : i === last ? -1 : crossingOf(move, rig)));
  // The legs change sides once. A clip that would have them change back is left out.
  const agreement = (count: number): number => sum(crossings.map((crossing, i) => (i < count ? crossing : -crossing)));
  const split = best(range(last + 1).reverse(), agreement) ?? 1;
  const kept = range(last + 1)
    .map((i) => ({ move: given[i], crossing: crossings[i], ahead: i < split }))
    .filter(({ crossing, ahead }) => crossing !== (ahead ? -1 : 1));
  const angleOf = ({ heading }: GaitMove): number => wrap(way * heading + Math.PI / 2, 2 * Math.PI) - Math.PI / 2;
  // From the shoulders, and from the aim.
  const twistAt = (move: GaitMove, angle: number): number => {
    const [facings, turn] = [facingsIn(move.clip, rig), way * (angle - angleOf(move))];
    return (Math.abs(twistOf(facings, turn)) + Math.abs(facings.pelvis + turn)) / 2;
  };
  const chestAt = (move: GaitMove, angle: number): number =>
    facingsIn(move.clip, rig).chest + excessOf(facingsIn(move.clip, rig), way * (angle - angleOf(move)));
  const costAt = (move: GaitMove, ahead: boolean, angle: number): number =>
    Math.abs(angleOf(move) - angle) +
    COST.twist * twistAt(move, angle) +
    COST.chest * apart(chestAt(move, angle), facingsIn(forward.clip, rig).chest) +
    (ahead ? 0 : COST.backpedal);

  const made = [1, 2, 3].flatMap((slot) => {
    const angle = (slot * Math.PI) / 4;
    if (kept.some(({ move }) => Math.abs(angleOf(move) - angle) < FORWARD_WITHIN)) return [];
    const next = kept.findIndex(({ move }) => angleOf(move) > angle);
    const source = best(kept.slice(next - 1, next + 1), ({ move, ahead }) => -costAt(move, ahead, angle)) ?? kept[0];
    return { ...source, move: named(turnedGait(source.move, rig, way * angle), forward) };
  });
  const all = [...kept, ...made].sort((a, b) => angleOf(a.move) - angleOf(b.move));
  const first = all.findIndex(({ ahead }) => !ahead);
  const [front, rear] = [all[first - 1], all[first]];
  // Where the two would twist the spine alike.
  const [from, to] = [angleOf(front.move) + BORDER_MARGIN, angleOf(rear.move) - BORDER_MARGIN];
  const even = (from + to + twistAt(rear.move, to) - twistAt(front.move, from)) / 2;
  return {
    moves: all.map(({ move }) => move),
    border: {
      heading: way * clamp(even, from, to),
      edges: [front.move, rear.move],
      blends: front.crossing === 0 || rear.crossing === 0,
    },
  };
}

/**
 * Which way the legs pass: 1 with the left foot on the left of the travel, as in a walk, and −1 with it on the right, as
 * in a backpedal. A blend of the two kinds would take them through each other. 0 where the feet never pass.
 */
function crossingOf(move: GaitMove, { legLength }: Rig): number {
  const gaps = range(SAMPLES).map((i) => {
    const time = (i / SAMPLES) * move.clip.duration;
    const [x, z] = [0, 2].map((axis) => toeAt(move, 0, time, axis) - toeAt(move, 1, time, axis));
    return turnedPoint(x, z, -move.heading);
  });
  const passes = gaps.filter(([, ahead], i) => ahead * gaps[(i + 1) % SAMPLES][1] <= 0);
  const overtakes = [1, -1].every((way) => gaps.some(([, ahead]) => way * ahead > 0.05 * legLength));
  return overtakes ? Math.sign(mean(passes.map(([left]) => left))) : 0;
}

/** A gait that holds a rifle or leads with a shoulder would change hands in a mirror. */
function isLopsided({ clip }: GaitMove, rig: Rig): boolean {
  if (rig.arms.length !== 2) return false;
  const hands = rig.arms.map(({ hand }) => hand);
  const poseAt = worldPoser(clip, rig, withAncestors(rig.skeleton.parents, hands));
  const [[x, y, z], right] = hands.map((hand) =>
    centroid(range(SAMPLES).map((i) => positionOf(poseAt((i / SAMPLES) * clip.duration), hand))),
  );
  return distance([-x, y, z], right) > LOPSIDED * rig.legLength;
}

/** The nearest of the eight. */
export const directionOf = (heading: number): (typeof DIRECTIONS)[number] =>
  DIRECTIONS[wrap(Math.round(heading / (Math.PI / 4)), DIRECTIONS.length)];

/** Names a made clip after its pace and its direction. */
function named(move: GaitMove, forward: GaitMove): GaitMove {
  return { ...move, clip: { ...move.clip, name: `${forward.clip.name} ${directionOf(move.heading)}` } };
}
