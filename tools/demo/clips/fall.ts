import { FALL } from "../rig/answers.ts";
import { cycle } from "../rig/curve.ts";
import { type Clip, type Limbs, STANDING_BODY, STANDING_LIMBS } from "./pose.ts";

/** Paddling in the air. The hips stay near standing height, since physics owns the height of a fall. */
export const fall: Clip = {
  name: "fall",
  duration: FALL.duration,
  loop: true,
  pose(time) {
    const phase = time / FALL.duration;
    return {
      body: {
        ...STANDING_BODY,
        y: 0.05 + 0.004 * cycle(2 * phase),
        hipsPitch: 4,
        hipsYaw: -4 * cycle(phase),
        chestPitch: 5,
        chestRoll: 3 * cycle(phase, 0.1),
        headPitch: 9,
        headRoll: 2.5 * cycle(phase, 0.25),
        tailLift: 12 + 4 * cycle(2 * phase),
        tailWag: 8 * cycle(phase),
        earsBack: -5 + 4 * cycle(3 * phase),
        scarfLift: 70 + 9 * cycle(3 * phase),
      },
      left: limbs(phase),
      right: limbs(phase + 0.5),
    };
  },
};

function limbs(phase: number): Limbs {
  return {
    ...STANDING_LIMBS,
    footX: 0.072,
    footZ: -0.015 + 0.06 * cycle(phase),
    footLift: 0.09 + 0.028 * cycle(phase, 0.8),
    footPitch: 34 - 14 * cycle(phase, 0.08),
    shrug: 10,
    armSwing: 8 * cycle(phase, 0.5),
    armOut: 84 + 11 * cycle(2 * phase),
    armTwist: 45,
    elbow: 24 + 10 * cycle(2 * phase, 0.15),
    wrist: 12 + 18 * cycle(2 * phase, 0.25),
  };
}
