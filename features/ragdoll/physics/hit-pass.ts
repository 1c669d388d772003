import RAPIER from "@dimforge/rapier3d-compat";
import { pointOn } from "../../../animation/outline.ts";
import { createPose, inFrameOf, type Pose, positionOf, rotationOf, toWorld } from "../../../animation/pose.ts";
import type { Controller } from "../../../locomotion/controller/controller.ts";
import { RATE, STEP } from "../../../locomotion/motor/input.ts";
import type { Pass } from "../../../locomotion/probe/probe.ts";
import { best } from "../../../math/numbers.ts";
import { distance, length, rotationAngle, scale, subtract, type Vec3, ZERO } from "../../../math/vector.ts";
import { Ball, GRAVITY, LIFE, sizeOf, standardBall } from "./ball.ts";
import { gapTo } from "./capsule.ts";
import { HitLog } from "./hit-log.ts";
import { type Limit, pastLimit } from "./limits.ts";
import type { Part } from "./parts.ts";
import { Ragdoll } from "./ragdoll.ts";
import { Terrain } from "./terrain.ts";
import type { Scheduled } from "./throws.ts";

/** A first touch that takes less than this fraction of a ball's momentum is a graze, and the ball flies on uncounted. */
const GRAZE = 0.04;
const MOST_BALLS = 48;
/** The most that a throw's impulse and `hits.impulse` come to together. A faster ball would pass through a limb. */
const MOST_IMPULSE = 4;

/** Balls and a powered ragdoll, after a controller. Its memory is Rapier's, so `free` it. */
export class HitPass implements Pass {
  readonly log: HitLog;
  balls: Ball[] = [];
  readonly radius: number;
  steps = 0;
  /** The final pose of the parts' joints, in world space. */
  readonly shown: Pose;
  /** Radians that each part is turned from the animation in that pose. */
  errors: number[] = [];
  private readonly world = new RAPIER.World({ x: 0, y: -GRAVITY, z: 0 });
  private readonly events = new RAPIER.EventQueue(true);
  private readonly ragdoll: Ragdoll;
  private readonly terrain: Terrain;
  /** The animation: local, and in world space now and a step ago. */
  private readonly local: Pose;
  private now: Pose;
  private before: Pose;
  /** The point of the world that is Rapier's origin. It keeps near the character, since Rapier has single precision. */
  private origin = ZERO;

  constructor(
    readonly controller: Controller,
    readonly parts: readonly Part[],
    private readonly limits: readonly Limit[],
  ) {
    const { rig } = controller.moveset;
    this.radius = standardBall(rig).radius;
    Object.assign(this.world, { timestep: STEP, lengthUnit: 10 * this.radius });
    this.ragdoll = new Ragdoll(this.world, rig.skeleton, parts, limits, sizeOf(rig));
    this.terrain = new Terrain(this.world, controller.world, this.radius);
    this.log = new HitLog(parts);
    [this.local, this.now, this.before, this.shown] = [0, 1, 2, 3].map(() => createPose(rig.skeleton));
    this.animate();
    this.shown.set(this.now);
  }

  /** Throws a ball along the unit vector `direction`, to be at `target` after `FLIGHT` seconds. */
  throwAt(target: Vec3, direction: Vec3, { impulse = 1, segment, part }: Partial<Scheduled> = {}): void {
    const { moveset, tuning, world } = this.controller;
    const speed = standardBall(moveset.rig).speed * Math.min(MOST_IMPULSE, impulse * tuning["hits.impulse"]);
    const [x, y, z] = target;
    const clear: Vec3 = [x, Math.max(y, world.groundHeight(x, z) + 1.1 * this.radius), z];
    const hit = this.log.thrown(this.steps * STEP, segment ?? null, part ?? null);
    this.balls.push(new Ball(this.world, this.origin, hit, this.radius, clear, scale(direction, speed), world));
  }

  step(): void {
    const { ragdoll, world, local } = this;
    const { tuning } = this.controller;
    const time = ++this.steps * STEP;
    this.animate();
    this.recentre();
    ragdoll.place(local, tuning, this.origin);
    this.readyBalls(time);
    world.step(this.events);
    this.countHits(time);
    for (const ball of this.balls) ball.advance();
    ragdoll.read(local, tuning);
    this.measure(time);
  }

  pose(out: Pose, joints: readonly number[]): void {
    this.controller.pose(out, joints);
    this.ragdoll.deviate(out, this.controller.tuning["hits.physicality"], joints);
  }

  free(): void {
    this.events.free();
    this.world.free();
  }

  private animate(): void {
    const { controller, ragdoll, local } = this;
    [this.before, this.now] = [this.now, this.before];
    controller.pose(local, ragdoll.joints);
    toWorld(this.now, local, controller.moveset.rig.skeleton.parents, ragdoll.joints);
  }

  private recentre(): void {
    const trunk = positionOf(this.now, this.parts[0].joint);
    if (distance(trunk, this.origin) < 30 * this.radius) return;
    this.origin = trunk;
    for (const each of [this.terrain, ...this.balls]) each.recentre(trunk);
  }

  private readyBalls(time: number): void {
    const { balls, parts, now, before } = this;
    const { placed } = this.ragdoll;
    while (balls.length > MOST_BALLS || balls[0]?.age > LIFE) this.world.removeRigidBody((balls.shift() as Ball).body);
    this.terrain.cover(balls.map(({ at }) => at));
    for (const ball of balls) {
      if (ball.isOver(time) || this.controller.tuning["hits.physicality"] === 0) ball.spend();
      const gap = (part: Part): number => gapTo(part, inFrameOf(placed, part.joint, ball.at));
      const nearest = best(parts, (part) => -gap(part)) as Part;
      const was = pointOn(before, nearest.joint, inFrameOf(now, nearest.joint, ball.at));
      const velocity = scale(subtract(ball.at, was), RATE);
      const closing = (length(velocity) + length(ball.velocity)) * STEP;
      if (gap(nearest) < this.radius + 2 * closing) ball.rideWith(velocity);
    }
  }

  /** A ball counts once, for the part that it first pushes hardest. */
  private countHits(time: number): void {
    const first = new Map<Ball, { part: number; impulse: number }>();
    this.events.drainContactForceEvents((event) => {
      const bodies = [event.collider1(), event.collider2()].map((handle) => this.world.getCollider(handle)?.parent());
      const ball = this.balls.find(({ body }) => bodies.includes(body));
      const part = this.ragdoll.links.findIndex(({ body }) => bodies.includes(body));
      const impulse = event.totalForceMagnitude() * STEP;
      if (!ball || part < 0 || ball.isOver(time)) return;
      const { hit } = ball;
      if (hit.hit_s === null && impulse < GRAZE * ball.body.mass() * length(ball.velocity)) return;
      hit.impulse_ns = (hit.impulse_ns ?? 0) + impulse;
      if (hit.hit_s === null && impulse > (first.get(ball)?.impulse ?? 0)) first.set(ball, { part, impulse });
    });
    for (const [{ hit }, { part }] of first) this.log.struck(hit, part, time);
  }

  private measure(time: number): void {
    const { shown, parts, ragdoll } = this;
    const { tuning, moveset } = this.controller;
    shown.set(this.local);
    ragdoll.deviate(shown, tuning["hits.physicality"]);
    const past = parts.map(({ joint }, i) =>
      i === 0 ? 0 : pastLimit(this.limits[i], tuning["hits.limits"], rotationOf(shown, joint)),
    );
    toWorld(shown, shown, moveset.rig.skeleton.parents, ragdoll.joints);
    this.errors = parts.map(({ joint }) => rotationAngle(rotationOf(shown, joint), rotationOf(this.now, joint)));
    this.log.observe(time, this.errors, Math.max(...past), 1 / tuning["hits.stiffness"]);
  }
}
