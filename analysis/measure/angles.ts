import type { Clip } from "../../animation/clip.ts";
import { pelvisAxis } from "../../animation/outline.ts";
import { positionOf, rotationOf } from "../../animation/pose.ts";
import { legJoints, type Rig } from "../../animation/rig.ts";
import { range, round } from "../../math/numbers.ts";
import {
  angleBetween,
  conjugate,
  cross,
  DEGREES,
  dot,
  FORWARD,
  multiply,
  rotate,
  subtract,
  UP,
} from "../../math/vector.ts";
import { worldPoser } from "./tracks.ts";

/** Degrees, all 0 for a straight leg standing flat. */
export interface LegAngles {
  /** The thigh from the vertical, seen from the side; positive forward. */
  hip: number;
  /** How far the knee is bent. */
  knee: number;
  /** Positive with the toes drawn up towards the shin. */
  ankle: number;
}

/** Joint angles by frame, then by leg. */
export function legAngles(clip: Clip, rig: Rig): LegAngles[][] {
  const poseAt = worldPoser(clip, rig, legJoints(rig));
  return range(clip.frames).map((frame) => {
    const world = poseAt(frame / clip.fps);
    const front = cross(pelvisAxis(world, rig), UP);
    return rig.legs.map((leg) => {
      const thigh = subtract(positionOf(world, leg.lower), positionOf(world, leg.upper));
      const shin = subtract(positionOf(world, leg.foot), positionOf(world, leg.lower));
      const sole = rotate(multiply(rotationOf(world, leg.foot), conjugate(leg.flatFoot)), FORWARD);
      return {
        hip: Math.atan2(dot(thigh, front), -thigh[1]) * DEGREES,
        // Rounded, or a rigid leg would show its rounding noise as a curve.
        knee: round(angleBetween(thigh, shin) * DEGREES, 2),
        ankle: angleBetween(shin, sole) * DEGREES - 90,
      };
    });
  });
}
