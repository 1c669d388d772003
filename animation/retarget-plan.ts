import { largest } from "../math/numbers.ts";
import {
  align,
  angleBetween,
  conjugate,
  IDENTITY,
  length,
  multiply,
  type Quat,
  rotate,
  rotationAngle,
  scale,
  subtract,
  swing,
  type Vec3,
} from "../math/vector.ts";
import { ancestry, inFrameOf, type Pose, positionOf, rotationOf, worldOf } from "./pose.ts";
import type { Rig } from "./rig.ts";

/** Bones of one skeleton differ by less than this, in radians and as a fraction of their length. */
const SAME = { turn: 0.03, stretch: 0.03 };
/** Radians by which bones and soles may differ between rigs that follow one convention for their axes. */
const ALIKE = { turn: 0.2, sole: 0.6, posedSole: 1.2 };

/** How one rig's motion carries over to another. */
export interface Retargeting {
  from: Rig;
  to: Rig;
  /** Per joint of `to`, the joint of `from` that drives it, or −1. */
  sources: number[];
  /** Per joint of `to`: its world rotation is its source's times this. */
  offsets: Quat[];
  /** Travel and the hips' movement are multiplied by this: the ratio of the legs' lengths. */
  scale: number;
  /** Whether the two are one skeleton, apart from size, so that positions carry over as well as rotations. */
  exact: boolean;
}

const boneOf = (world: Pose, a: number, b: number): Vec3 => inFrameOf(world, a, positionOf(world, b));

/** `namesakes` gives, per joint of `to`, the joint of the same name in `from`, or −1. */
export function planRetargeting(from: Rig, to: Rig, namesakes: readonly number[]): Retargeting {
  const related = to.legs.every((leg, i) => namesakes[leg.lower] === from.legs[i].lower);
  const sources = related ? [...namesakes] : matchParts(from, to);
  const [source, target] = [from, to].map(({ skeleton }) => worldOf(skeleton.rest, skeleton.parents));
  const ratio = to.legLength / from.legLength;
  // Each bone, in its parent's own frame, on both rigs. Posing does not change these.
  const bones = to.skeleton.parents.flatMap((parent, joint) => {
    if (parent < 0 || sources[joint] < 0 || sources[parent] < 0) return [];
    const [own, other] = [boneOf(target, parent, joint), scale(boneOf(source, sources[parent], sources[joint]), ratio)];
    return length(own) > 0.15 * to.legLength
      ? [{ turn: angleBetween(own, other), stretch: length(other) / length(own) }]
      : [];
  });
  // Bones along one line may still be rolled about it, which only the soles show.
  const soleRotation = largest(to.legs.map((leg, i) => rotationAngle(leg.flatFoot, from.legs[i].flatFoot)));
  const bothStand = from.restStands && to.restStands;
  const identical = bones.every(({ turn, stretch }) => turn < SAME.turn && Math.abs(stretch - 1) < SAME.stretch);
  // A posed file's soles are a guess, and in a fall or a death a poor one.
  const solesAgree = bothStand ? soleRotation < ALIKE.sole : identical || soleRotation < ALIKE.posedSole;
  // Rigs whose bones all point one way at rest, as BVH's and VRM's do, differ most in the arms.
  const sameAxes = related && solesAgree && bones.every(({ turn }) => turn < ALIKE.turn);
  const exact = sameAxes && identical;
  const offsets = sameAxes ? sources.map(() => IDENTITY) : restOffsets(from, to, sources, source, target);
  // Feet are matched by how they stand, since ankles sit at very different heights above a toe.
  if (!sameAxes || (!exact && soleRotation < ALIKE.sole))
    to.legs.forEach((leg, i) => {
      const own = from.legs[i];
      offsets[leg.toe] = multiply(conjugate(sources[leg.toe] === own.toe ? own.flatToe : own.flatFoot), leg.flatToe);
      offsets[leg.foot] = multiply(conjugate(own.flatFoot), leg.flatFoot);
    });
  return { from, to, sources, offsets, scale: exact && Math.abs(ratio - 1) < 0.01 ? 1 : ratio, exact };
}

/** Matches two differently named rigs by what their joints are. Fingers and the like stay at rest. */
function matchParts(from: Rig, to: Rig): number[] {
  const sources = to.skeleton.parents.map(() => -1);
  to.spine.forEach((joint, i) => {
    sources[joint] = from.spine[Math.round(((i + 1) / to.spine.length) * from.spine.length) - 1] ?? -1;
  });
  sources[to.hips] = from.hips;
  to.legs.forEach((leg, i) => {
    for (const part of ["upper", "lower", "toe", "foot"] as const) sources[leg[part]] = from.legs[i][part];
  });
  to.arms.forEach((arm, i) => {
    for (const part of ["upper", "lower", "hand"] as const) sources[arm[part]] = from.arms[i]?.[part] ?? -1;
  });
  return sources;
}

/** Poses the target like the source's rest pose, bone by bone, and takes the difference that remains at each joint. */
function restOffsets(from: Rig, to: Rig, sources: readonly number[], source: Pose, target: Pose): Quat[] {
  const { parents } = to.skeleton;
  const way = (world: Pose, a: number, b: number): Vec3 => subtract(positionOf(world, b), positionOf(world, a));
  const aims = new Map<number, number>();
  for (const { upper, lower, foot } of to.legs) aims.set(upper, lower).set(lower, foot);
  for (const { upper, lower, hand } of to.arms) aims.set(upper, lower).set(lower, hand);
  // Two standing trunks differ in build, not in pose, and forcing one along the other would bend its back.
  const bothStand = from.restStands && to.restStands;
  if (!bothStand) to.spine.slice(1).forEach((joint, i) => void aims.set(to.spine[i], joint));
  const corrections: Quat[] = [];
  parents.forEach((parent, joint) => {
    const inherited = corrections[parent] ?? IDENTITY;
    const aim = aims.get(joint) ?? -1;
    if (joint === to.hips && !bothStand) {
      const frame = (world: Pose, { legs, spine, hips }: Rig): [Vec3, Vec3] => [
        way(world, legs[1].upper, legs[0].upper),
        way(world, hips, spine.at(-1) ?? hips),
      ];
      corrections.push(align(...frame(target, to), ...frame(source, from)));
    } else if (sources[joint] >= 0 && sources[aim] >= 0 && ancestry(parents, aim).includes(joint)) {
      const turn = swing(rotate(inherited, way(target, joint, aim)), way(source, sources[joint], sources[aim]));
      corrections.push(multiply(turn, inherited));
    } else corrections.push(inherited);
  });
  return sources.map((each, joint) =>
    each < 0
      ? IDENTITY
      : multiply(conjugate(rotationOf(source, each)), multiply(corrections[joint], rotationOf(target, joint))),
  );
}
