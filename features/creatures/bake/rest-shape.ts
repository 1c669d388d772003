import { add, axisAngle, multiply, type Quat, rotate, scale, UP, type Vec3, ZERO } from "../../../math/vector.ts";
import type { BoxModel } from "../boxes/box-model.ts";

/** A part at rest, in metres and the baked axes. */
export interface RestingPart {
  pivot: Vec3;
  rotation: Quat;
  /** The corners of its own boxes, and of all that hangs from it. */
  corners: Vec3[];
}

/** From a box model's axes to the baked ones. */
const HALF_TURN: Quat = axisAngle(UP, Math.PI);

export function restShape({ parts, texel }: BoxModel): RestingPart[] {
  const resting: RestingPart[] = [];
  for (const part of parts) {
    const outer = resting[part.parent] ?? { pivot: ZERO, rotation: HALF_TURN };
    const pivot = add(outer.pivot, rotate(outer.rotation, scale(part.pivot, texel)));
    const rotation = multiply(outer.rotation, part.rotation);
    const corners = part.polygons.flatMap((each) =>
      each.corners.map((at) => add(pivot, rotate(rotation, scale(at, texel)))),
    );
    resting.push({ pivot, rotation, corners });
  }
  for (let i = parts.length - 1; i >= 0; i--) {
    const parent = resting[parts[i].parent];
    if (parent) parent.corners = parent.corners.concat(resting[i].corners);
  }
  return resting;
}
