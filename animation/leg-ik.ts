import { Quaternion, Vector } from "../math/mutable.ts";
import { clamp, lerp, ramp, range, smooth } from "../math/numbers.ts";
import { JOINT } from "./pose.ts";
import type { Leg } from "./rig.ts";

/** A leg begins to resist straightening at this share of its length, or wherever the clip already has it. */
const SOFT_FROM = 0.92;
/** It would rather not pass the first of these, and cannot pass the second. */
const SOFT_TO = 0.992;
const LONGEST = 0.9995;
/** The share of the way to standing on its very toe that a foot will roll. */
const MOST_ROLL = 0.85;

const [a, b, axis, hinge, normal, toGoal] = range(6).map(() => new Vector());
const [q, own, bend, swing] = [new Quaternion(), new Quaternion(), new Quaternion(), new Quaternion()];

/** Two-bone inverse kinematics for one leg, which puts its toe on a goal. */
export class LegSolver {
  /** The animated joints in world space. */
  readonly hip = new Vector();
  readonly ankle = new Vector();
  readonly toe = new Vector();
  /** The solved local rotations of the upper leg, lower leg, foot and toe. */
  readonly rotations = new Float64Array(16);
  /** Metres from the hip to the toe with everything straight. */
  span = 0;
  private readonly knee = new Vector();
  private readonly goal = new Vector();
  private readonly footRotation = new Quaternion();
  private readonly toeRotation = new Quaternion();
  private thigh = 0;
  private shin = 0;
  /** Metres from the hip to the ankle, as animated. */
  private extension = 0;
  /** And as solved. */
  private reach = 0;

  /** `hinge` is the knee's axis in the upper leg's frame, for when the leg is too straight to show it. */
  constructor(
    private readonly leg: Leg,
    private readonly parents: readonly number[],
    private readonly hinge: Vector,
  ) {}

  read(world: Float64Array): void {
    const { leg, hip, knee, ankle, toe } = this;
    place(hip, world, leg.upper);
    place(knee, world, leg.lower);
    place(ankle, world, leg.foot);
    place(toe, world, leg.toe);
    this.thigh = Math.sqrt((knee.x - hip.x) ** 2 + (knee.y - hip.y) ** 2 + (knee.z - hip.z) ** 2);
    this.shin = Math.sqrt((ankle.x - knee.x) ** 2 + (ankle.y - knee.y) ** 2 + (ankle.z - knee.z) ** 2);
    this.extension = Math.sqrt((ankle.x - hip.x) ** 2 + (ankle.y - hip.y) ** 2 + (ankle.z - hip.z) ** 2);
    this.span =
      this.thigh + this.shin + Math.sqrt((ankle.x - toe.x) ** 2 + (ankle.y - toe.y) ** 2 + (ankle.z - toe.z) ** 2);
  }

  /**
   * Sets the toe's goal, with the foot turned by `turn`. `left` is the foot's own left once turned. Where the leg
   * cannot reach, the heel lifts first. Returns the metres that the hip would still have to come down.
   */
  aim(toe: Vector, turn: Quaternion, left: Vector): number {
    const { goal, hip } = this;
    this.footRotation.copy(turn);
    this.toeRotation.copy(turn);
    const heel = a.between(this.toe, this.ankle).rotate(turn);
    const wanted = b.between(hip, goal.copy(toe).add(heel)).length();
    const easy = this.softened(wanted);
    if (easy >= wanted) return 0;

    const up = b.between(toe, hip);
    const heelSide = heel.dot(left);
    const upSide = up.dot(left);
    const planar = Math.sqrt(Math.max(0, (heel.dot(heel) - heelSide ** 2) * (up.dot(up) - upSide ** 2)));
    const room = Math.atan2(axis.cross(heel, up).dot(left), heel.dot(up) - heelSide * upSide);
    if (planar > 1e-9 && room > 0) {
      const cosine = ((heel.dot(heel) + up.dot(up) - easy * easy) / 2 - heelSide * upSide) / planar;
      const needed = room - Math.acos(clamp(cosine, -1, 1));
      // A foot out in front lands on its heel, and must not be tipped onto its toe.
      const behind = smooth(ramp((up.z * left.x - up.x * left.z) / (this.thigh + this.shin), -0.3, 0.05));
      const most = MOST_ROLL * room;
      q.about(left, most * Math.tanh(needed / most) * behind);
      this.footRotation.followedBy(q);
      goal.copy(toe).add(heel.rotate(q));
    }
    const across = (goal.x - hip.x) ** 2 + (goal.z - hip.z) ** 2;
    return Math.max(0, hip.y - goal.y - Math.sqrt(Math.max(0, easy * easy - across)));
  }

  /** Bends the leg to the goal from a hip lowered by `drop`. With less `firmness`, it would sooner fall short than straighten. */
  solve(world: Float64Array, drop: number, firmness: number, twist: number): void {
    const { leg, hip, goal, thigh, shin } = this;
    toGoal.between(hip, goal).y += drop;
    const wanted = Math.sqrt(toGoal.x ** 2 + toGoal.y ** 2 + toGoal.z ** 2);
    this.reach = clamp(
      lerp(this.softened(wanted), wanted, firmness),
      Math.abs(thigh - shin) + 0.02 * shin,
      Math.max(LONGEST * (thigh + shin), this.extension),
    );
    hinge.copy(this.hinge).rotate(q.read(world, leg.upper * JOINT + 3));
    this.bendKnee();
    // The knee follows a twisted foot half way.
    q.about(toGoal.normalize(), -0.5 * Math.sin(clamp(twist, -Math.PI, Math.PI)));
    swing.swing(a.add(b.rotate(bend)).normalize(), toGoal).followedBy(q);
    bend.followedBy(swing);
    this.localise(world, leg.upper, null, swing, 0);
    this.localise(world, leg.lower, swing, bend, 4);
    this.localise(world, leg.foot, bend, this.footRotation, 8);
    if (leg.toe !== leg.foot) this.localise(world, leg.toe, this.footRotation, this.toeRotation, 12);
  }

  /** Sets `bend` to the turn of the shin that makes the leg `reach` long, and leaves the thigh in `a` and the shin in `b`. */
  private bendKnee(): void {
    const { thigh, shin, reach } = this;
    normal.cross(a.between(this.hip, this.knee), b.between(this.knee, this.ankle));
    // A nearly straight leg shows no axis of its own, or the wrong one, so there the hinge decides.
    const push = 0.3 * thigh * shin + Math.max(0, -(normal.x * hinge.x + normal.y * hinge.y + normal.z * hinge.z));
    axis.x = normal.x + push * hinge.x;
    axis.y = normal.y + push * hinge.y;
    axis.z = normal.z + push * hinge.z;
    const { x, y, z } = axis.normalize();
    const thighAlong = a.x * x + a.y * y + a.z * z;
    const shinAlong = b.x * x + b.y * y + b.z * z;
    const along = thighAlong * shinAlong;
    const planar = Math.sqrt((thigh ** 2 - thighAlong ** 2) * (shin ** 2 - shinAlong ** 2)) || 1e-12;
    const now = Math.atan2(normal.x * x + normal.y * y + normal.z * z, a.x * b.x + a.y * b.y + a.z * b.z - along);
    const next = Math.acos(clamp(((reach * reach - thigh * thigh - shin * shin) / 2 - along) / planar, -1, 1));
    bend.about(axis, next - now);
  }

  /** Soft IK: a knee that straightens all the way snaps, so the last of the leg's length is approached ever more slowly. */
  private softened(distance: number): number {
    const from = Math.max(this.extension, SOFT_FROM * (this.thigh + this.shin));
    const slack = Math.max(1e-6, SOFT_TO * (this.thigh + this.shin) - from);
    return distance <= from ? distance : from + slack * (1 - Math.exp((from - distance) / slack));
  }

  /** Stores a joint's local rotation, given the turns added in world space to its parent and to itself. */
  private localise(
    world: Float64Array,
    joint: number,
    parentRotation: Quaternion | null,
    turn: Quaternion,
    at: number,
  ): void {
    const parent = this.parents[joint];
    if (parent < 0) q.set(0, 0, 0, 1);
    else q.read(world, parent * JOINT + 3);
    if (parentRotation) q.followedBy(parentRotation);
    own
      .read(world, joint * JOINT + 3)
      .followedBy(turn)
      .followedBy(q.invert())
      .write(this.rotations, at);
  }
}

/** `Vector.read` serves every kind of array, and V8 then boxes each number that it reads. */
function place(point: Vector, world: Float64Array, joint: number): void {
  point.x = world[joint * JOINT];
  point.y = world[joint * JOINT + 1];
  point.z = world[joint * JOINT + 2];
}
