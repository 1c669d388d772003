import { WAVE } from "../rig/answers.ts";
import { curve, cycle } from "../rig/curve.ts";
import { idle } from "./idle.ts";
import { type Body, type Clip, type Limbs, mix, STANDING_BODY, STANDING_LIMBS } from "./pose.ts";

const END = WAVE.duration;
const WAVES_PER_SECOND = 2.5;

const lean = curve([0.05, 0], [0.45, 1], [END - 0.55, 1], [END, 0]);
const raise = curve([0, 0], [0.1, -0.05], [0.42, 1], [END - 0.6, 1], [END - 0.12, -0.03], [END, 0]);
const dip = curve([0, 0], [0.16, -0.016], [0.4, 0], [END - 0.5, 0], [END - 0.25, -0.008], [END, 0]);
const tiptoe = curve([0.2, 0], [0.48, 1], [END - 0.65, 1], [END - 0.35, 0]);

/** Up on tiptoe, leaning away from the right hand so that it clears the head, with the tail wagging. */
export const wave: Clip = {
  name: "wave",
  duration: END,
  loop: false,
  from: { clip: idle, time: 0 },
  to: { clip: idle, time: 0 },
  pose(time) {
    const beat = (lag: number) => cycle(time * WAVES_PER_SECOND, lag);
    const bounce = tiptoe(time) * (1 + 0.35 * beat(0.2));
    const leaning: Body = {
      ...STANDING_BODY,
      x: 0.008,
      z: 0.02,
      hipsRoll: -1,
      chestPitch: -2,
      chestYaw: 4,
      chestRoll: -8 + 1.2 * beat(0.1),
      headPitch: -5,
      headRoll: -14 + 2 * beat(0.25),
      tailLift: 4,
      tailWag: 20 * beat(0),
      earsBack: -5,
    };
    const waving: Limbs = {
      ...STANDING_LIMBS,
      shrug: 14,
      armSwing: 26,
      armOut: 90 + 6 * beat(-0.08),
      armTwist: 70,
      elbow: 35 + 19 * beat(0),
      wrist: 8,
      wristTilt: 20 * beat(0.15),
    };
    const balancing: Limbs = { ...STANDING_LIMBS, armSwing: -12, armOut: 40, wrist: 34 };
    const body = mix(STANDING_BODY, leaning, lean(time));
    return {
      body: { ...body, y: body.y + dip(time) + 0.0135 * bounce },
      left: { ...mix(STANDING_LIMBS, balancing, lean(time)), footPitch: 17 * bounce },
      right: { ...mix(STANDING_LIMBS, waving, raise(time)), footPitch: 19 * bounce },
    };
  },
};
