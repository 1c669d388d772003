// A request filled by hand, with no controller, is posed, locked and measured.

import { expect, test } from "vitest";
import { makeClip } from "../../animation/made-clip.ts";
import { createPose, positionOf, worldOf } from "../../animation/pose.ts";
import { STEP } from "../../locomotion/motor/input.ts";
import { FLAT } from "../../locomotion/motor/world.ts";
import { clipFeet } from "../../locomotion/moveset/clip-feet.ts";
import { addLayer } from "../../locomotion/pose/layers.ts";
import { PoseRequest } from "../../locomotion/pose/pose-request.ts";
import { Poser } from "../../locomotion/pose/poser.ts";
import { Probe } from "../../locomotion/probe/probe.ts";
import { Tally } from "../../locomotion/probe/tally.ts";
import { distance } from "../../math/vector.ts";
import { biped, HIP_HEIGHT, WALK, walkingFoot } from "../support/biped.js";

const { rig, poseOf } = biped();
const clip = makeClip("stroll", WALK.period, true, rig, (pose, time) =>
  pose.set(
    poseOf(
      [0, HIP_HEIGHT, 0],
      [0, 1].map((leg) => walkingFoot(time, leg).toe),
    ),
  ),
);
const feet = clipFeet(clip, rig);

/** A game that plays the clip at its own rate for 4 s, and moves the root along +Z at `speed`. */
function play(speed, lock) {
  const request = new PoseRequest(rig);
  const poser = new Poser({ rig, standing: [0, 0], walk: { clip, period: WALK.period } }, request, FLAT);
  const probe = new Probe(poser);
  const tally = new Tally("by hand", 0, probe);
  for (let step = 0; step <= 480; step++) {
    const time = step * STEP;
    request.layers.count = 0;
    addLayer(request.layers, feet, time, 1, 1);
    Object.assign(request.root, { z: speed * time, vz: speed });
    request.lock = lock;
    for (const [leg, timing] of request.feet.entries()) {
      const { toPlant, toLift, toNextPlant } = walkingFoot(time, leg);
      Object.assign(timing, { toPlant, toLift, toNextPlant, resting: false });
    }
    poser.step(STEP);
    probe.observe();
    tally.add();
  }
  return { poser, result: tally.result() };
}

test("the pose is the clip's, placed at the root", () => {
  const pose = createPose(rig.skeleton);
  play(1, false).poser.pose(pose, [...rig.skeleton.parents.keys()]);
  const toe = positionOf(worldOf(pose, rig.skeleton.parents), rig.legs[0].toe);
  expect(distance(toe, [0.1, 0, 4 + walkingFoot(0, 0).toe[1]])).toBeLessThan(1e-6);
});

test("the probe finds the difference between the root's speed and the clip's, and names it", () => {
  const { result } = play(WALK.speed + 0.2, false);
  expect(result.travel_m).toBeCloseTo(4, 1);
  expect(result.slide_mps).toBeCloseTo(0.2, 1);
  expect(result.from_speed_mps).toBeGreaterThan(0.9 * result.slide_mps);
  expect(play(2, false).result.cause).toContain("the body moves at 2.00 m/s while stroll carries the feet at 0.80 m/s");
});

test("with the lock asked for, nothing slides, and the feet are down as much", () => {
  const [off, on] = [false, true].map((lock) => play(WALK.speed + 0.2, lock).result);
  expect(on.slide_mps).toBeLessThan(0.001);
  expect(on.planted_s).toBeGreaterThan(0.9 * off.planted_s);
});
