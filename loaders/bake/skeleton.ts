import { ancestry, JOINT, type Pose } from "../../animation/pose.ts";
import { type Evidence, span } from "../rig/evidence.ts";
import type { Anatomy } from "../rig/find-anatomy.ts";
import { type Part, parentsFirst } from "../scene/scene.ts";

/** Which of a scene's nodes the baked skeleton keeps, and in what order. */
export interface Selection {
  /** The scene node of each joint. */
  nodes: number[];
  parents: number[];
  /** The joint of each scene node, or −1. */
  jointOf: number[];
}

/** Keeps the body and whatever else moves its skin. Cameras, scene roots and loose IK controls go. */
export function selectJoints(anatomy: Anatomy, { deforms }: Evidence, parts: readonly Part[]): Selection {
  const { parents, reference, legLength } = anatomy;
  const hips = anatomy.hips.value;
  const tops = new Set([hips, ...anatomy.legs.value.map((leg) => leg.upper)]);
  const skinned = new Set(parts.flatMap((part) => part.skin?.joints ?? []));
  const holdsSkin = new Set(parts.flatMap((part) => (part.skin ? [part.node] : [])));
  const isLeaf = (node: number): boolean => !parents.includes(node);
  const kept = parents.map((parent, node) => {
    if (deforms?.[node] && skinned.has(node)) return true;
    // A marker on the floor that hangs from the hips, as 3ds Max's footsteps do, is no bone.
    const marker = parent === hips && isLeaf(node) && !deforms?.[node] && span(reference, node, hips) > 0.6 * legLength;
    return !marker && !(holdsSkin.has(node) && isLeaf(node)) && ancestry(parents, node).some((each) => tops.has(each));
  });
  const keptParent = (node: number): number => ancestry(parents, parents[node]).find((each) => kept[each]) ?? -1;
  const nodes = parentsFirst(parents).filter((node) => kept[node]);
  const jointOf = parents.map((_, node) => nodes.indexOf(node));
  return { nodes, parents: nodes.map((node) => jointOf[keptParent(node)] ?? -1), jointOf };
}

/** The kept joints of world poses laid end to end, as local poses, with the floor moved from `floor` to 0. */
export function localPoses(world: Pose, { nodes, parents, jointOf }: Selection, floor: number): Float32Array {
  const frames = world.length / JOINT / jointOf.length;
  const poses = new Float32Array(frames * nodes.length * JOINT);
  for (let frame = 0; frame < frames; frame++) {
    const first = frame * jointOf.length;
    for (let joint = 0; joint < nodes.length; joint++) {
      const to = (frame * nodes.length + joint) * JOINT;
      const from = (first + nodes[joint]) * JOINT;
      if (parents[joint] >= 0) writeRelative(poses, to, world, from, (first + nodes[parents[joint]]) * JOINT);
      else for (let k = 0; k < JOINT; k++) poses[to + k] = world[from + k] - (k === 1 ? floor : 0);
    }
  }
  return poses;
}

/** Writes the joint at `world[from]` as seen from the one at `world[parent]`. It is `toLocal` without the copies. */
function writeRelative(out: Pose, to: number, world: Pose, from: number, parent: number): void {
  const x = -world[parent + 3];
  const y = -world[parent + 4];
  const z = -world[parent + 5];
  const w = world[parent + 6];
  const dx = world[from] - world[parent];
  const dy = world[from + 1] - world[parent + 1];
  const dz = world[from + 2] - world[parent + 2];
  const tx = 2 * (y * dz - z * dy);
  const ty = 2 * (z * dx - x * dz);
  const tz = 2 * (x * dy - y * dx);
  out[to] = dx + w * tx + y * tz - z * ty;
  out[to + 1] = dy + w * ty + z * tx - x * tz;
  out[to + 2] = dz + w * tz + x * ty - y * tx;
  const qx = world[from + 3];
  const qy = world[from + 4];
  const qz = world[from + 5];
  const qw = world[from + 6];
  out[to + 3] = w * qx + x * qw + y * qz - z * qy;
  out[to + 4] = w * qy - x * qz + y * qw + z * qx;
  out[to + 5] = w * qz + x * qy - y * qx + z * qw;
  out[to + 6] = w * qw - x * qx - y * qy - z * qz;
}
