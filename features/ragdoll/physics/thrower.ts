import { pointOn } from "../../../animation/outline.ts";
import { createPose, inFrameOf, type Pose, worldOf } from "../../../animation/pose.ts";
import { InputError } from "../../../core/errors.ts";
import { nearest } from "../../../core/nearest.ts";
import type { CourseRun } from "../../../locomotion/course/course-run.ts";
import { RATE } from "../../../locomotion/motor/input.ts";
import { best, range } from "../../../math/numbers.ts";
import { add, DEGREES, scale, type Vec3 } from "../../../math/vector.ts";
import { FLIGHT } from "./ball.ts";
import { gapTo } from "./capsule.ts";
import { HitPass } from "./hit-pass.ts";
import type { Limit } from "./limits.ts";
import type { Part } from "./parts.ts";
import { type Scheduled, scheduleThrows } from "./throws.ts";

/** Degrees to a part's own side that a ball may come from, the likeliest first. */
const APPROACHES = [20, 0, 50, 80, 160, 180, 120];

/** A course's throws. It throws an InputError for a part that this body lacks. */
function throwsOf({ course }: CourseRun, parts: readonly Part[]): Scheduled[] {
  const names = parts.map(({ name }) => name);
  const throws = scheduleThrows(course, parts);
  const stray = throws.find(({ part }) => !names.includes(part));
  if (!stray) return throws;
  throw new InputError(
    `${course.name}: "${stray.segment}" throws at "${stray.part}", which this character lacks. The nearest is "${nearest(stray.part, names)}"; it has ${names.join(", ")}.`,
  );
}

/** The pass for a run of a course, which makes the course's throws. */
export class Thrower extends HitPass {
  private readonly throws: Scheduled[];
  /** A second run, kept a ball's flight ahead, since no straight line predicts a swinging foot. */
  private readonly scout: CourseRun;

  constructor(run: CourseRun, parts: readonly Part[], limits: readonly Limit[]) {
    const throws = throwsOf(run, parts);
    super(run.controller, parts, limits);
    this.throws = throws.reverse();
    this.scout = run.again();
  }

  override step(): void {
    while ((this.throws.at(-1)?.step ?? Infinity) <= this.steps) this.make(this.throws.pop() as Scheduled);
    super.step();
  }

  /** Throws at a point in a part's own frame, along a unit vector in the world. */
  throwAtPoint({ joint, name }: Part, point: Vec3, direction: Vec3): void {
    this.throwAt(pointOn(this.foreseen(), joint, point), direction, { part: name });
  }

  /** Throws at the middle of a part. */
  make({ part: name, from_deg, impulse, segment }: Omit<Scheduled, "step">): void {
    const world = this.foreseen();
    const part = this.parts.find((each) => each.name === name) as Part;
    const target = pointOn(world, part.joint, part.centre);
    const from = (degrees: number): Vec3 => {
      const angle = this.scout.controller.motor.yaw + degrees / DEGREES;
      return [Math.sin(angle), 0, Math.cos(angle)];
    };
    const room = (way: Vec3): number => {
      const path = range(8).map((i) => add(target, scale(way, part.radius + (i + 1) * this.radius)));
      const others = this.parts.filter((other) => other !== part);
      const gaps = others.flatMap((other) => path.map((at) => gapTo(other, inFrameOf(world, other.joint, at))));
      return Math.min(1.2 * this.radius, ...gaps);
    };
    const angles =
      from_deg === undefined ? APPROACHES.map((each) => (part.side === "right" ? -each : each)) : [from_deg];
    this.throwAt(target, scale(best(angles.map(from), room) as Vec3, -1), { impulse, segment, part: name });
  }

  /** The animation in world space when a ball thrown now arrives. */
  private foreseen(): Pose {
    const { scout } = this;
    const { skeleton } = scout.controller.moveset.rig;
    while (scout.steps < this.steps + FLIGHT * RATE && scout.step());
    const local = createPose(skeleton);
    scout.controller.pose(local, [...skeleton.parents.keys()]);
    return worldOf(local, skeleton.parents);
  }
}
