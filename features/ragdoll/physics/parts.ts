import { ancestry, positionOf, worldOf } from "../../../animation/pose.ts";
import type { Rig, Side } from "../../../animation/rig.ts";
import { add, distance, FORWARD, scale, UP, type Vec3 } from "../../../math/vector.ts";
import { type Capsule, capsuleAlong, capsuleAround } from "./capsule.ts";
import type { Patch } from "./surface.ts";
import type { Target } from "./throws.ts";

/**
 * `mass` is in kilograms whatever the character's size, as the ball's is, so that a hit looks alike on a fox and a giant.
 * `sluggish` is its least inertia, in kilograms at the character's size from the axis. With its true inertia, a struck
 * foot or a small head would reach its limit under any ball.
 * `girth` is the radius without a mesh, in leg lengths. `cone` and `twist` are the usual range either way, in degrees.
 */
export const KINDS = {
  trunk: { mass: 30, sluggish: 0.2, girth: 0.16, cone: 0, twist: 0 },
  head: { mass: 4, sluggish: 1, girth: 0.12, cone: 50, twist: 60 },
  "upper-arm": { mass: 3, sluggish: 0.2, girth: 0.055, cone: 95, twist: 60 },
  forearm: { mass: 2.5, sluggish: 0.3, girth: 0.045, cone: 75, twist: 45 },
  thigh: { mass: 4, sluggish: 0.2, girth: 0.085, cone: 70, twist: 35 },
  shin: { mass: 2.5, sluggish: 0.2, girth: 0.06, cone: 75, twist: 20 },
  foot: { mass: 1.2, sluggish: 0.35, girth: 0.05, cone: 45, twist: 25 },
  appendage: { mass: 3, sluggish: 0.2, girth: 0.06, cone: 80, twist: 40 },
};

/** One body of the collision skeleton. It has its joint's frame, and its capsule lies at a fixed offset in that. */
export interface Part extends Target, Capsule {
  kind: keyof typeof KINDS;
  joint: number;
  /** The part that it hangs on, which comes earlier; −1 for the trunk, which is first. */
  parent: number;
}

/** A part before it is sized. Its bone runs to `end`, where the skeleton says. */
interface Bone extends Pick<Part, "name" | "side" | "kind" | "joint"> {
  end?: Vec3;
}

/**
 * The collision skeleton. With a `surface`, each part is fitted to the mesh that follows it, and a bone that carries none
 * gets no part, so a rigid leg is one body. `roles` are a box model's, by joint.
 */
export function findParts(rig: Rig, surface: readonly Patch[] = [], roles: readonly string[] = []): Part[] {
  const { parents, rest } = rig.skeleton;
  const world = worldOf(rest, parents);
  const [trunk, ...candidates] = bonesOf(rig, world, roles);
  const limbs = candidates
    .filter(({ joint }, i) => parents[joint] >= 0 && candidates.findIndex((each) => each.joint === joint) === i)
    .filter(({ joint }) => ![trunk.joint, rig.hips].some((core) => ancestry(parents, core).includes(joint)))
    .sort((a, b) => a.joint - b.joint);
  const carrier = (among: readonly Bone[], joint: number): Bone =>
    ancestry(parents, joint).flatMap((each) => among.find((bone) => bone.joint === each) ?? [])[0] ?? trunk;

  const owners = parents.map((_, joint) => carrier(limbs, joint));
  // What is rigid and in a hand is held, and a sword is no part of the forearm.
  const inHand = parents.map((_, joint) => rig.arms.some(({ hand }) => ancestry(parents, joint).includes(hand)));
  const flesh = surface.filter(({ joint, skinned }) => skinned || !inHand[joint]);
  // A tail or a cape with bones of its own would swell the trunk until it hid the limbs.
  const core = new Set([trunk, ...limbs].flatMap(({ joint }) => ancestry(parents, joint)));
  const patchesOf = (bone: Bone): Patch[] => {
    const all = flesh.filter(({ joint }) => owners[joint] === bone);
    const own = bone === trunk ? preferring(all, ({ joint }) => core.has(joint)) : all;
    // On a skinned body, what is rigid is worn, such as wings or a cape.
    return preferring(own, ({ skinned }) => skinned);
  };
  const solid = limbs.filter((bone) =>
    flesh.length > 0 ? patchesOf(bone).length > 0 : bone.end && distance(bone.end, positionOf(world, bone.joint)) > 0,
  );
  const size = rig.legs.length > 2 ? rig.legLength : Math.max(rig.legLength, 0.47 * rig.height);
  const bones = [trunk, ...solid];
  return bones.map((bone) => {
    const { end, ...part } = bone;
    const patches = patchesOf(bone);
    const lengthwise = bone === trunk ? (rig.legs.length > 2 ? FORWARD : UP) : undefined;
    const capsule =
      patches.length > 0
        ? capsuleAround(world, bone.joint, patches, bone.kind === "head" ? undefined : end, lengthwise, 0.015 * size)
        : capsuleAlong(world, bone.joint, bone === trunk ? rig.hips : bone.joint, end, KINDS[bone.kind].girth * size);
    return { ...part, ...capsule, parent: bone === trunk ? -1 : bones.indexOf(carrier(solid, parents[bone.joint])) };
  });
}

function preferring(patches: Patch[], test: (patch: Patch) => boolean): Patch[] {
  const passed = patches.filter(test);
  return passed.length > 0 ? passed : patches;
}

function bonesOf(rig: Rig, world: Float64Array, roles: readonly string[]): Bone[] {
  const { hips, spine, arms, legs, legLength, skeleton } = rig;
  const at = (joint: number): Vec3 => positionOf(world, joint);
  const bone = (kind: Bone["kind"], joint: number, end: Vec3): Bone => ({ name: kind, side: null, kind, joint, end });
  const limb = (name: string, side: Side, ...bones: Bone[]): Bone[] =>
    bones.map((each) => ({ ...each, name: `${name}-${each.kind}`, side }));
  const head = spine
    .slice(-1)
    .filter((joint) => !arms.some(({ upper }) => ancestry(skeleton.parents, upper).includes(joint)));
  const ahead = legs.length > 2 ? FORWARD : UP;
  const appendages = roles.flatMap((role, joint): Bone[] => {
    const [, name, side] = role.match(/^(arm|wing|tail)(?:_([lr]))?/) ?? [];
    if (!name || roles.indexOf(role) < joint) return [];
    const own = side ? (side === "l" ? "left" : "right") : null;
    return [{ name: own ? `${own}-${name}` : name, side: own, kind: "appendage", joint }];
  });
  const trunk = spine.length > 2 ? spine[Math.floor((spine.length - 2) / 2)] : hips;
  return [
    bone("trunk", trunk, at(spine.at(-2) ?? spine.at(-1) ?? hips)),
    ...head.map((joint) => bone("head", joint, add(at(joint), scale(ahead, 0.22 * legLength)))),
    ...arms.flatMap(({ side, upper, lower, hand }) =>
      limb(side, side, bone("upper-arm", upper, at(lower)), bone("forearm", lower, at(hand))),
    ),
    ...(rig.footless ? [] : legs).flatMap(({ name, side, upper, lower, foot, toe }) =>
      limb(name, side, bone("thigh", upper, at(lower)), bone("shin", lower, at(foot)), bone("foot", foot, at(toe))),
    ),
    ...appendages.filter(({ name }, i) => appendages.findIndex((each) => each.name === name) === i),
  ];
}
