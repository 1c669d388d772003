import { conjugate, type Quat, rotate, subtract, type Vec3 } from "../math/vector.ts";

/** Numbers per joint in a pose: position (3), then a unit quaternion (4). Baked joints have no scale. */
export const JOINT = 7;

/** `JOINT` numbers per joint, either local (in the parent's frame) or in the character's space. */
export type Pose = Float32Array | Float64Array;

export interface Skeleton {
  names: string[];
  /** Each joint's parent, which comes earlier, or −1. */
  parents: number[];
  /** The local pose that the mesh was bound in, where the file has one. */
  rest: Float32Array;
}

export const createPose = (skeleton: Skeleton): Float64Array => Float64Array.from(skeleton.rest);

export function positionOf(pose: Pose, joint: number): Vec3 {
  const at = joint * JOINT;
  return [pose[at], pose[at + 1], pose[at + 2]];
}

export function rotationOf(pose: Pose, joint: number): Quat {
  const at = joint * JOINT;
  return [pose[at + 3], pose[at + 4], pose[at + 5], pose[at + 6]];
}

export function setJoint(pose: Pose, joint: number, position: Vec3, rotation: Quat): void {
  pose.set(position, joint * JOINT);
  pose.set(rotation, joint * JOINT + 3);
}

/** One frame of several poses laid end to end. It shares their memory. */
export const frameOf = (poses: Float32Array, joints: number, frame: number): Float32Array =>
  poses.subarray(frame * joints * JOINT, (frame + 1) * joints * JOINT);

/** Where `point`, given in the character's space, lies in a joint's own frame. */
export const inFrameOf = (world: Pose, joint: number, point: Vec3): Vec3 =>
  rotate(conjugate(rotationOf(world, joint)), subtract(point, positionOf(world, joint)));

/** `joint`, its parent, and so on up to its root. */
export function ancestry(parents: readonly number[], joint: number): number[] {
  const chain: number[] = [];
  for (let each = joint; each >= 0; each = parents[each]) chain.push(each);
  return chain;
}

/** Some joints with all their ancestors, parents first: all that must be posed to place them. */
export function withAncestors(parents: readonly number[], joints: readonly number[]): number[] {
  return [...new Set(joints.flatMap((joint) => ancestry(parents, joint)))].sort((a, b) => a - b);
}

export function clearPose(out: Pose, joints: readonly number[]): void {
  for (let i = 0; i < joints.length; i++) {
    const at = joints[i] * JOINT;
    out[at] = out[at + 1] = out[at + 2] = out[at + 3] = out[at + 4] = out[at + 5] = out[at + 6] = 0;
  }
}

/** Adds `weight` times the pose that starts at `source[offset]`. Finish a weighted sum with `normalizePose`. */
export function addPose(out: Pose, source: Pose, offset: number, weight: number, joints: readonly number[]): void {
  for (let i = 0; i < joints.length; i++) {
    const at = joints[i] * JOINT;
    const from = offset + at;
    out[at] += weight * source[from];
    out[at + 1] += weight * source[from + 1];
    out[at + 2] += weight * source[from + 2];
    const x = source[from + 3];
    const y = source[from + 4];
    const z = source[from + 5];
    const w = source[from + 6];
    // q and −q are one rotation; adding the one on the far side would take the long way round.
    const signed = out[at + 3] * x + out[at + 4] * y + out[at + 5] * z + out[at + 6] * w < 0 ? -weight : weight;
    out[at + 3] += signed * x;
    out[at + 4] += signed * y;
    out[at + 5] += signed * z;
    out[at + 6] += signed * w;
  }
}

export function normalizePose(out: Pose, joints: readonly number[]): void {
  for (let i = 0; i < joints.length; i++) {
    const at = joints[i] * JOINT + 3;
    const k = 1 / (Math.sqrt(out[at] ** 2 + out[at + 1] ** 2 + out[at + 2] ** 2 + out[at + 3] ** 2) || 1);
    out[at] *= k;
    out[at + 1] *= k;
    out[at + 2] *= k;
    out[at + 3] *= k;
  }
}

/** `a` at fraction 0 and `b` at 1. `out` must be neither. */
export function mixPoses(out: Pose, a: Pose, b: Pose, fraction: number, joints: readonly number[]): void {
  clearPose(out, joints);
  addPose(out, a, 0, 1 - fraction, joints);
  addPose(out, b, 0, fraction, joints);
  normalizePose(out, joints);
}

/** Forward kinematics over `joints`, which must hold their own ancestors, parents first. `world` may be `local`. */
export function toWorld(world: Pose, local: Pose, parents: readonly number[], joints: readonly number[]): void {
  for (let i = 0; i < joints.length; i++) {
    const at = joints[i] * JOINT;
    const up = parents[joints[i]] * JOINT;
    if (up < 0) for (let k = 0; k < JOINT; k++) world[at + k] = local[at + k];
    else compose(world, at, world, up, local, at);
  }
}

/** Writes the transform `inner[b]` as seen from outside `outer[a]` to `out[at]`, which may be `inner[b]`. */
export function compose(out: Pose, at: number, outer: Pose, a: number, inner: Pose, b: number): void {
  const x = outer[a + 3];
  const y = outer[a + 4];
  const z = outer[a + 5];
  const w = outer[a + 6];
  const px = inner[b];
  const py = inner[b + 1];
  const pz = inner[b + 2];
  const tx = 2 * (y * pz - z * py);
  const ty = 2 * (z * px - x * pz);
  const tz = 2 * (x * py - y * px);
  out[at] = outer[a] + px + w * tx + y * tz - z * ty;
  out[at + 1] = outer[a + 1] + py + w * ty + z * tx - x * tz;
  out[at + 2] = outer[a + 2] + pz + w * tz + x * ty - y * tx;
  const qx = inner[b + 3];
  const qy = inner[b + 4];
  const qz = inner[b + 5];
  const qw = inner[b + 6];
  out[at + 3] = w * qx + x * qw + y * qz - z * qy;
  out[at + 4] = w * qy - x * qz + y * qw + z * qx;
  out[at + 5] = w * qz + x * qy - y * qx + z * qw;
  out[at + 6] = w * qw - x * qx - y * qy - z * qz;
}

/** A whole local pose in the character's space. */
export function worldOf(local: Pose, parents: readonly number[]): Float64Array {
  const world = new Float64Array(local.length);
  toWorld(world, local, parents, [...parents.keys()]);
  return world;
}

/** The inverse of `toWorld`, over all joints. `local` may be `world`. */
export function toLocal(local: Pose, world: Pose, parents: readonly number[]): void {
  for (let joint = parents.length - 1; joint >= 0; joint--) {
    const at = joint * JOINT;
    const up = parents[joint] * JOINT;
    for (let k = 0; k < JOINT; k++) local[at + k] = world[at + k] - (up >= 0 && k < 3 ? world[up + k] : 0);
    if (up < 0) continue;
    for (let k = 3; k < JOINT; k++) inverse[k] = k < 6 ? -world[up + k] : world[up + k];
    compose(local, at, inverse, 0, local, at);
  }
}

const inverse = new Float64Array(JOINT);
const placement = new Float64Array(JOINT);

/** Turns a local pose by `yaw` radians about +Y, then moves it. Only its `roots` change. */
export function placePose(local: Pose, roots: readonly number[], x: number, y: number, z: number, yaw: number): void {
  placement[0] = x;
  placement[1] = y;
  placement[2] = z;
  placement[4] = Math.sin(yaw / 2);
  placement[6] = Math.cos(yaw / 2);
  for (let i = 0; i < roots.length; i++) compose(local, roots[i] * JOINT, placement, 0, local, roots[i] * JOINT);
}

export const rootsOf = (parents: readonly number[]): number[] =>
  [...parents.keys()].filter((joint) => parents[joint] < 0);

/** q and −q are one rotation: −1 where a joint's quaternions in two poses lie on opposite sides, and 1 otherwise. */
export function sideOf(a: Pose, b: Pose, at: number): number {
  return a[at + 3] * b[at + 3] + a[at + 4] * b[at + 4] + a[at + 5] * b[at + 5] + a[at + 6] * b[at + 6] < 0 ? -1 : 1;
}
