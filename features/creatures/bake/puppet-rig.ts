import { ancestry, JOINT, setJoint, toLocal } from "../../../animation/pose.ts";
import { type Leg, pairName, type Rig, type Side } from "../../../animation/rig.ts";
import { distinct } from "../../../core/distinct.ts";
import { largest, mean, smallest } from "../../../math/numbers.ts";
import { add, centroid, IDENTITY, length, mix, type Quat, subtract, type Vec3, ZERO } from "../../../math/vector.ts";
import { isPartRole, type PartRole, type Puppet } from "../animator/puppet.ts";
import type { BoxModel } from "../boxes/box-model.ts";
import { type RestingPart, restShape } from "./rest-shape.ts";

interface Joint {
  name: string;
  parent: number;
  role: PartRole;
  /** At rest, in metres and the baked axes. */
  pivot: Vec3;
  rotation: Quat;
}

interface Limb {
  joint: number;
  side: Side;
  /** Where it ends. */
  tip: Vec3;
}

const SIDES = ["left", "right"] as const;

/**
 * A box model's rig, from its roles. Joint 0 is added as the hips, and part `i` is joint `i + 1`. A rigid leg is given a
 * knee and a tip. A rig needs a pair of legs, so a creature that walks on none gets two placeholders without boxes.
 */
export function puppetRig(model: BoxModel): { rig: Rig; puppet: Puppet } {
  const shape = restShape(model);
  const corners = shape.filter((_, i) => model.parts[i].parent < 0).flatMap((part) => part.corners);
  const [bottom, top] = [smallest, largest].map((end) => end(corners.map(([, y]) => y)));
  const joints: Joint[] = [
    { name: "(root)", parent: -1, role: "static", pivot: ZERO, rotation: IDENTITY },
    ...model.parts.map(({ name, parent, role }, i) => ({
      name,
      parent: parent + 1,
      role: isPartRole(role) ? role : "static",
      pivot: shape[i].pivot,
      rotation: shape[i].rotation,
    })),
  ];
  const found = legPairs(joints, shape, model.texel);
  const clear = found.flat().every(({ joint, tip }) => tip[1] > 0.5 * (joints[joint].pivot[1] - tip[1]));
  const hovers = joints.some(({ role }) => role.startsWith("wing")) && clear;
  const walking = hovers ? [] : found;
  const height = Math.max(top, top - bottom, model.texel);
  // A bat is wider than it is tall, and flies at a speed to match.
  const size = Math.max(height - Math.max(0, bottom), 0.5 * largest(corners.map(([x]) => Math.abs(x))), model.texel);
  const pairs = walking.length > 0 ? walking : [fallbacks(joints, size / 2)];
  joints[0].pivot = centroid(pairs[0].map(({ joint }) => joints[joint].pivot));
  const legs = pairs.flatMap((pair, i) => pair.map((limb) => withKnee(joints, limb, pairName(i, pairs.length))));
  const soles = pairs.flat().map(({ joint, tip }) => ({ joint, sole: subtract(tip, joints[joint].pivot) }));
  const drop = mean(soles.map(({ sole }) => -sole[1]));

  const parents = joints.map(({ parent }) => parent);
  const rest = new Float32Array(joints.length * JOINT);
  for (const [i, { pivot, rotation }] of joints.entries()) setJoint(rest, i, pivot, rotation);
  toLocal(rest, rest, parents);
  const roles = joints.map(({ role }) => role);
  return {
    rig: {
      skeleton: { names: distinct(joints.map(({ name }) => name)), parents, rest },
      hips: 0,
      legs,
      arms: [],
      spine: ancestry(parents, roles.indexOf("head")).reverse().slice(1),
      height,
      legLength: mean(soles.map(({ sole }) => length(sole))),
      restStands: true,
      ...(walking.length === 0 && { footless: true }),
    },
    puppet: { roles, legs: walking.length > 0 ? soles : [], drop, hovers },
  };
}

/** Left and right legs in pairs, from back to front. One that does not reach below its pivot carries nothing. */
function legPairs(joints: readonly Joint[], shape: readonly RestingPart[], texel: number): Limb[][] {
  const parents = joints.map(({ parent }) => parent);
  const isLeg = (joint: number): boolean => joints[joint].role.startsWith("leg_");
  const limbs = shape.flatMap(({ corners, pivot }, part): Limb[] => {
    const joint = part + 1;
    const low = smallest(corners.map(([, y]) => y));
    if (ancestry(parents, joint).findLast(isLeg) !== joint || !(pivot[1] - low > 0.25 * texel)) return [];
    const sole = corners.filter(([, y]) => y < low + 0.05 * texel);
    const [x, z] = [0, 2].map((axis) => mean([smallest, largest].map((end) => end(sole.map((at) => at[axis])))));
    return [{ joint, side: joints[joint].role.endsWith("l") ? "left" : "right", tip: [x, low, z] }];
  });
  const [left, right] = SIDES.map((side) =>
    limbs.filter((limb) => limb.side === side).sort((a, b) => a.tip[2] - b.tip[2]),
  );
  return left.slice(0, right.length).map((limb, i) => [limb, right[i]]);
}

function fallbacks(joints: Joint[], long: number): Limb[] {
  return SIDES.map((side, i) => {
    const tip: Vec3 = [(0.5 - i) * long, 0, 0];
    const pivot = add(tip, [0, long, 0]);
    const joint = joints.push({ name: `(no ${side} leg)`, parent: 0, role: "static", pivot, rotation: IDENTITY }) - 1;
    return { joint, side, tip };
  });
}

function withKnee(joints: Joint[], { joint: upper, side, tip }: Limb, place: string): Leg {
  const { name, pivot } = joints[upper];
  const added = (label: string, parent: number, at: Vec3): number =>
    joints.push({ name: `${name} (${label})`, parent, role: "static", pivot: at, rotation: IDENTITY }) - 1;
  const lower = added("middle", upper, mix(pivot, tip, 0.5));
  const foot = added("tip", lower, tip);
  const sole = { heelPoint: ZERO, toePoint: ZERO, flatFoot: IDENTITY, flatToe: IDENTITY, ankleHeight: 0 };
  return { name: place + side, side, upper, lower, foot, toe: foot, ...sole };
}
