import { MathUtils, Vector3 } from "three";
import { SOLE } from "./answers.ts";

export type Side = "left" | "right";
export const SIDES = ["left", "right"] as const;
/** The sign of X on each side. */
export const SIGN = { left: 1, right: -1 } as const;

export interface Joint {
  name: string;
  parent: string | null;
  /** World position in the bind pose, in metres. Every bind rotation is the identity. */
  position: Vector3;
}

export const THIGH = 0.165;
export const SHIN = 0.165;
export const UPPER_ARM = 0.095;
export const FOREARM = 0.085;
/** The A-pose's angle between an arm and straight down, in radians. */
export const ARM_SPREAD = MathUtils.degToRad(50);

const LEG_X = 0.052;

/** The point so many metres down the left arm from the shoulder, in the bind pose. */
export function alongArm(distance: number): Vector3 {
  return new Vector3(0.074 + distance * Math.sin(ARM_SPREAD), 0.535 - distance * Math.cos(ARM_SPREAD), 0);
}

const joint = (name: string, parent: string | null, x: number, y: number, z: number): Joint => ({
  name,
  parent,
  position: new Vector3(x, y, z),
});

const LEFT = [
  joint("leftShoulder", "chest", 0.025, 0.54, 0),
  joint("leftUpperArm", "leftShoulder", ...alongArm(0).toArray()),
  joint("leftLowerArm", "leftUpperArm", ...alongArm(UPPER_ARM).toArray()),
  joint("leftHand", "leftLowerArm", ...alongArm(UPPER_ARM + FOREARM).toArray()),
  joint("leftUpperLeg", "hips", LEG_X, SOLE.ankleHeight + SHIN + THIGH, 0),
  joint("leftLowerLeg", "leftUpperLeg", LEG_X, SOLE.ankleHeight + SHIN, 0),
  joint("leftFoot", "leftLowerLeg", LEG_X, SOLE.ankleHeight, 0),
  joint("leftToes", "leftFoot", LEG_X, SOLE.ballHeight, SOLE.ballZ),
  joint("leftEar", "head", 0.1, 0.815, 0),
];

/** The right twin of a left joint's name; any other name is unchanged. */
export const twin = (name: string) => name.replace(/^left/, "right");

/** Parents come before their children. */
export const JOINTS: readonly Joint[] = [
  joint("hips", null, 0, 0.4, 0),
  joint("spine", "hips", 0, 0.44, 0),
  joint("chest", "spine", 0, 0.49, 0),
  joint("neck", "chest", 0, 0.56, 0),
  joint("head", "neck", 0, 0.59, 0),
  ...LEFT,
  ...LEFT.map(({ name, parent, position: p }) => joint(twin(name), parent && twin(parent), -p.x, p.y, p.z)),
  joint("tuft", "head", 0, 0.872, 0.02),
  joint("scarf1", "chest", 0.03, 0.562, -0.07),
  joint("scarf2", "scarf1", 0.05, 0.515, -0.098),
  joint("tail1", "hips", 0, 0.375, -0.06),
  joint("tail2", "tail1", 0, 0.345, -0.145),
  joint("tail3", "tail2", 0, 0.365, -0.225),
];

export function jointIndex(name: string): number {
  const index = JOINTS.findIndex((candidate) => candidate.name === name);
  if (index < 0) throw new Error(`The demo skeleton has no joint named "${name}".`);
  return index;
}

export const bindPosition = (name: string) => JOINTS[jointIndex(name)].position.clone();

/** A joint's bind position relative to its parent. */
export const bindOffset = ({ parent, position }: Joint) =>
  parent ? position.clone().sub(bindPosition(parent)) : position.clone();
