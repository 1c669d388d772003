// A biped of rigid bones whose poses are worked out by trigonometry, with no help from the product's IK.

import { Vector } from "../../math/mutable.ts";
import { axisAngle, IDENTITY, LEFT } from "../../math/vector.ts";

export const HIP_HEIGHT = 0.8;
/** From the ankle to the toe, which is on the floor when the foot stands. */
export const FOOT = [0, -0.05, 0.15];

/** Knees bend about the character's left. */
export const hinge = () => new Vector().set(1, 0, 0);

/**
 * `poseOf(hips, toes)` is the local pose with the hips at a point of the world, and each level foot's toe at a
 * [y, z] of the world, straight under its hip.
 */
export function biped({ thigh = 0.45, shin = 0.45, toes = true } = {}) {
  const legs = ["left", "right"].map((side, i) => ({
    name: side,
    side,
    upper: 4 * i + 1,
    lower: 4 * i + 2,
    foot: 4 * i + 3,
    toe: 4 * i + (toes ? 4 : 3),
    heelPoint: [0, FOOT[1], 0],
    toePoint: [0, 0, 0],
    flatFoot: IDENTITY,
    flatToe: IDENTITY,
    ankleHeight: -FOOT[1],
  }));
  const acos = (cosine) => Math.acos(Math.max(-1, Math.min(1, cosine)));
  const legPose = (hips, [y, z], i) => {
    const [down, ahead] = [hips[1] - y + FOOT[1], z - FOOT[2] - hips[2]];
    const reach = Math.hypot(down, ahead);
    const hip = -Math.atan2(ahead, down) - acos((thigh ** 2 + reach ** 2 - shin ** 2) / (2 * thigh * reach));
    const knee = Math.PI - acos((thigh ** 2 + shin ** 2 - reach ** 2) / (2 * thigh * shin));
    return [
      [[i ? -0.1 : 0.1, 0, 0], axisAngle(LEFT, hip)],
      [[0, -thigh, 0], axisAngle(LEFT, knee)],
      [[0, -shin, 0], axisAngle(LEFT, -hip - knee)],
      [FOOT, IDENTITY],
    ];
  };
  const poseOf = (hips, feet) =>
    Float64Array.from([hips, IDENTITY, feet.map((toe, i) => legPose(hips, toe, i))].flat(4));
  const parents = [-1, ...legs.flatMap(({ upper, lower, foot }) => [0, upper, lower, foot])];
  const standing = legs.map(() => [0, FOOT[2]]);
  const rest = Float32Array.from(poseOf([0, HIP_HEIGHT, 0], standing));
  const skeleton = { names: parents.map((_, i) => `joint ${i}`), parents, rest };
  const rig = { skeleton, hips: 0, legs, arms: [], spine: [], height: 1.7, legLength: thigh + shin, restStands: true };
  return { rig, poseOf };
}

/** A walk on the spot, whose planted toes move back at `speed` m/s. The left lands at time 0. */
export const WALK = { period: 1, duty: 0.6, speed: 0.8 };

/** A toe's [y, z] in that walk, and the seconds until it plants, lifts, and plants again. */
export function walkingFoot(time, leg) {
  const { period, duty, speed } = WALK;
  const phase = (time / period + leg / 2) % 1;
  const swing = Math.max(0, (phase - duty) / (1 - duty));
  const z = FOOT[2] + speed * period * (duty / 2 - phase + swing * swing * (3 - 2 * swing));
  const toPlant = swing > 0 ? (1 - phase) * period : 0;
  const toLift = swing > 0 ? toPlant + duty * period : (duty - phase) * period;
  return { toe: [0.12 * Math.sin(Math.PI * swing), z], toPlant, toLift, toNextPlant: toLift + (1 - duty) * period };
}
