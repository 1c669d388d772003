// The foot lock by itself: poses, a root and timings made by hand, and no clip or controller.

import { describe, expect, test } from "vitest";
import { positionOf, worldOf } from "../../animation/pose.ts";
import { createFootLock, lockFeet } from "../../locomotion/foot-lock/foot-lock.ts";
import { FootTiming, Root } from "../../locomotion/foot-lock/inputs.ts";
import { FOOT_LOCK } from "../../locomotion/foot-lock/settings.ts";
import { seededRandom } from "../../math/random.ts";
import { distance } from "../../math/vector.ts";
import { biped, FOOT, HIP_HEIGHT, hinge, WALK, walkingFoot } from "../support/biped.js";

const { rig, poseOf } = biped();
const BAND = 0.012 * rig.legLength;

/** `step(z, vz, feet, dt)` locks a pose whose root is at `z`, and gives the toes. `feet` are like `walkingFoot`'s. */
function lockOn(groundHeight = () => 0) {
  const state = createFootLock(rig, [0, 0], [hinge(), hinge()]);
  const step = (z, vz, feet, dt) => {
    const y = groundHeight(0, z);
    const pose = poseOf(
      [0, y + HIP_HEIGHT, z],
      feet.map(({ toe }) => [y + toe[0], z + toe[1]]),
    );
    const timings = feet.map((foot) => ({ ...new FootTiming(), ...foot }));
    lockFeet(state, pose, { ...new Root(), y, z, vz, ground: y }, timings, { groundHeight }, FOOT_LOCK, dt);
    const world = worldOf(pose, rig.skeleton.parents);
    return rig.legs.map(({ toe }) => positionOf(world, toe));
  };
  return { state, step };
}

const STANDING = [0, 1].map(() => ({ toe: [0, FOOT[2]] }));

/** Walks for 5 s with the root a fifth faster than the clip, which unlocked would slide 0.16 m/s. */
function walk(nextDt, groundHeight = () => 0) {
  const { step } = lockOn(groundHeight);
  const speed = 1.2 * WALK.speed;
  const result = { slid: 0, planted: 0, lowest: Infinity };
  let last;
  for (let time = 0, dt = nextDt(); time < 5; dt = nextDt(), time += dt) {
    const feet = [0, 1].map((leg) => {
      const foot = walkingFoot(time, leg);
      const z = speed * (time + foot.toPlant) + walkingFoot(0, 0).toe[1];
      return { ...foot, resting: false, placed: foot.toPlant > 0, x: leg ? -0.1 : 0.1, z };
    });
    const toes = step(speed * time, speed, feet, dt).map(([x, y, z]) => [x, y - groundHeight(x, z), z]);
    for (const [leg, [x, height, z]] of time > 1 ? toes.entries() : []) {
      result.lowest = Math.min(result.lowest, height);
      if (height > BAND || last[leg][1] > BAND) continue;
      result.slid += Math.hypot(x - last[leg][0], z - last[leg][2]);
      result.planted += dt;
    }
    last = toes;
  }
  return { slide: result.slid / result.planted, duty: result.planted / 8, lowest: result.lowest };
}

const jitter = seededRandom(1);

describe.each([
  ...[30, 60, 120, 144, 500].map((rate) => [`${rate} Hz`, () => 1 / rate]),
  ["an uneven 30 to 240 Hz", () => 1 / (30 + 210 * jitter())],
])("at %s", (_, nextDt) => {
  test.each([
    ["level ground", () => 0],
    ["a slope", (_, z) => 0.2 * z],
  ])("on %s, planted toes neither slide nor sink, and stay down for most of their stance", (_, groundHeight) => {
    const { slide, duty, lowest } = walk(nextDt, groundHeight);
    expect(slide).toBeLessThan(0.001);
    expect(duty).toBeGreaterThan(0.8 * WALK.duty);
    expect(lowest).toBeGreaterThan(-0.02 * rig.legLength);
  });

  test("feet that are left out of place step back under the body, one at a time", () => {
    const { step } = lockOn();
    let toes = step(0, 0, STANDING, nextDt());
    for (let time = 0, dt = nextDt(); time < 2; time += dt, dt = nextDt()) {
      toes = step(0.15, 0, STANDING, dt);
      expect(Math.min(toes[0][1], toes[1][1])).toBeLessThan(FOOT_LOCK.clearance * rig.legLength * 1.5);
    }
    for (const [, y, z] of toes) expect(Math.hypot(y, z - 0.15 - FOOT[2])).toBeLessThan(0.005);
  });
});

test("a body that sways a little leaves its toes where they are", () => {
  const { step } = lockOn();
  const first = step(0, 0, STANDING, 0.01);
  for (let i = 0; i < 100; i++)
    expect(distance(step(0.05 * Math.sin(i / 10), 0, STANDING, 0.01)[0], first[0])).toBeLessThan(1e-9);
});

test("the pelvis comes down for a foot on lower ground", () => {
  const { state, step } = lockOn((x) => (x > 0.05 ? -0.3 : 0));
  const [left, right] = step(0, 0, STANDING, 0.01);
  expect(left[1]).toBeCloseTo(-0.3, 2);
  expect(right[1]).toBeCloseTo(0, 2);
  expect(state.drop.value).toBeGreaterThan(0.05);
});

test("a step of no time holds the last result", () => {
  const { step } = lockOn();
  step(0, 0, STANDING, 0.01);
  const moved = step(0.05, 0, STANDING, 0.01);
  expect(step(0.05, 0, STANDING, 0)).toEqual(moved);
});

test("after a teleport it starts again from the pose", () => {
  const { state, step } = lockOn();
  step(0, 0, STANDING, 0.01);
  state.started = false;
  expect(step(100, 0, STANDING, 0.01)[0][2]).toBeCloseTo(100 + FOOT[2], 9);
});
