// The foot lock on a game's own character, which tells it only where the body is and which contacts are playing.
// runtimes/ has ports of this folder, which tests/support/lock-vectors.js holds to it.

import { JOINT, type Pose, toWorld } from "../../animation/pose.ts";
import { Vector } from "../../math/mutable.ts";
import { norm, wrapAngle } from "../../math/numbers.ts";
import { Spring } from "../../math/spring.ts";
import { Cadence, ContactMix, followCadence, Pelvis, placeByContacts, timeByContacts } from "./contacts.ts";
import type { FittedLegs } from "./fit-legs.ts";
import { applyFootLock, type FootLockState, lockOf, stepFeet } from "./foot-lock.ts";
import { FootTiming, type Ground, Root } from "./inputs.ts";
import type { FootLockSettings } from "./settings.ts";

class Body {
  /** The fitted `floor`, in the world. */
  x = 0;
  y = 0;
  z = 0;
  /** Radians about +Y, from any zero. */
  yaw = 0;
  /** Metres in one of the skeleton's units. */
  scale = 1;
  /** Whether the game has it standing on something. */
  grounded = true;
  /** From 0 to 1: how much of the lock is wanted. */
  weight = 1;
}

export interface GameLock {
  /** Set its `started` false after a teleport that is too short to be noticed. */
  readonly lock: FootLockState;
  /** One to a leg. Before each step, clear them and add the playing clips. */
  readonly mixes: readonly ContactMix[];
  readonly cadences: readonly Cadence[];
  readonly timings: readonly FootTiming[];
  readonly root: Root;
  /** The body as it last was, and its smoothed velocity over the ground. */
  readonly last: Body;
  readonly vx: Spring;
  readonly vy: Spring;
  readonly vz: Spring;
  readonly yawRate: Spring;
}

const [pelvis, point] = [new Pelvis(), new Vector()];

export function createGameLock(parents: readonly number[], { shapes, legLength }: FittedLegs): GameLock {
  return {
    lock: lockOf(parents, shapes, legLength),
    mixes: shapes.map(() => new ContactMix()),
    cadences: shapes.map(() => new Cadence()),
    timings: shapes.map(() => new FootTiming()),
    root: new Root(),
    last: new Body(),
    vx: new Spring(),
    vy: new Spring(),
    vz: new Spring(),
    yawRate: new Spring(),
  };
}

/**
 * `lockFeet`, with the root and the timing worked out. `pose` is in metres, at the body's scale.
 *
 * @example
 * const game = createGameLock(parents, fitLegs(contacts.legs, bones, reference));
 * for (const [leg, mix] of game.mixes.entries()) {
 *   mix.clear();
 *   addContacts(mix, walk, leg, fraction, 1);
 * }
 * lockGameFeet(game, pose, body, ground, GAME_LOCK, 1 / 60);
 */
export function lockGameFeet(
  game: GameLock,
  pose: Pose,
  body: Body,
  ground: Ground,
  settings: FootLockSettings,
  dt: number,
): void {
  const { lock, mixes, cadences, timings, root } = game;
  const weight = body.weight * Math.min(1, mixes[0].known);
  if (weight < 0.001) lock.started = false;
  else if (dt > 0) {
    resize(game, body.scale);
    const toLand = followBody(game, body, ground, settings, dt);
    toWorld(lock.world, pose, lock.parents, lock.joints);
    for (let i = 0; i < mixes.length; i++) {
      if (!lock.started) cadences[i].phase = cadences[i].rate = Number.NaN;
      followCadence(cadences[i], mixes[i], settings, dt);
      const soonest = root.falling ? toLand : toComeDown(game, i, settings, dt);
      timeByContacts(timings[i], mixes[i], cadences[i], root, soonest, settings);
      readPelvis(lock, i);
      placeByContacts(timings[i], mixes[i], cadences[i], pelvis, root, lock.legs[i].foot.legLength, settings);
    }
    stepFeet(lock, root, timings, ground, settings, dt);
  }
  applyFootLock(lock, pose, weight);
}

/**
 * Moves all that the lock remembers with the ground that the body stands on. Call it before a step, with how that has
 * moved since the last: turned by `yaw` about the world's origin, and then shifted.
 */
export function carry({ lock, last }: GameLock, x: number, y: number, z: number, yaw: number): void {
  const sine = Math.sin(yaw);
  const cosine = Math.cos(yaw);
  const move = (at: { x: number; z: number }): void => {
    const was = at.x;
    at.x = x + was * cosine + at.z * sine;
    at.z = z + at.z * cosine - was * sine;
  };
  move(last);
  last.y += y;
  last.yaw += yaw;
  for (const { foot, terrain } of lock.legs) {
    move(foot);
    move(foot.last);
    move(point.set(foot.placeX, 0, foot.placeZ));
    foot.placeX = point.x;
    foot.placeZ = point.z;
    foot.heading += yaw;
    terrain.level += y;
    terrain.found += y;
  }
}

/** The fewest seconds in which a foot can plant. A blend's contacts may come before its pose has brought the foot down. */
function toComeDown({ lock, root }: GameLock, i: number, settings: FootLockSettings, dt: number): number {
  const { leg, foot, standing } = lock.legs[i];
  const height = lock.world[leg.toe * JOINT + 1] - root.y - standing;
  const sinking = lock.started ? (foot.last.height - height) / dt : 0;
  return (height - settings.plantsBelow * foot.legLength) / Math.max(sinking, settings.descent * foot.legLength);
}

function resize({ lock, last }: GameLock, scale: number): void {
  const factor = scale / last.scale;
  last.scale = scale;
  for (const leg of lock.legs) {
    leg.foot.legLength *= factor;
    leg.standing *= factor;
    leg.heel.add(leg.heel, factor - 1);
  }
}

/** Fills the root, and returns the seconds until the body lands. */
function followBody(game: GameLock, body: Body, ground: Ground, settings: FootLockSettings, dt: number): number {
  const { lock, mixes, root, last, vx, vy, vz, yawRate } = game;
  const { legLength } = lock.legs[0].foot;
  point.set(body.x - last.x, body.y - last.y, body.z - last.z);
  const unforeseen = norm(point.x - vx.value * dt, point.y - vy.value * dt, point.z - vz.value * dt);
  if (unforeseen > settings.teleport * legLength) lock.started = false;
  if (lock.started) {
    vx.step(point.x / dt, settings.bodyHalfLife, dt);
    vy.step(point.y / dt, settings.bodyHalfLife, dt);
    vz.step(point.z / dt, settings.bodyHalfLife, dt);
    yawRate.step(wrapAngle(body.yaw - last.yaw) / dt, settings.bodyHalfLife, dt);
  } else for (const spring of [vx, vy, vz, yawRate]) spring.reset(0);
  last.x = root.x = body.x;
  last.y = body.y;
  last.z = root.z = body.z;
  last.yaw = root.yaw = body.yaw;

  const still = settings.still * legLength;
  const moving = norm(vx.value, vz.value) > still;
  root.vx = moving ? vx.value : 0;
  root.vz = moving ? vz.value : 0;
  root.yawRate = yawRate.value;
  root.y = body.y + (legLength * mixes[0].hover) / mixes[0].known;
  const under = ground.groundHeight(body.x, body.z);
  const height = body.y - under;
  root.falling = !body.grounded && (root.falling || vy.value > still || height > settings.fallingAbove * legLength);
  // A capsule may stand on an edge with its middle over the drop.
  root.ground = root.falling || Math.abs(height) < settings.ledge * legLength ? under : body.y;
  if (!root.falling) return 0;
  return vy.value < -still ? Math.min(settings.overTheEdge, Math.max(dt, height / -vy.value)) : settings.overTheEdge;
}

function readPelvis({ legs, world }: FootLockState, leg: number): void {
  const left = legs[leg & ~1].leg.upper * JOINT;
  const right = legs[leg | 1].leg.upper * JOINT;
  point.set(world[left] - world[right], 0, world[left + 2] - world[right + 2]).normalize();
  pelvis.x = (world[left] + world[right]) / 2;
  pelvis.z = (world[left + 2] + world[right + 2]) / 2;
  pelvis.leftX = point.x;
  pelvis.leftZ = point.z;
}
