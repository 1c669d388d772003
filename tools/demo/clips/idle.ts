import { IDLE } from "../rig/answers.ts";
import { cycle } from "../rig/curve.ts";
import { type Clip, type Limbs, STANDING_BODY, STANDING_LIMBS } from "./pose.ts";

/** One shift of weight and two breaths. Its first key is exactly the standing pose, which the one-shots share. */
export const idle: Clip = {
  name: "idle",
  duration: IDLE.duration,
  loop: true,
  pose(time) {
    const phase = time / IDLE.duration;
    const sway = (lag: number) => cycle(phase, 0.25 + lag) - cycle(0, 0.25 + lag);
    const breath = (lag: number) => (cycle(0, lag) - cycle(2 * phase, lag)) / 2;
    const limbs: Limbs = {
      ...STANDING_LIMBS,
      shrug: -4 * breath(0.03),
      armOut: STANDING_LIMBS.armOut - 2 * breath(0.1),
      elbow: STANDING_LIMBS.elbow + 4 * breath(0.15),
    };
    return {
      body: {
        ...STANDING_BODY,
        x: 0.011 * sway(0),
        y: STANDING_BODY.y - 0.004 * breath(0),
        hipsRoll: 1.8 * sway(0),
        hipsYaw: 2 * sway(0),
        chestPitch: 2.2 * breath(0.03),
        chestRoll: -1.2 * sway(0.03),
        headPitch: STANDING_BODY.headPitch + 2 * breath(0.12),
        headYaw: 4 * sway(-0.04),
        headRoll: -3 * sway(0.05),
        tailWag: 13 * cycle(2 * phase, 0.25),
        earsBack: 3 * breath(0.2),
      },
      left: { ...limbs, armSwing: 2.5 * sway(0.08) },
      right: { ...limbs, armSwing: -2.5 * sway(0.08) },
    };
  },
};
