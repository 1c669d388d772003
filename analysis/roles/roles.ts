import type { Clip } from "../../animation/clip.ts";
import { type Pose, positionOf, type Skeleton, worldOf } from "../../animation/pose.ts";
import type { Rig } from "../../animation/rig.ts";
import { wordsOf } from "../../core/words.ts";
import { best, sum } from "../../math/numbers.ts";
import { lengthOf } from "../../math/spans.ts";
import { DEGREES } from "../../math/vector.ts";
import { longestAir } from "../measure/air.ts";
import type { Measure } from "../measure/measure-clip.ts";
import type { Role } from "./role-names.ts";

export interface RoleCandidate {
  /** The clip's name, and its file's where that holds nothing else. */
  names: string[];
  clip: Pick<Clip, "duration" | "loop" | "seam">;
  rig: Rig;
  measure: Measure;
  /** Whether it was made for this character's own skeleton. */
  native: boolean;
}

/** Words that say what else a clip is, so that it is not the plain one. */
const OTHER =
  /^(crouch|sneak|crawl|swim|fly|sit|lie|lying|sleep|kneel|push|carry|climb|fight|attack|melee|ranged|aim|shoot|block|pistol|rifle|sword|spell|hit|injur|drunk|death|die|dying|dead|dance|roll|dodge|dash|flip|backflip|turn|stop|strafe|back|left|right|levitate|drive|driving|jacks)/;
/** Words that say nothing against a clip. */
const PLAIN =
  /^(loop|cycle|fwd|forward|neutral|standard|normal|default|basic|full|rig|armature|anim|animation|in|place|rm|a|0*1)$/;

const NAMES: Record<Role, RegExp> = {
  idle: /^(idle|idling|stand|breathing)$/,
  walk: /^walk/,
  run: /^(run|sprint|jog|gallop|canter|trot)/,
  jump: /^(jump|hop|leap)/,
  "running-jump": /^(run|sprint|jog|gallop|walk|jump|leap)/,
  "jump-start": /^(start|up|begin|launch|takeoff|anticipation|air|jump)/,
  fall: /^(fall|air|midair|jump|idle)/,
  land: /^(land|down|end|air|jump)/,
};

/**
 * Which clip fills each role, by index. Motion decides what a clip can be and names choose among those that can,
 * except for the parts of a jump, which are often keyed on the spot and so go mostly by name.
 */
export function guessRoles(
  candidates: readonly RoleCandidate[],
  taken: ReadonlySet<number> = new Set(),
): Partial<Record<Role, number>> {
  const roles: Partial<Record<Role, number>> = {};
  const free = new Set([...candidates.keys()].filter((i) => !taken.has(i)));
  const facts = candidates.map(factsOf);
  const spellings = candidates.map(({ names }) =>
    [...new Set(names)].map((name) => wordsOf(name.replace(/^.*\|/, ""))),
  );
  for (const role of ["walk", "run", "land", "fall", "jump-start", "running-jump", "jump", "idle"] as const) {
    const winner = best(free, (i) => {
      const fit = FITS[role](facts[i]);
      if (fit === false) return -Infinity;
      return fit + Math.max(...spellings[i].map((words) => nameScore(words, role))) + (candidates[i].native ? 1 : 0);
    });
    if (winner === undefined) continue;
    roles[role] = winner;
    free.delete(winner);
  }
  return roles;
}

function nameScore(words: string[], role: Role): number {
  const extra = words.filter((word) => !NAMES[role].test(word) && !PLAIN.test(word));
  return (
    (words.some((word) => NAMES[role].test(word)) ? 4 : 0) -
    Math.min(1.5, 0.5 * extra.length) -
    (extra.some((word) => OTHER.test(word)) ? 5 : 0)
  );
}

interface Facts extends Measure {
  clip: RoleCandidate["clip"];
  says(pattern: RegExp): boolean;
  /** The hips' mean height as a share of their standing height. */
  posture: number;
  /** The share of the clip spent in the air. */
  airborne: number;
  /** The hips' range of height, in legs. */
  bob: number;
  forward: boolean;
  /** Whether it leaves the ground and lands again. A cartoon may tuck its legs and hardly rise, so names count too. */
  leaps: boolean;
}

function factsOf({ names, clip, rig, measure }: RoleCandidate): Facts {
  const words = names.flatMap(wordsOf);
  const says = (pattern: RegExp): boolean => words.some((word) => pattern.test(word));
  const flight = longestAir(measure.air);
  const lands =
    flight !== undefined && flight.from > 0 && flight.to < clip.duration && lengthOf(flight) > LEAST_AIR / 2;
  const tucks = lands && !clip.loop && !measure.gait && measure.upright > 0 && !says(PART);
  const named = says(NAMES.jump);
  return {
    ...measure,
    clip,
    says,
    leaps: measure.jump ? measure.upright > (named ? REARED : 0) : named && tucks,
    posture: 1 + (measure.hipHeight - standingHeight(rig)) / rig.legLength,
    airborne: sum(measure.air.map(lengthOf)) / clip.duration,
    bob: measure.hipRange / rig.legLength,
    forward: measure.travel !== null && Math.abs(measure.travel.heading) < 25 / DEGREES,
  };
}

/** A library's clips mostly share a few skeletons. */
const restWorlds = new WeakMap<Skeleton, Pose>();

function standingHeight({ restStands, skeleton, hips, legLength, legs }: Rig): number {
  if (!restStands) return legLength + legs[0].ankleHeight;
  const world = restWorlds.get(skeleton) ?? worldOf(skeleton.rest, skeleton.parents);
  restWorlds.set(skeleton, world);
  return positionOf(world, hips)[1];
}

/** Seconds in the air that make a jump of a clip whose name does not say so. */
const LEAST_AIR = 0.3;

/** The cosine of the furthest that a jump tips the pelvis. An animal may rear past the vertical; a roll turns over. */
const REARED = -0.5;

const JUMP = /^(jump|air$)/;
const PART = /^(start|up|begin|launch|takeoff|land|landing|down|end)$/;

/** How well the motion suits a role; false if it cannot fill it. */
const FITS: Record<Role, (facts: Facts) => number | false> = {
  idle: (f) => {
    const named = f.says(NAMES.idle);
    if (f.travel || f.airborne > 0.05 || f.upright < 0.6 || f.posture < 0.7 || f.says(/^(fall|jump|sit|swim)/))
      return false;
    return (named || (f.clip.loop && f.bob < 0.1 && !f.says(OTHER))) && (f.clip.loop ? 2 : 0) - 5 * f.bob;
  },
  walk: (f) => gaitFit(f, f.says(NAMES.walk) || (f.gait?.name === "walk" && !f.says(NAMES.run))),
  run: (f) => {
    const fit = gaitFit(f, !f.says(NAMES.walk) && (f.says(NAMES.run) || f.gait?.name !== "walk"));
    return fit !== false && fit + (f.says(/^run/) ? 0.6 : 0);
  },
  jump: (f) => {
    const plain = !f.travel && !f.says(OTHER) && f.clip.seam === "closed";
    // `Jump_ToIdle` sets out from a run.
    return f.leaps && !f.forward && !f.says(/^to$/) && (f.says(NAMES.jump) || plain) && (f.jump ? 1 : 0);
  },
  "running-jump": (f) => {
    // Keyed on the spot, it may plant its feet too briefly to show any speed.
    const moving = f.forward || (!f.travel && f.says(JUMP) && (f.says(NAMES.run) || f.says(NAMES.walk)));
    const leaps = f.leaps && (f.says(NAMES.jump) || (f.jump?.air ?? 0) > LEAST_AIR);
    // One that ends standing, as `Jump_ToIdle` does, cannot hand back to a run.
    return leaps && moving && f.upright > 0 && !f.says(OTHER) && (f.clip.seam === "closed" ? 1 : 0);
  },
  "jump-start": (f) => {
    if (f.clip.loop || f.jump || !f.says(JUMP) || f.upright < 0) return false;
    const [first, last] = [f.air[0], f.air.at(-1)];
    const leaves = first !== undefined && first.from > 0 && last?.to === f.clip.duration;
    return (
      (leaves || f.says(/^(start|up|begin|launch|takeoff)$/)) && (leaves ? 1 : 0) + (f.says(/^(start|begin)$/) ? 1 : 0)
    );
  },
  fall: (f) => {
    const named = f.says(/^(fall|midair)/) || (f.says(JUMP) && f.says(/^(loop|idle|air)$/));
    // Where a game moves the body itself, its whole jump clip is the pose in the air.
    const hangs = f.says(JUMP) && f.airborne > 0.99 && !f.says(PART);
    return (
      (named || hangs) && !f.jump && !f.gait && (f.clip.loop || f.airborne > 0.9) && f.airborne + (f.clip.loop ? 1 : 0)
    );
  },
  land: (f) =>
    !f.clip.loop && !f.jump && f.upright > 0 && (f.says(/^land/) || (f.says(JUMP) && f.says(/^(down|end)$/))) && 0,
};

function gaitFit({ gait, cycle, travel, forward, clip, posture, upright, says }: Facts, kind: boolean): number | false {
  if (
    !kind ||
    !gait ||
    !cycle ||
    !travel ||
    !forward ||
    cycle.count < 1 ||
    upright < 0.3 ||
    says(/^(jump|crawl|swim|roll|dash|dodge)/)
  )
    return false;
  return (
    (clip.loop ? 3 : 0) +
    2 * (gait.symmetry ?? 0) -
    2 * Math.min(1, Math.abs(travel.turn)) -
    8 * Math.max(0, 0.85 - posture)
  );
}
