import { rootMotionAt } from "../../animation/clip.ts";
import { createPose, JOINT, type Pose, placePose, rootsOf, toWorld, withAncestors } from "../../animation/pose.ts";
import { wrapAngle } from "../../math/numbers.ts";
import { FootLock } from "../foot-lock/foot-lock.ts";
import { type Input, STEP } from "../motor/input.ts";
import { Motor, type Place } from "../motor/motor.ts";
import type { World } from "../motor/world.ts";
import type { Moveset } from "../moveset/moveset.ts";
import type { Tuning } from "../parameters/parameters.ts";
import { Actions } from "./actions.ts";
import { BlendSpace } from "./blend-space.ts";
import { Inertializer } from "./inertializer.ts";
import { Jumper } from "./jumper.ts";
import { Layers } from "./layers.ts";

/** Steps in which no clip turns a joint by anything near half a turn. */
const ARC_STEPS = 4;

/**
 * Moves a character from input and poses it. It allocates nothing per step.
 *
 * @example
 * const controller = new Controller(moveset, resolveTuning(characterMetricsOf(moveset)), FLAT);
 * controller.step({ ...createInput(), z: 1 });
 * controller.pose(pose, joints);
 */
export class Controller {
  readonly motor: Motor;
  readonly gait: BlendSpace;
  readonly actions: Actions;
  readonly jumper: Jumper;
  readonly inertializer: Inertializer;
  readonly feet: FootLock;
  layers: Layers;
  /** Seconds into the idle. The slot decides the clock, and the idle's is always time. */
  idleTime = 0;
  readonly roots: number[];
  private lastLayers: Layers;
  private sinceArcs = 0;
  private readonly joints: number[];
  /** The hips and their ancestors. */
  private readonly toHips: number[];
  private readonly scratch: Pose;

  constructor(
    readonly moveset: Moveset,
    public tuning: Tuning,
    readonly world: World,
    start: Place | Motor = { x: 0, z: 0, yaw: 0 },
  ) {
    this.motor = start instanceof Motor ? start : new Motor(moveset.rig, world, tuning, start);
    this.gait = new BlendSpace(moveset);
    this.actions = new Actions(moveset);
    this.jumper = new Jumper(moveset, this.motor, this.gait, this.actions, tuning);
    this.inertializer = new Inertializer(moveset.rig.skeleton);
    this.roots = rootsOf(moveset.rig.skeleton.parents);
    this.joints = [...moveset.rig.skeleton.parents.keys()];
    this.toHips = withAncestors(moveset.rig.skeleton.parents, [moveset.rig.hips]);
    this.scratch = createPose(moveset.rig.skeleton);
    this.layers = new Layers(this.roots);
    this.lastLayers = new Layers(this.roots);
    this.gatherLayers();
    this.feet = new FootLock(this);
    this.feet.step();
  }

  /** A controller that takes over the body and the stride with other clips. Any jump or emote is lost. */
  withMoveset(moveset: Moveset): Controller {
    const next = new Controller(moveset, this.tuning, this.world, this.motor);
    next.idleTime = this.idleTime;
    next.gait.resume(this.gait);
    next.gatherLayers();
    next.feet.active = false;
    next.feet.step();
    return next;
  }

  step(input: Input): void {
    const { motor, gait, actions, jumper, tuning } = this;
    this.act(input);
    motor.steer(input, tuning, jumper.airborne ? tuning["jump.airControl"] : 1);
    motor.travel(jumper.lift);
    this.followEmote();
    motor.settle(tuning, input.released);
    jumper.follow(tuning);

    const strafes = tuning["move.facing"] === "aim";
    const course = Math.atan2(motor.vx, motor.vz);
    const still = motor.speed < 0.02 * tuning["move.walkSpeed"] * tuning["move.speedScale"];
    if (strafes)
      motor.face(still ? input.aim : course - gait.reachable(wrapAngle(course - input.aim)), tuning["turn.time"]);
    else motor.face(still ? null : course, tuning["turn.time"]);
    gait.step(motor.speed, strafes ? gait.reachable(wrapAngle(course - motor.yaw)) : null, tuning);
    this.idleTime += STEP;

    this.gatherLayers();
    this.keepArcs();
    this.inertializer.advance();
    if (actions.switched > 0) this.inertializer.begin(this.lastLayers, this.layers, actions.switched);
    actions.switched = 0;
    this.feet.step();
    if (jumper.aiming) jumper.aim(this.hipHeight() - motor.y, tuning);
  }

  /** Writes the local pose of `joints`, with the roots placed in the world. */
  pose(out: Pose, joints: readonly number[]): void {
    this.animatedPose(out, joints);
    this.feet.apply(out);
  }

  /** The same before the foot lock has had its say. */
  animatedPose(out: Pose, joints: readonly number[]): void {
    const { motor } = this;
    this.layers.sample(out, joints);
    this.inertializer.apply(out, joints);
    placePose(out, this.roots, motor.x, motor.y + this.jumper.lift, motor.z, motor.yaw);
  }

  /** Poses every joint now and then during a crossfade, so that the blend does not depend on who asks for a pose. */
  private keepArcs(): void {
    const { layers } = this;
    if (layers.count < 2 || !layers.list[layers.count - 1].arcs) return;
    if (layers.count === this.lastLayers.count && ++this.sinceArcs < ARC_STEPS) return;
    this.sinceArcs = 0;
    layers.sample(this.scratch, this.joints, 0, true);
  }

  private hipHeight(): number {
    const { scratch, toHips } = this;
    const { skeleton, hips } = this.moveset.rig;
    this.pose(scratch, toHips);
    toWorld(scratch, scratch, skeleton.parents, toHips);
    return scratch[hips * JOINT + 1];
  }

  private act({ x, z, jump, play }: Input): void {
    const { actions, jumper, tuning } = this;
    const steered = x !== 0 || z !== 0;
    if (play && !jumper.committed) actions.emote(play, tuning);
    jumper.decide(jump, steered, tuning);
    const { feet, time } = actions.current;
    if (feet && jumper.stage === "none" && (steered || time >= feet.clip.duration - tuning["fade.fromEmote"]))
      actions.leave(tuning["fade.fromEmote"], tuning);
    actions.advance();
  }

  /** An emote with root motion, such as a dodge, carries the body itself. */
  private followEmote(): void {
    const { feet, time, weight } = this.actions.current;
    if (!feet?.clip.rootMotion || this.jumper.stage !== "none") return;
    const left = (rootMotionAt(feet.clip, time, 0) - rootMotionAt(feet.clip, time - STEP, 0)) * weight;
    const ahead = (rootMotionAt(feet.clip, time, 1) - rootMotionAt(feet.clip, time - STEP, 1)) * weight;
    const { sine, cosine } = this.motor;
    this.motor.shift(left * cosine + ahead * sine, ahead * cosine - left * sine, 0);
  }

  private gatherLayers(): void {
    const { gait, actions } = this;
    const layers = this.lastLayers;
    this.lastLayers = this.layers;
    this.layers = layers;
    const fraction = actions.remainder;
    layers.count = 0;
    layers.add(this.moveset.idle, this.idleTime, 1, fraction * (1 - gait.moving));
    for (let i = 0; i < gait.count; i++) {
      const move = gait.moves[i];
      layers.add(move, gait.timeIn(move), gait.rate * move.period, fraction * gait.moving * gait.weights[i]);
    }
    actions.addLayers(layers);
  }
}
