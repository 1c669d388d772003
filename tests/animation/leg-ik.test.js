import { describe, expect, test } from "vitest";
import { LEG_IK, LegSolver } from "../../animation/leg-ik.ts";
import { JOINT, positionOf, rotationOf, worldOf } from "../../animation/pose.ts";
import { Quaternion, Vector } from "../../math/mutable.ts";
import {
  add,
  angleBetween,
  axisAngle,
  distance,
  IDENTITY,
  LEFT,
  rotate,
  rotationAngle,
  subtract,
  UP,
} from "../../math/vector.ts";
import { biped, FOOT, hinge } from "../support/biped.js";

const HIP = [0.1, 1, 0];
/** The toe's goal that puts a level foot's ankle at an offset from the hip. */
const ankleAt = (offset) => add(add(HIP, offset), FOOT);
/** With no heel lift, the ankle's goal is exactly the one given. */
const RIGID = { ...LEG_IK, mostRoll: 1e-12 };

/** Solves the left leg, which starts `from` metres long and straight down. */
function solve(goal, { from = 0.7, drop = 0, firmness = 1, twist = 0, settings = RIGID, ...bones } = {}) {
  const { rig, poseOf } = biped(bones);
  const [{ parents }, [leg]] = [rig.skeleton, rig.legs];
  const [, ...toe] = ankleAt([0, -from, 0]);
  const pose = poseOf([0, 1, 0], [toe, toe]);
  const before = worldOf(pose, parents);
  const solver = new LegSolver(leg, parents, hinge());
  const turned = axisAngle(UP, twist);
  solver.read(before);
  const left = new Vector().read(rotate(turned, LEFT));
  const need = solver.aim(new Vector().read(goal), new Quaternion().read(turned), left, settings);
  solver.solve(before, drop, firmness, twist, settings);
  solver.write(pose);
  pose[1] -= drop;
  const world = worldOf(pose, parents);
  const [hip, knee, ankle, tip] = [leg.upper, leg.lower, leg.foot, leg.toe].map((joint) => positionOf(world, joint));
  for (let joint = 0; joint < pose.length / JOINT; joint++)
    expect(Math.hypot(...rotationOf(pose, joint))).toBeCloseTo(1, 9);
  const bend = angleBetween(subtract(knee, hip), subtract(ankle, knee));
  return { need, knee, ankle, toe: tip, bend, length: distance(hip, ankle), foot: rotationOf(world, leg.foot) };
}

const expectAt = (point, wanted) => expect(distance(point, wanted)).toBeLessThan(1e-7);

describe("within reach", () => {
  test("bones of 0.3 and 0.4 m make a right angle for a goal 0.5 m away", () => {
    const { knee, bend, need } = solve(ankleAt([0, -0.5, 0]), { thigh: 0.3, shin: 0.4, from: 0.6 });
    expect(bend).toBeCloseTo(Math.PI / 2, 7);
    expectAt(knee, add(HIP, [0, -0.18, 0.24]));
    expect(need).toBe(0);
  });

  test.each([
    [0, -0.7, 0],
    [0, -0.45, 0],
    [0, -0.6, 0.4],
    [0.3, -0.6, -0.3],
    [0, 0, 0.5],
  ])("the toe meets a goal at (%f, %f, %f), with the knee by the law of cosines and the foot level", (...offset) => {
    const { toe, bend, foot } = solve(ankleAt(offset));
    expectAt(toe, ankleAt(offset));
    expect(bend).toBeCloseTo(2 * Math.acos(Math.hypot(...offset) / 0.9), 7);
    expect(rotationAngle(foot, IDENTITY)).toBeLessThan(1e-7);
  });

  test("a twisted foot turns about its toe, and the knee follows part of the way", () => {
    const { toe, foot, knee } = solve(ankleAt([0, -0.7, 0]), { twist: 0.5 });
    expectAt(toe, ankleAt([0, -0.7, 0]));
    expect(rotationAngle(foot, axisAngle(UP, 0.5))).toBeLessThan(1e-7);
    expect(knee[0]).toBeGreaterThan(HIP[0]);
  });

  test("a leg with no toe puts its ankle on the goal", () => {
    expectAt(solve([0.1, 0.4, 0.2], { toes: false, settings: LEG_IK }).ankle, [0.1, 0.4, 0.2]);
  });
});

describe("out of reach", () => {
  test("the leg points at the goal, all but straight", () => {
    const { ankle } = solve(ankleAt([0, -3, 4]));
    expectAt(ankle, add(HIP, [0, -0.6 * 0.9 * LEG_IK.longest, 0.8 * 0.9 * LEG_IK.longest]));
  });

  test("it says how far the hip must come down, and then meets the goal", () => {
    const goal = ankleAt([0, -1.5, 0]);
    const { need } = solve(goal);
    expect(need).toBeCloseTo(1.5 - 0.9 * LEG_IK.softTo, 4);
    expectAt(solve(goal, { drop: need }).toe, goal);
  });

  test("a soft leg nears its limit ever more slowly", () => {
    const [from, slack] = [0.9 * LEG_IK.softFrom, 0.9 * (LEG_IK.softTo - LEG_IK.softFrom)];
    for (const past of [0, 0.5, 1, 5])
      expect(solve(ankleAt([0, -from - past * slack, 0]), { firmness: 0 }).length).toBeCloseTo(
        from + slack * (1 - Math.exp(-past)),
        7,
      );
  });

  test("a foot left behind lifts its heel and keeps its toe, and one out in front stays level", () => {
    const [behind, ahead] = [-0.5, 0.5].map((z) => solve(ankleAt([0, -0.76, z]), { settings: LEG_IK }));
    expectAt(behind.toe, ankleAt([0, -0.76, -0.5]));
    expect(behind.ankle[1]).toBeGreaterThan(HIP[1] - 0.76 + 0.01);
    expect(rotationAngle(ahead.foot, IDENTITY)).toBeLessThan(1e-7);
  });
});

describe("degenerate geometry", () => {
  test("a dead straight leg bends the way that its hinge says", () => {
    expectAt(solve(ankleAt([0, -0.54, 0]), { from: 0.9 }).knee, add(HIP, [0, -0.27, 0.36]));
  });

  test("a dead straight leg that is already on its goal stays so", () => {
    expect(solve(ankleAt([0, -0.9, 0]), { from: 0.9 }).length).toBeCloseTo(0.9, 7);
  });

  test("a goal nearer than unequal bones can fold to gets the folded leg", () => {
    const { length } = solve(ankleAt([0, -0.01, 0]), { thigh: 0.6, shin: 0.3 });
    expect(length).toBeCloseTo(0.3, 1);
  });

  test("a goal on the hip folds the leg", () => {
    expect(solve(ankleAt([0, 0, 0])).length).toBeLessThan(0.01);
  });

  test("a goal straight opposite the leg is met", () => {
    expectAt(solve(ankleAt([0, 0.7, 0])).toe, ankleAt([0, 0.7, 0]));
  });

  test("a shin of no length leaves a thigh that points at the goal", () => {
    const { rig } = biped();
    const [{ parents }, [leg]] = [rig.skeleton, rig.legs];
    const pose = Float64Array.from(rig.skeleton.rest);
    pose[leg.foot * JOINT + 1] = 0;
    const [world, solver] = [worldOf(pose, parents), new LegSolver(leg, parents, hinge())];
    const hip = positionOf(world, leg.upper);
    solver.read(world);
    solver.aim(new Vector().read(add(add(hip, [0, -0.3, 0]), FOOT)), new Quaternion(), hinge());
    solver.solve(world, 0, 1, 0);
    solver.write(pose);
    expect(distance(positionOf(worldOf(pose, parents), leg.foot), add(hip, [0, -0.45, 0]))).toBeLessThan(1e-6);
  });
});
