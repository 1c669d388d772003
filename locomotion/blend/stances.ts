import { wrap } from "../../math/numbers.ts";
import type { Stance } from "../moveset/gaits.ts";
import type { BlendSpace } from "./blend-space.ts";

const blended: Stance = { middle: 0, length: 0, x: 0, z: 0, downX: 0, downZ: 0 };

/** One foot's stance in the present blend of gaits. The result is overwritten by the next call. */
export function stanceOf({ moves, weights, count }: BlendSpace, leg: number): Stance {
  const first = moves[0].stances[leg].middle;
  blended.middle = first;
  blended.length = blended.x = blended.z = blended.downX = blended.downZ = 0;
  for (let i = 0; i < count; i++) {
    const { middle, length, x, z, downX, downZ } = moves[i].stances[leg];
    blended.middle += weights[i] * (wrap(middle - first + 0.5, 1) - 0.5);
    blended.length += weights[i] * length;
    blended.x += weights[i] * x;
    blended.z += weights[i] * z;
    blended.downX += weights[i] * downX;
    blended.downZ += weights[i] * downZ;
  }
  return blended;
}

/** Of the first two legs, the one that is nearest the end of a stance `seconds` from now, and so could push off then. */
export function nextToStand(gait: BlendSpace, seconds: number): number {
  const phase = gait.phase + gait.rate * seconds;
  return fromLiftOff(gait, 0, phase) < fromLiftOff(gait, 1, phase) ? 0 : 1;
}

function fromLiftOff(gait: BlendSpace, leg: number, phase: number): number {
  const { middle, length } = stanceOf(gait, leg);
  return Math.abs(wrap(phase - middle - length / 2 + 0.5, 1) - 0.5);
}
