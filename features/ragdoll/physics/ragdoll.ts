import RAPIER, { type RigidBody, type SphericalImpulseJoint, type World } from "@dimforge/rapier3d-compat";
import { pointOn } from "../../../animation/outline.ts";
import {
  createPose,
  inFrameOf,
  JOINT,
  type Pose,
  positionOf,
  rotationOf,
  type Skeleton,
  toWorld,
  withAncestors,
  worldOf,
} from "../../../animation/pose.ts";
import { unchanged } from "../../../core/memo.ts";
import type { Tuning } from "../../../locomotion/parameters/parameters.ts";
import {
  add,
  axisAngle,
  conjugate,
  cross,
  dot,
  IDENTITY,
  length,
  multiply,
  normalize,
  type Quat,
  rotate,
  rotationAngle,
  scale,
  subtract,
  swing,
  UP,
  type Vec3,
  ZERO,
} from "../../../math/vector.ts";
import { type Limit, withinLimit } from "./limits.ts";
import { KINDS, type Part } from "./parts.ts";
import { fromRotation, fromVector, GROUPS, toRotation, toVector } from "./rapier.ts";

interface Link {
  body: RigidBody;
  /** null for the trunk. */
  spring: SphericalImpulseJoint | null;
  /** kg·m² of the part alone, about its centre. */
  alone: number;
  /** kg·m² about its joint, with all that hangs on it. */
  inertia: number;
  /** How far its joint is turned from the animation, and how fast in rad/s, both in the joint's own frame. */
  deviation: Quat;
  spin: Vec3;
  /** Where the animation has its joint's frame, as seen from its parent's body. */
  target: Quat;
}

/** Radians and rad/s under which a joint comes to rest. Rounding alone would keep it trembling by about 0.01°. */
const [REST_ANGLE, REST_SPIN] = [1e-4, 5e-3];
const AXES = [RAPIER.JointAxis.AngX, RAPIER.JointAxis.AngY, RAPIER.JointAxis.AngZ];

/**
 * A powered ragdoll that simulates only its deviation from the animation. For each step its bodies are put where the
 * animation and the deviation have them, with the deviation's velocity alone, and its springs rest at the animated pose.
 * Springs that chased the animation would lag behind it; these have nothing to do until something strikes.
 */
export class Ragdoll {
  readonly links: Link[] = [];
  /** Where the bodies were put, in world space. */
  readonly placed: Pose;
  /** The parts' joints with their ancestors. */
  readonly joints: number[];
  private readonly sameSprings = unchanged();

  constructor(
    world: World,
    private readonly skeleton: Skeleton,
    private readonly parts: readonly Part[],
    private readonly limits: readonly Limit[],
    size: number,
  ) {
    this.placed = createPose(skeleton);
    const own = parts.map(({ joint }) => joint);
    this.joints = withAncestors(skeleton.parents, own);
    const { links } = this;
    const rest = worldOf(skeleton.rest, skeleton.parents);
    for (const { kind, parent, centre, axis, half, radius } of parts) {
      const { mass, sluggish } = KINDS[kind];
      const alone = Math.max(mass * ((half + radius) ** 2 / 4 + radius ** 2 / 5), sluggish * size ** 2);
      const type = parent < 0 ? RAPIER.RigidBodyDesc.kinematicVelocityBased() : RAPIER.RigidBodyDesc.dynamic();
      const body = world.createRigidBody(type.setGravityScale(0).setCanSleep(false));
      const shape = RAPIER.ColliderDesc.capsule(half, radius)
        .setTranslation(...centre)
        .setRotation(toRotation(swing(UP, axis)))
        .setMassProperties(mass, toVector(ZERO), toVector([alone, alone, alone]), toRotation(IDENTITY))
        .setFriction(0)
        .setRestitution(0.5)
        .setCollisionGroups(GROUPS.part);
      world.createCollider(shape, body);
      const socket = RAPIER.JointData.spherical(toVector(ZERO), toVector(ZERO));
      const joint = parent < 0 ? null : world.createImpulseJoint(socket, links[parent].body, body, true);
      // Rapier hands a spherical joint back as a generic one, which has no motors.
      const spring = joint && new RAPIER.SphericalImpulseJoint(world.impulseJoints.raw, world.bodies, joint.handle);
      // By default a motor is scaled to its two bodies alone, and a hip would be too weak for the leg below it.
      for (const each of AXES) spring?.configureMotorModel(each, RAPIER.MotorModel.ForceBased);
      links.push({ body, spring, alone, inertia: 0, deviation: IDENTITY, spin: ZERO, target: IDENTITY });
    }
    parts.forEach(({ kind, joint, centre }, i) => {
      const at = pointOn(rest, joint, centre);
      for (let up = i; up > 0; up = parts[up].parent)
        links[up].inertia += links[i].alone + KINDS[kind].mass * length(inFrameOf(rest, parts[up].joint, at)) ** 2;
    });
  }

  /** Before the world's step. `animated` is the controller's local pose, and `origin` is Rapier's. */
  place(animated: Pose, tuning: Tuning, origin: Vec3): void {
    const { placed, links, parts } = this;
    this.setSprings(tuning["hits.stiffness"], tuning["hits.damping"]);
    placed.set(animated);
    this.deviate(placed, 1);
    toWorld(placed, placed, this.skeleton.parents, this.joints);
    const motions = [{ linear: ZERO, angular: ZERO }];
    links.forEach((link, i) => {
      const { joint, parent, centre } = parts[i];
      const [at, turn] = [positionOf(placed, joint), rotationOf(placed, joint)];
      link.body.setTranslation(toVector(subtract(at, origin)), true);
      link.body.setRotation(toRotation(turn), true);
      if (!link.spring) return;
      const [above, carried] = [parts[parent].joint, motions[parent]];
      const linear = add(carried.linear, cross(carried.angular, subtract(at, positionOf(placed, above))));
      const angular = add(carried.angular, rotate(turn, link.spin));
      motions[i] = { linear, angular };
      link.body.setLinvel(toVector(add(linear, cross(angular, rotate(turn, centre)))), true);
      link.body.setAngvel(toVector(angular), true);
      link.target = multiply(conjugate(rotationOf(placed, above)), multiply(turn, conjugate(link.deviation)));
      link.spring.setLocalFrame1(toVector(inFrameOf(placed, above, at)), toRotation(link.target));
    });
  }

  /** After the world's step: reads the new deviation, and stops each joint at its limit. */
  read(animated: Pose, tuning: Tuning): void {
    this.links.forEach((link, i) => {
      if (!link.spring) return;
      const [own, above] = [link.body, this.links[this.parts[i].parent].body];
      const [turn, carrier] = [fromRotation(own.rotation()), fromRotation(above.rotation())];
      const local = rotationOf(animated, this.parts[i].joint);
      const free = multiply(local, unit(multiply(conjugate(multiply(carrier, link.target)), turn)));
      const held = withinLimit(this.limits[i], tuning["hits.limits"], free, local);
      link.deviation = unit(multiply(conjugate(local), held));
      link.spin = rotate(conjugate(turn), subtract(fromVector(own.angvel()), fromVector(above.angvel())));
      if (rotationAngle(IDENTITY, link.deviation) < REST_ANGLE && length(link.spin) < REST_SPIN)
        [link.deviation, link.spin] = [IDENTITY, ZERO];
      if (held === free) return;
      const outward = axisOf(unit(multiply(conjugate(held), free)));
      const speed = dot(link.spin, outward);
      if (speed <= 0) return;
      link.spin = add(link.spin, scale(outward, -speed));
      this.recoil(i, rotate(turn, outward), speed);
    });
  }

  /**
   * A part's joint has lost `speed` about a unit `axis` in the world, and the joint above takes up that momentum.
   * Otherwise a knee that locked would give the whole leg the thigh's speed for nothing, and crack it like a whip.
   */
  private recoil(part: number, axis: Vec3, speed: number): void {
    const { parts, placed, links } = this;
    const { parent } = parts[part];
    if (parent === 0) return;
    const under = (i: number, top: number): boolean => i === top || (i > top && under(parts[i].parent, top));
    let [shared, whole] = [0, 0];
    parts.forEach(({ kind, joint, centre }, i) => {
      if (!under(i, parent)) return;
      const at = pointOn(placed, joint, centre);
      const [far, near] = [parent, part].map((top) => cross(axis, subtract(at, positionOf(placed, parts[top].joint))));
      whole += links[i].alone + KINDS[kind].mass * dot(far, far);
      if (under(i, part)) shared += links[i].alone + KINDS[kind].mass * dot(far, near);
    });
    const own = rotate(conjugate(rotationOf(placed, parts[parent].joint)), axis);
    links[parent].spin = add(links[parent].spin, scale(own, (speed * shared) / whole));
  }

  /** Adds a `fraction` of the deviation to a local pose, at those of its `joints` that have one. */
  deviate(pose: Pose, fraction: number, joints?: readonly number[]): void {
    for (let i = 1; i < this.parts.length; i++) {
      const [{ joint }, { deviation }] = [this.parts[i], this.links[i]];
      if (joints && !joints.includes(joint)) continue;
      const turn =
        fraction === 1 ? deviation : axisAngle(axisOf(deviation), fraction * rotationAngle(IDENTITY, deviation));
      pose.set(multiply(rotationOf(pose, joint), turn), joint * JOINT + 3);
    }
  }

  private setSprings(hertz: number, damping: number): void {
    if (this.sameSprings(hertz, damping)) return;
    const rate = 2 * Math.PI * hertz;
    for (const { spring, inertia } of this.links)
      for (const axis of AXES)
        spring?.configureMotorPosition(axis, 0, inertia * rate ** 2, 2 * damping * inertia * rate);
  }
}

const axisOf = ([x, y, z]: Quat): Vec3 => normalize([x, y, z]);

/** Of length 1, and the short way round. */
function unit([x, y, z, w]: Quat): Quat {
  const k = (w < 0 ? -1 : 1) / Math.sqrt(x * x + y * y + z * z + w * w);
  return [k * x, k * y, k * z, k * w];
}
