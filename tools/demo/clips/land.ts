import { JUMP, LAND } from "../rig/answers.ts";
import { curve } from "../rig/curve.ts";
import { idle } from "./idle.ts";
import { jump } from "./jump.ts";
import type { Clip } from "./pose.ts";

const absorb = curve([LAND.touchDown, 0], [LAND.touchDown + 0.15, 1], [LAND.duration, 0]);

/** The jump's own touch-down, taken deeper and with the arms out for balance, since a fall can be from any height. */
export const land: Clip = {
  name: "land",
  duration: LAND.duration,
  loop: false,
  to: { clip: idle, time: 0 },
  pose(time) {
    const { body, left, right } = jump.pose(JUMP.windUp + JUMP.airTime - LAND.touchDown + time);
    const depth = absorb(time);
    return {
      body: { ...body, y: body.y - 0.025 * depth, chestPitch: body.chestPitch + 6 * depth },
      left: { ...left, armOut: left.armOut + 18 * depth },
      right: { ...right, armOut: right.armOut + 24 * depth },
    };
  },
};
