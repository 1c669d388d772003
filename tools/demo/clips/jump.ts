import { GRAVITY, JUMP } from "../rig/answers.ts";
import { curve } from "../rig/curve.ts";
import { idle } from "./idle.ts";
import { type Clip, keyed, STANDING_BODY, STANDING_LIMBS } from "./pose.ts";

const UP = JUMP.windUp;
const DOWN = UP + JUMP.airTime;
const APEX = (UP + DOWN) / 2;
const END = JUMP.duration;
const LAUNCH = (GRAVITY * JUMP.airTime) / 2;
/** The hips' offset from the bind pose on tiptoe, in metres. */
const TIPTOE = 0.007;

// A cubic with these two end slopes is exactly the parabola of a free fall.
const body = keyed(STANDING_BODY, {
  y: curve(
    [0, STANDING_BODY.y],
    [UP - 0.115, -0.1],
    [UP, TIPTOE, LAUNCH],
    [DOWN, TIPTOE, -LAUNCH],
    [DOWN + 0.11, -0.092],
    [END - 0.1, STANDING_BODY.y],
    [END, STANDING_BODY.y],
  ),
  z: curve(
    [0, STANDING_BODY.z],
    [UP - 0.115, -0.03],
    [UP, 0.014],
    [DOWN, 0.014],
    [DOWN + 0.12, -0.024],
    [END, STANDING_BODY.z],
  ),
  hipsPitch: curve([0, 0], [UP - 0.12, 20], [UP + 0.03, -2], [DOWN, 5], [DOWN + 0.12, 18], [END - 0.08, 0]),
  chestPitch: curve([0, 0], [UP - 0.11, 29], [UP + 0.07, -8], [DOWN, 4], [DOWN + 0.15, 26], [END - 0.12, -2], [END, 0]),
  headPitch: curve([0, -2], [UP - 0.1, 12], [UP + 0.1, -13], [DOWN, 2], [DOWN + 0.18, 15], [END - 0.1, -4], [END, -2]),
  earsBack: curve([UP - 0.1, 0], [UP + 0.08, 20], [DOWN - 0.05, -6], [DOWN + 0.2, 0]),
  scarfLift: curve([APEX - 0.1, 0], [DOWN, 60], [DOWN + 0.22, 0]),
});

const limbs = keyed(STANDING_LIMBS, {
  footPitch: curve([UP - 0.08, 0], [UP, 42], [UP + 0.06, 58], [APEX + 0.04, 38], [DOWN, 36], [DOWN + 0.07, 0]),
  footZ: curve([UP + 0.04, 0], [APEX + 0.02, -0.045], [DOWN - 0.04, 0]),
  shrug: curve([UP - 0.08, 0], [UP + 0.1, 14], [DOWN, 10], [DOWN + 0.18, 0]),
  armSwing: curve(
    [0, 0],
    [UP - 0.13, -48],
    [UP + 0.06, 28],
    [APEX + 0.05, 0],
    [DOWN, 0],
    [DOWN + 0.16, 32],
    [END - 0.12, -4],
    [END, 0],
  ),
  armOut: curve([0, 23], [UP - 0.1, 26], [UP + 0.14, 92], [DOWN - 0.02, 88], [DOWN + 0.18, 32], [END, 23]),
  armTwist: curve([UP - 0.05, 0], [UP + 0.14, 60], [DOWN, 50], [DOWN + 0.2, 0]),
  elbow: curve([0, 14], [UP - 0.1, 20], [UP + 0.03, 34], [APEX, 20], [DOWN, 26], [DOWN + 0.2, 40], [END, 14]),
  wrist: curve([UP - 0.1, 10], [UP + 0.05, -18], [DOWN, 24], [DOWN + 0.2, -8], [END, 10]),
});

/** How far the feet draw up towards the hips in the air, in metres. */
const tuck = curve([UP, 0, -0.35], [UP + 0.035, -0.005], [APEX + 0.02, 0.075], [DOWN - 0.03, 0], [DOWN, 0, 0.1]);

export const jump: Clip = {
  name: "jump",
  duration: END,
  loop: false,
  from: { clip: idle, time: 0 },
  to: { clip: idle, time: 0 },
  pose(time) {
    const footLift = time > UP && time < DOWN ? Math.max(0, body(time).y - TIPTOE + tuck(time)) : 0;
    const left = { ...limbs(time), footLift };
    // Identical legs look mechanical, so the right one tucks less and trails.
    const slack = Math.max(0, tuck(time));
    const right = { ...left, footLift: footLift - 0.2 * slack, footZ: left.footZ - 0.6 * slack };
    return { body: body(time), left, right };
  },
};
