import { createPose, JOINT, normalizePose, type Pose, type Skeleton, sideOf } from "../../animation/pose.ts";
import { STEP } from "../motor/input.ts";
import type { Layers } from "./layers.ts";

/**
 * Inertialization: instead of playing two clips through a crossfade, switch at once, and let the difference in pose and
 * in velocity die away. The motion keeps its momentum through the switch.
 */
export class Inertializer {
  private readonly offset: Float64Array;
  private readonly velocity: Float64Array;
  private readonly scratch: Float64Array[];
  private readonly joints: number[];
  private elapsed = 0;
  private duration = 0;

  constructor(skeleton: Skeleton) {
    this.offset = new Float64Array(skeleton.rest.length);
    this.velocity = new Float64Array(skeleton.rest.length);
    this.scratch = [0, 1, 2, 3].map(() => createPose(skeleton));
    this.joints = [...skeleton.parents.keys()];
  }

  get active(): boolean {
    return this.elapsed < this.duration;
  }

  advance(): void {
    this.elapsed += STEP;
  }

  /** Takes over from `before`, the last step's layers, to `after`, this step's, over `duration` seconds. */
  begin(before: Layers, after: Layers, duration: number): void {
    const { joints, offset, velocity, scratch } = this;
    const old = scratch[0];
    const oldNext = scratch[1];
    const now = scratch[2];
    const next = scratch[3];
    before.sample(old, joints, STEP);
    this.apply(old, joints);
    before.sample(oldNext, joints, 2 * STEP);
    this.apply(oldNext, joints, STEP);
    after.sample(now, joints);
    after.sample(next, joints, STEP);
    for (let at = 0; at < offset.length; at += JOINT) {
      const signOld = sideOf(old, now, at);
      const signOldNext = sideOf(oldNext, now, at);
      const signNext = sideOf(next, now, at);
      for (let k = at; k < at + JOINT; k++) {
        const turns = k >= at + 3;
        const here = (turns ? signOld : 1) * old[k] - now[k];
        const later = (turns ? signOldNext : 1) * oldNext[k] - (turns ? signNext : 1) * next[k];
        offset[k] = here;
        velocity[k] = (later - here) / STEP;
      }
    }
    this.elapsed = 0;
    this.duration = duration;
  }

  apply(out: Pose, joints: readonly number[], ahead = 0): void {
    const t = (this.elapsed + ahead) / this.duration;
    if (!(t < 1)) return;
    // A cubic that starts with the offset and its velocity, and ends at rest on zero.
    const keep = (1 - t) ** 2 * (1 + 2 * t);
    const carry = (1 - t) ** 2 * t * this.duration;
    for (let i = 0; i < joints.length; i++) {
      const at = joints[i] * JOINT;
      // The offsets suit the quaternions as they were at the switch, and the blend may since have flipped their signs.
      const sign = sideOf(out, this.scratch[2], at);
      for (let k = at; k < at + JOINT; k++)
        out[k] += (k >= at + 3 ? sign : 1) * (keep * this.offset[k] + carry * this.velocity[k]);
    }
    normalizePose(out, joints);
  }
}
