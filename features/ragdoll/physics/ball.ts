import RAPIER, { type RigidBody, type World } from "@dimforge/rapier3d-compat";
import type { Rig } from "../../../animation/rig.ts";
import { STEP } from "../../../locomotion/motor/input.ts";
import type { World as Surroundings } from "../../../locomotion/motor/world.ts";
import { add, scale, subtract, type Vec3, ZERO } from "../../../math/vector.ts";
import type { Hit } from "./hit-log.ts";
import { fromVector, GROUPS, toVector } from "./rapier.ts";

export const GRAVITY = 9.81;
/** Seconds from a throw to its target, and to the ball's removal. */
export const [FLIGHT, LIFE] = [0.25, 2.5];
/** Seconds for which a ball pushes once it has struck, and after which one that has missed is spent. */
const [CONTACT, ARMED] = [3.5 * STEP, 0.8];
/** Kilograms, on the scale of the parts' masses. A lighter ball would fling a foot and hardly move a thigh. */
const MASS = 30;

/** About the length of a leg, in metres, but not fooled by stubby ones. */
export const sizeOf = ({ legLength, height, legs }: Rig): number =>
  legs.length > 2 ? (legLength + height) / 2.5 : (legLength + 0.47 * height) / 2;

/** The standard ball for a character, in metres and m/s. */
export function standardBall(rig: Rig): { radius: number; speed: number } {
  const size = sizeOf(rig);
  return { radius: 0.11 * size, speed: 8 * size };
}

export class Ball {
  readonly body: RigidBody;
  /** Seconds since it was thrown. */
  age = 0;
  /** Where it is, and where it was a step ago. */
  at: Vec3;
  before: Vec3;
  private carried = ZERO;

  /** It will pass `target` after `FLIGHT` seconds, having left at `velocity` plus what makes up for its fall. */
  constructor(
    world: World,
    private origin: Vec3,
    readonly hit: Hit,
    radius: number,
    target: Vec3,
    velocity: Vec3,
    ground: Surroundings,
  ) {
    const [x, y, z] = add(target, scale(velocity, -FLIGHT));
    this.at = this.before = [x, Math.max(y, ground.groundHeight(x, z) + 2 * radius), z];
    const launch = add(scale(subtract(target, this.at), 1 / FLIGHT), [0, (GRAVITY * FLIGHT) / 2, 0]);
    const body = RAPIER.RigidBodyDesc.dynamic()
      .setTranslation(...subtract(this.at, origin))
      .setLinvel(...launch)
      .setAngularDamping(3)
      .setCcdEnabled(true);
    this.body = world.createRigidBody(body);
    const shape = RAPIER.ColliderDesc.ball(radius)
      .setMass(MASS)
      .setRestitution(0.5)
      .setFrictionCombineRule(RAPIER.CoefficientCombineRule.Min)
      .setCollisionGroups(GROUPS.ball)
      .setActiveEvents(RAPIER.ActiveEvents.CONTACT_FORCE_EVENTS);
    world.createCollider(shape, this.body);
  }

  get velocity(): Vec3 {
    return fromVector(this.body.linvel());
  }

  /** Rapier's origin has moved to this point of the world. */
  recentre(origin: Vec3): void {
    this.origin = origin;
    this.body.setTranslation(toVector(subtract(this.at, origin)), true);
  }

  /** Whether, at this time of the run, it has had its chance to move a limb. */
  isOver(time: number): boolean {
    return this.hit.hit_s === null ? this.age > ARMED : time - this.hit.hit_s > CONTACT;
  }

  /** From now on it only bounces off, and does not trip the character. */
  spend(): void {
    if (this.body.dominanceGroup() === 0) this.body.setDominanceGroup(-1);
  }

  /** The ragdoll's bodies lack the animation's velocity, so for one step a ball near a limb is seen from that limb. */
  rideWith(velocity: Vec3): void {
    this.carried = velocity;
    this.body.setTranslation(toVector(add(subtract(this.at, this.origin), scale(velocity, STEP))), true);
    this.body.setLinvel(toVector(subtract(this.velocity, velocity)), true);
  }

  /** After the world's step. */
  advance(): void {
    if (this.carried !== ZERO) this.body.setLinvel(toVector(add(this.velocity, this.carried)), true);
    this.carried = ZERO;
    this.age += STEP;
    [this.before, this.at] = [this.at, add(this.origin, fromVector(this.body.translation()))];
  }
}
