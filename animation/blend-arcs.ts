import { JOINT, type Pose } from "./pose.ts";

/**
 * Which way round each joint is blended from the pose under a layer to the layer's own. The shorter way changes sides
 * when the two drift past half a turn apart, as in a roll, and the pose would jump. So the way that a fade began on is kept.
 */
export class BlendArcs {
  /** Per joint, the quaternion from under to over as last noted, with the sign that it has had all along. */
  private readonly arcs: Float64Array;
  /** Whether `side` also notes what it finds. */
  keeping = false;

  constructor(joints: number) {
    this.arcs = new Float64Array(4 * joints);
    this.reset();
  }

  /** Goes back to the shorter way. */
  reset(): void {
    for (let i = 0; i < this.arcs.length; i++) this.arcs[i] = i % 4 === 3 ? 1 : 0;
  }

  /** The sign with which to add the quaternion (x, y, z, w) to the joint's in `under`. Neither need be of unit length. */
  side(under: Pose, joint: number, x: number, y: number, z: number, w: number): number {
    const { arcs } = this;
    const ux = under[joint * JOINT + 3];
    const uy = under[joint * JOINT + 4];
    const uz = under[joint * JOINT + 5];
    const uw = under[joint * JOINT + 6];
    const ax = uw * x - ux * w - uy * z + uz * y;
    const ay = uw * y + ux * z - uy * w - uz * x;
    const az = uw * z - ux * y + uy * x - uz * w;
    const aw = uw * w + ux * x + uy * y + uz * z;
    const at = 4 * joint;
    const side = ax * arcs[at] + ay * arcs[at + 1] + az * arcs[at + 2] + aw * arcs[at + 3] < 0 ? -1 : 1;
    if (this.keeping) {
      arcs[at] = side * ax;
      arcs[at + 1] = side * ay;
      arcs[at + 2] = side * az;
      arcs[at + 3] = side * aw;
    }
    return side;
  }
}
