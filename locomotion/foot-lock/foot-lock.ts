import { worldPoser } from "../../analysis/measure/tracks.ts";
import { hingeOf } from "../../animation/hinge.ts";
import { LegSolver } from "../../animation/leg-ik.ts";
import { createPose, JOINT, type Pose, toWorld } from "../../animation/pose.ts";
import { type Leg, legJoints } from "../../animation/rig.ts";
import { Quaternion, Vector } from "../../math/mutable.ts";
import { clamp, ramp, smooth } from "../../math/numbers.ts";
import { Spring } from "../../math/spring.ts";
import { conjugate, LEFT, rotate } from "../../math/vector.ts";
import type { Controller } from "../controller/controller.ts";
import { STEP } from "../motor/input.ts";
import { Foot } from "./foot.ts";
import { FootTerrain } from "./terrain.ts";

/** The most that the pelvis comes down on level ground, as a share of leg length. */
const MOST_DROP = 0.11;
const PELVIS_HALF_LIFE = 0.025;
/** A planted leg is strained if it would pass this share of its whole span within so many seconds. */
const STRAINED = 0.97;
const STRAIN_AHEAD = 0.02;

/** Radians a step above which a turn is a pivot. */
const SPINNING = 0.07;

const [left, point, goal, up] = [new Vector(), new Vector(), new Vector(), new Vector().set(0, 1, 0)];
const [turn, tilt] = [new Quaternion(), new Quaternion()];

interface LockedLeg {
  leg: Leg;
  foot: Foot;
  solver: LegSolver;
  terrain: FootTerrain;
  /** The character's left in the foot's own frame, standing flat. */
  left: Vector;
  /** Where the heel touches the floor, in the same frame. */
  heel: Vector;
  /** The animated foot's left in world space, made level. */
  side: Vector;
}

/** Keeps planted feet where they are, on whatever ground is there, by bending the legs and lowering the pelvis. */
export class FootLock {
  readonly legs: LockedLeg[];
  active = false;
  /** While it is active: the local pose of the hips and legs, as locked in the last step. */
  readonly pose: Float64Array;
  private readonly drop = new Spring();
  private readonly world: Float64Array;
  private readonly joints: number[];

  constructor(private readonly controller: Controller) {
    const { rig, walk } = controller.moveset;
    this.pose = createPose(rig.skeleton);
    this.world = createPose(rig.skeleton);
    this.joints = legJoints(rig);
    const walkAt = worldPoser(walk.clip, rig, this.joints);
    this.legs = rig.legs.map((leg) => ({
      leg,
      foot: new Foot(rig.legLength),
      solver: new LegSolver(
        leg,
        rig.skeleton.parents,
        hingeOf(leg, 8, (i) => walkAt((i / 8) * walk.period)),
      ),
      terrain: new FootTerrain(rig.legLength),
      left: new Vector().read(rotate(conjugate(leg.flatFoot), LEFT)),
      heel: new Vector().read(leg.heelPoint),
      side: new Vector(),
    }));
  }

  step(): void {
    const { controller, world, legs } = this;
    const { motor, moveset } = controller;
    const starts = !this.active;
    this.active = controller.tuning["feet.lock"] && !controller.moveset.rig.footless;
    if (!this.active) return;
    controller.animatedPose(this.pose, this.joints);
    toWorld(world, this.pose, moveset.rig.skeleton.parents, this.joints);

    let need = 0;
    let dip = 0;
    for (let i = 0; i < legs.length; i++) {
      const { foot, terrain } = legs[i];
      this.read(i);
      if (starts) {
        foot.reset();
        terrain.reset(controller.world, foot.x, foot.z);
      }
      foot.step(this.othersStand(i));
      terrain.update(controller.world, foot.x, foot.z, motor.ground);
      need = Math.max(need, this.aim(i) * foot.grip);
      dip = Math.max(dip, motor.y - terrain.level);
    }
    need = Math.min(need, MOST_DROP * moveset.rig.legLength + (motor.falling ? 0 : dip));
    if (starts) this.drop.reset(need);
    this.drop.step(need, PELVIS_HALF_LIFE, STEP);
    for (let i = 0; i < legs.length; i++)
      legs[i].solver.solve(world, this.drop.value, legs[i].foot.firmness, legs[i].foot.twist);
    this.apply(this.pose);
  }

  /** Puts the result of the last step on the animated local pose. */
  apply(pose: Pose): void {
    if (!this.active) return;
    const { roots } = this.controller;
    for (let i = 0; i < roots.length; i++) pose[roots[i] * JOINT + 1] -= this.drop.value;
    for (let i = 0; i < this.legs.length; i++) {
      const { leg, solver } = this.legs[i];
      turn.read(solver.rotations, 0).write(pose, leg.upper * JOINT + 3);
      turn.read(solver.rotations, 4).write(pose, leg.lower * JOINT + 3);
      turn.read(solver.rotations, 8).write(pose, leg.foot * JOINT + 3);
      if (leg.toe !== leg.foot) turn.read(solver.rotations, 12).write(pose, leg.toe * JOINT + 3);
    }
  }

  private read(i: number): void {
    const { controller, world } = this;
    const { motor, moveset } = controller;
    const { leg, foot, solver, terrain, side } = this.legs[i];
    const { animated } = foot;
    solver.read(world);
    animated.x = solver.toe.x;
    animated.z = solver.toe.z;
    foot.plan.update(controller, i, animated);
    // Off the ground, the body's own height is part of the foot's.
    animated.height = solver.toe.y - (motor.falling ? Math.min(motor.y, motor.ground) : motor.y) - moveset.standing[i];
    turn.read(world, leg.foot * JOINT + 3);
    // Its sideways axis gives its heading even when it points straight down.
    side.copy(this.legs[i].left).rotate(turn);
    side.y = 0;
    side.normalize();
    animated.heading = Math.atan2(-side.z, side.x);
    point.copy(this.legs[i].heel).rotate(turn).add(solver.ankle);
    animated.soleX = solver.toe.x - point.x;
    animated.soleZ = solver.toe.z - point.z;
    animated.spinning = Math.abs(motor.turned) > SPINNING;
    const sinks = animated.spinning ? 0.8 * MOST_DROP * moveset.rig.legLength : this.drop.value;
    const { hip } = solver;
    point.set(
      hip.x + motor.vx * STRAIN_AHEAD - foot.x,
      hip.y - Math.max(sinks, motor.y - terrain.level) - terrain.level - moveset.standing[i] - foot.height,
      hip.z + motor.vz * STRAIN_AHEAD - foot.z,
    );
    animated.strained =
      motor.speed > 0 &&
      point.length() > STRAINED * solver.span &&
      point.length() > 1.02 * goal.between(hip, solver.toe).length();
  }

  /** Sets a leg's goal, and returns how far it needs the pelvis lowered. */
  private aim(i: number): number {
    const { motor, moveset } = this.controller;
    const { foot, solver, terrain } = this.legs[i];
    const { legLength } = moveset.rig;
    // A foot lies along the slope when it is near it. In the air it keeps to the body, whatever passes below.
    const near = 1 - smooth(ramp(foot.height, 0.1 * legLength, 0.5 * legLength));
    const level = motor.falling ? motor.ground + (terrain.level - motor.ground) * near : terrain.level;
    point.set(terrain.normal.x * near, terrain.normal.y, terrain.normal.z * near).normalize();
    turn.about(up, foot.twist).followedBy(tilt.swing(up, point));
    left.copy(this.legs[i].side).rotate(turn);
    return clamp(
      solver.aim(goal.set(foot.x, level + moveset.standing[i] + foot.height, foot.z), turn, left),
      0,
      legLength,
    );
  }

  /** A biped steps with one foot at a time, and an animal with half of its feet but never both of a pair. */
  private othersStand(i: number): boolean {
    let lifted = 0;
    for (let other = 0; other < this.legs.length; other++) if (this.legs[other].foot.state !== "planted") lifted++;
    return lifted < this.legs.length / 2 && this.legs[i ^ 1].foot.state === "planted";
  }
}
