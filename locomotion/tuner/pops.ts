import { JOINT } from "../../animation/pose.ts";
import type { Rig } from "../../animation/rig.ts";
import { mean } from "../../math/numbers.ts";
import type { CourseRun } from "../course/course-run.ts";
import { RATE } from "../motor/input.ts";
import type { Probe } from "../probe/probe.ts";

/**
 * Finds the sharpest acceleration of a knee or a toe in each segment of a run. They are taken from the hips, and with
 * the body's turning left out, so that a quick response is not counted as a pop in the pose.
 */
export class Pops {
  private readonly joints: number[];
  /** x, y and z per joint, one step and two steps ago. */
  private readonly last: Float64Array;
  private readonly earlier: Float64Array;
  private readonly sharpest: Float64Array;

  constructor(
    private readonly rig: Rig,
    segments: number,
  ) {
    this.joints = rig.legs.flatMap(({ lower, toe }) => [lower, toe]);
    this.last = new Float64Array(3 * this.joints.length);
    this.earlier = new Float64Array(3 * this.joints.length);
    this.sharpest = new Float64Array(segments);
  }

  /** m/s², averaged over the segments, so that one bad moment does not hide all the others. */
  get mean(): number {
    return mean(this.sharpest.map(Math.sqrt)) * RATE * RATE;
  }

  observe({ steps, segment, controller }: CourseRun, { world }: Probe): void {
    const { joints, last, earlier, sharpest } = this;
    const { sine, cosine } = controller.motor;
    const hips = this.rig.hips * JOINT;
    for (let i = 0; i < joints.length; i++) {
      const at = joints[i] * JOINT;
      const outX = world[at] - world[hips];
      const outZ = world[at + 2] - world[hips + 2];
      const x = outX * cosine - outZ * sine;
      const y = world[at + 1] - world[hips + 1];
      const z = outX * sine + outZ * cosine;
      const k = 3 * i;
      const change =
        (x - 2 * last[k] + earlier[k]) ** 2 +
        (y - 2 * last[k + 1] + earlier[k + 1]) ** 2 +
        (z - 2 * last[k + 2] + earlier[k + 2]) ** 2;
      if (steps > 2 && change > sharpest[segment]) sharpest[segment] = change;
      earlier[k] = last[k];
      earlier[k + 1] = last[k + 1];
      earlier[k + 2] = last[k + 2];
      last[k] = x;
      last[k + 1] = y;
      last[k + 2] = z;
    }
  }
}
