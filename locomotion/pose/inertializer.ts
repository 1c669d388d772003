import { createPose, JOINT, normalizePose, type Pose, rootsOf, type Skeleton, sideOf } from "../../animation/pose.ts";
import { type Layers, sampleLayers } from "./layers.ts";

/**
 * Inertialization: instead of playing two clips through a crossfade, switch at once, and let the difference in pose and
 * in velocity die away. The motion keeps its momentum through the switch.
 */
export class Inertializer {
  private readonly offset: Float64Array;
  private readonly velocity: Float64Array;
  private readonly scratch: Float64Array[];
  private readonly joints: number[];
  private readonly roots: number[];
  private elapsed = 0;
  private duration = 0;

  constructor(skeleton: Skeleton) {
    this.offset = new Float64Array(skeleton.rest.length);
    this.velocity = new Float64Array(skeleton.rest.length);
    this.scratch = [0, 1, 2, 3].map(() => createPose(skeleton));
    this.joints = [...skeleton.parents.keys()];
    this.roots = rootsOf(skeleton.parents);
  }

  get active(): boolean {
    return this.elapsed < this.duration;
  }

  advance(dt: number): void {
    this.elapsed += dt;
  }

  /** Takes over from `before`, the last step's layers, to `after`, this step's, over `duration` seconds. */
  begin(before: Layers, after: Layers, duration: number, dt: number): void {
    const { joints, roots, offset, velocity, scratch } = this;
    const old = scratch[0];
    const oldNext = scratch[1];
    const now = scratch[2];
    const next = scratch[3];
    sampleLayers(old, before, joints, roots, dt);
    this.apply(old, joints);
    sampleLayers(oldNext, before, joints, roots, 2 * dt);
    this.apply(oldNext, joints, dt);
    sampleLayers(now, after, joints, roots);
    sampleLayers(next, after, joints, roots, dt);
    for (let at = 0; at < offset.length; at += JOINT) {
      const signOld = sideOf(old, now, at);
      const signOldNext = sideOf(oldNext, now, at);
      const signNext = sideOf(next, now, at);
      for (let k = at; k < at + JOINT; k++) {
        const rotates = k >= at + 3;
        const here = (rotates ? signOld : 1) * old[k] - now[k];
        const later = (rotates ? signOldNext : 1) * oldNext[k] - (rotates ? signNext : 1) * next[k];
        offset[k] = here;
        velocity[k] = (later - here) / dt;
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
