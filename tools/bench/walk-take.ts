import { Euler, Quaternion } from "three";
import { type Clip, sampleClip } from "../../animation/clip.ts";
import {
  createPose,
  type Pose,
  placePose,
  positionOf,
  rootsOf,
  rotationOf,
  toWorld,
  worldOf,
} from "../../animation/pose.ts";
import type { Rig } from "../../animation/rig.ts";
import { range } from "../../math/numbers.ts";
import { seededRandom } from "../../math/random.ts";
import { conjugate, DEGREES, distance, multiply, rotate, subtract, type Vec3, ZERO } from "../../math/vector.ts";

/** The rate of most optical capture. */
const FPS = 120;
/** Degrees of noise either way on every angle. */
const NOISE = 0.1;
/** The path bends left and right by up to `radians`, once in `seconds`. */
const MEANDER = { radians: 1.5, seconds: 47 };

export interface Walk {
  rig: Rig;
  clip: Clip;
  /** m/s. */
  speed: number;
}

/** A BVH file in centimetres that is like a long capture: the walk repeated along a winding path, with noise. */
export function walkTake({ rig, clip, speed }: Walk, seconds: number): string {
  const { names, parents } = rig.skeleton;
  const [joints, roots] = [range(parents.length), rootsOf(parents)];
  const rest = worldOf(rig.skeleton.rest, parents);
  const pose = createPose(rig.skeleton);
  const poseAt = (time: number, x: number, z: number, yaw: number): Pose => {
    sampleClip(pose, { ...clip, loop: true }, time, joints);
    placePose(pose, roots, x, 0, z, yaw);
    toWorld(pose, pose, parents, joints);
    return pose;
  };
  const offsetOf = (world: Pose, joint: number): Vec3 => localOf(world, rest, joint, parents[joint]).offset;
  const slides = joints.map(
    (joint) =>
      parents[joint] < 0 ||
      range(8).some(
        (i) => distance(offsetOf(poseAt((i / 8) * clip.duration, 0, 0, 0), joint), offsetOf(rest, joint)) > 1e-3,
      ),
  );

  const order: number[] = [];
  const describe = (joint: number): string[] => {
    order.push(joint);
    return [
      `${parents[joint] < 0 ? "ROOT" : "JOINT"} ${names[joint]} {`,
      `OFFSET ${centimetres(offsetOf(rest, joint))}`,
      `CHANNELS ${slides[joint] ? "6 Xposition Yposition Zposition" : "3"} Zrotation Xrotation Yrotation`,
      ...joints.filter((child) => parents[child] === joint).flatMap(describe),
      "}",
    ];
  };
  const frames = Math.round(seconds * FPS);
  const lines = ["HIERARCHY", ...roots.flatMap(describe), "MOTION", `Frames: ${frames}`, `Frame Time: ${1 / FPS}`];

  const random = seededRandom(1);
  const noisy = (radians: number): string => (radians * DEGREES + NOISE * (2 * random() - 1)).toFixed(4);
  let [x, z] = [0, 0];
  for (const frame of range(frames)) {
    const yaw = MEANDER.radians * Math.sin((2 * Math.PI * frame) / FPS / MEANDER.seconds);
    const world = poseAt(frame / FPS, x, z, yaw);
    const values = order.map((joint) => {
      const { offset, angles } = localOf(world, rest, joint, parents[joint]);
      return `${slides[joint] ? `${centimetres(offset)} ` : ""}${noisy(angles.z)} ${noisy(angles.x)} ${noisy(angles.y)}`;
    });
    lines.push(values.join(" "));
    [x, z] = [x + (Math.sin(yaw) * speed) / FPS, z + (Math.cos(yaw) * speed) / FPS];
  }
  return `${lines.join("\n")}\n`;
}

/** A joint as BVH has it, where every joint has the world's axes at rest. */
function localOf(world: Pose, rest: Pose, joint: number, parent: number): { offset: Vec3; angles: Euler } {
  const turnOf = (each: number) => multiply(rotationOf(world, each), conjugate(rotationOf(rest, each)));
  const into = parent < 0 ? ([0, 0, 0, 1] as const) : conjugate(turnOf(parent));
  return {
    offset: rotate(into, subtract(positionOf(world, joint), parent < 0 ? ZERO : positionOf(world, parent))),
    angles: new Euler().setFromQuaternion(new Quaternion(...multiply(into, turnOf(joint))), "ZXY"),
  };
}

const centimetres = (metres: Vec3): string => metres.map((value) => (100 * value).toFixed(4)).join(" ");
