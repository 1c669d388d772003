import { MathUtils } from "three";
import type { GaitAnswer } from "../rig/answers.ts";
import type { Curve } from "../rig/curve.ts";
import type { Limbs } from "./pose.ts";

export interface StepStyle {
  /** How far ahead of the body the footprint is at touch-down, in metres. */
  ahead: number;
  /** The foot's pitch in degrees over the cycle, 0 to 1 from touch-down. */
  pitch: Curve;
  /** The sole's height in metres over the swing, 0 to 1. */
  lift: Curve;
  /** The fraction of the stride covered over the swing, 0 to 1. Flat ends match the ground's speed. */
  travel: Curve;
}

/** One foot of an in-place gait, at a phase of 0 to 1 from its touch-down. */
export function step(gait: GaitAnswer, style: StepStyle, phase: number): Partial<Limbs> {
  const swing = MathUtils.clamp((phase - gait.duty) / (1 - gait.duty), 0, 1);
  return {
    // The path is laid out on the ground and the ground is then pulled back, so a planted foot cannot slide.
    footZ: style.ahead + gait.stride * (style.travel(swing) - phase),
    footLift: style.lift(swing),
    footPitch: style.pitch(phase),
  };
}
