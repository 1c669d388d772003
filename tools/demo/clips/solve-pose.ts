import { Euler, MathUtils, Matrix4, Quaternion, Vector3 } from "three";
import { SOLE } from "../rig/answers.ts";
import { ARM_SPREAD, bindPosition, JOINTS, SHIN, SIDES, SIGN, type Side, THIGH } from "../rig/skeleton.ts";
import type { Limbs, Pose } from "./pose.ts";

/** What a clip stores at one moment: the hips' world position and each joint's local rotation. */
export interface Frame {
  hips: Vector3;
  rotations: Record<string, Quaternion>;
}

/** Beyond this fraction of its length a leg looks locked, and its knee snaps. */
const MAX_REACH = 0.993;

/** Turns a pose's channels into joint rotations, with the legs solved exactly onto the feet. */
export function solvePose(pose: Pose): Frame {
  const { body } = pose;
  const hips = turn(body.hipsPitch, body.hipsYaw, body.hipsRoll);
  const chest = turn(body.chestPitch, body.chestYaw, body.chestRoll);
  const head = turn(body.headPitch, body.headYaw, body.headRoll);
  const frame: Frame = {
    hips: bindPosition("hips").add(new Vector3(body.x, body.y, body.z)),
    rotations: {
      ...Object.fromEntries(JOINTS.map(({ name }) => [name, new Quaternion()])),
      hips,
      spine: half(between(hips, chest)),
      chest: half(between(hips, chest)),
      neck: half(between(chest, head)),
      head: half(between(chest, head)),
      leftEar: turn(-body.earsBack, 0, -body.earsBack / 3),
      rightEar: turn(-body.earsBack, 0, body.earsBack / 3),
      tuft: turn(-body.earsBack, 0, 0),
      scarf1: turn(body.scarfLift, 0, body.scarfLift / 3),
      scarf2: turn(body.scarfLift / 3, 0, 0),
      tail1: turn(body.tailLift, body.tailWag, 0),
      tail2: turn(body.tailLift / 2, body.tailWag / 2, 0),
      tail3: turn(body.tailLift / 2, body.tailWag / 2, 0),
    },
  };
  for (const side of SIDES) {
    Object.assign(frame.rotations, solveArm(side, pose[side]), solveLeg(side, pose[side], frame.hips, hips));
  }
  return frame;
}

function solveArm(side: Side, arm: Limbs): Frame["rotations"] {
  const sign = SIGN[side];
  // The channels describe a hanging arm, so each rotation is carried from that frame into the A-pose's.
  const hang = turn(0, 0, -sign * MathUtils.radToDeg(ARM_SPREAD));
  const hanging = (rotation: Quaternion) => between(hang, rotation).multiply(hang);
  return {
    [`${side}Shoulder`]: turn(0, -sign * arm.armSwing * 0.08, sign * arm.shrug),
    [`${side}UpperArm`]: turn(-arm.armSwing, 0, sign * (arm.armOut - arm.shrug))
      .multiply(turn(0, sign * arm.armTwist, 0))
      .multiply(hang),
    [`${side}LowerArm`]: hanging(turn(-arm.elbow, 0, 0)),
    [`${side}Hand`]: hanging(turn(-arm.wristTilt, 0, sign * arm.wrist)),
  };
}

function solveLeg(side: Side, leg: Limbs, hipsPosition: Vector3, hips: Quaternion): Frame["rotations"] {
  const heading = turn(0, SIGN[side] * leg.toeOut, 0);
  const ankle = rolledAnkle(leg)
    .applyQuaternion(heading)
    .add(new Vector3(SIGN[side] * leg.footX, leg.footLift, leg.footZ));
  const hip = bindPosition(`${side}UpperLeg`).sub(bindPosition("hips")).applyQuaternion(hips).add(hipsPosition);
  const reach = hip.distanceTo(ankle);
  const fraction = reach / (THIGH + SHIN);
  // Clamping would slide the foot and quietly falsify the answers.
  if (fraction > MAX_REACH)
    throw new Error(`The ${side} leg would have to reach ${(100 * fraction).toFixed(1)}% of its length.`);

  const up = hip.clone().sub(ankle).normalize();
  const hinge = new Vector3(1, 0, 0).applyQuaternion(heading).projectOnPlane(up).normalize();
  const atHip = Math.acos((THIGH ** 2 + reach ** 2 - SHIN ** 2) / (2 * THIGH * reach));
  const atKnee = Math.acos((reach ** 2 - THIGH ** 2 - SHIN ** 2) / (2 * THIGH * SHIN));
  const thigh = new Quaternion()
    .setFromRotationMatrix(new Matrix4().makeBasis(hinge, up, hinge.clone().cross(up)))
    .multiply(turn(-MathUtils.radToDeg(atHip), 0, 0));
  const knee = turn(MathUtils.radToDeg(atKnee), 0, 0);
  const foot = heading.clone().multiply(turn(leg.footPitch, 0, 0));
  // The toes lie flat while the heel is up, and straighten only as fast as the floor makes room.
  const toeBend = Math.max(0, leg.footPitch) * Math.exp(-((leg.footLift / 0.05) ** 2));
  return {
    [`${side}UpperLeg`]: between(hips, thigh),
    [`${side}LowerLeg`]: knee,
    [`${side}Foot`]: between(thigh.clone().multiply(knee), foot),
    [`${side}Toes`]: turn(-toeBend, 0, 0),
  };
}

/** The ankle relative to the footprint, for a foot rolled onto its heel or its ball. */
function rolledAnkle({ footPitch, footLift }: Limbs): Vector3 {
  const pitch = turn(footPitch, 0, 0);
  const about = (pivot: Vector3) => new Vector3(0, SOLE.ankleHeight, 0).sub(pivot).applyQuaternion(pitch).add(pivot);
  // On the floor the pivot switches at once. In the air that would jolt the knee, so the switch widens with height.
  const ontoBall = 0.5 + 0.5 * Math.tanh(footPitch / (600 * footLift + 1e-9));
  return about(new Vector3(0, 0, SOLE.heelZ)).lerp(about(new Vector3(0, SOLE.ballHeight, SOLE.ballZ)), ontoBall);
}

function turn(pitch: number, yaw: number, roll: number): Quaternion {
  const { degToRad } = MathUtils;
  return new Quaternion().setFromEuler(new Euler(degToRad(pitch), degToRad(yaw), degToRad(roll), "YXZ"));
}

const between = (parent: Quaternion, child: Quaternion) => parent.clone().invert().multiply(child);
const half = (rotation: Quaternion) => new Quaternion().slerp(rotation, 0.5);
