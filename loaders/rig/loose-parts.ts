import { ancestry, inFrameOf, type Pose, positionOf } from "../../animation/pose.ts";
import type { LegJoints } from "../../animation/rig.ts";
import { best, largest } from "../../math/numbers.ts";
import { distance } from "../../math/vector.ts";
import { namedLike } from "./bone-names.ts";
import { type Evidence, heightOf, span } from "./evidence.ts";

/** In legs: how far a part may lie from the joint that carries it, and how far it may stray from one spot on it. */
const CARRIED = { reach: 1.5, stray: 0.1 };

/** The furthest that `node` moves from its first spot on `carrier`. */
export function strayOn(carrier: number, node: number, poses: readonly Pose[]): number {
  const spots = poses.map((pose) => inFrameOf(pose, carrier, positionOf(pose, node)));
  return largest([0, ...spots.map((spot) => distance(spot, spots[0]))]);
}

/**
 * An export of deforming bones alone leaves thighs, spine and arms hanging from the armature. This returns the
 * hierarchy with each under the joint that it moves with, so that the hips carry the whole body.
 */
export function joinLooseParts(
  hips: number,
  legs: readonly LegJoints[],
  { parents, names, poses, deforms, props }: Evidence,
  pose: Pose,
  legLength: number,
): number[] {
  const joined = [...parents];
  const above = ancestry(parents, hips);
  const nodes = [...parents.keys()].filter((node) => !props.has(node));
  const under = (top: number): number[] => nodes.filter((node) => ancestry(joined, node).includes(top));
  const thighs = legs.map((leg) => leg.upper);
  for (const thigh of thighs.slice(0, 2))
    if (!above.includes(thigh) && !ancestry(parents, thigh).includes(hips)) joined[thigh] = hips;

  const isBody = (node: number): boolean =>
    deforms ? under(node).some((each) => deforms[each]) : under(node).length > 2 && !namedLike(names[node], "control");
  const loose = nodes
    .filter((node) => !above.includes(node) && (joined[node] < 0 || above.indexOf(joined[node]) > 0))
    .filter((node) => heightOf(pose, node) > heightOf(pose, legs[0].lower) && isBody(node))
    .sort((a, b) => span(pose, a, hips) - span(pose, b, hips));
  const leftOf = (node: number): number => span(pose, node, thighs[1]) - span(pose, node, thighs[0]);
  // A collar bone lies nearer to its twin than to the chest.
  const across = (a: number, b: number): boolean =>
    leftOf(a) * leftOf(b) < 0 && loose.includes(a) && Math.abs(leftOf(a) + leftOf(b)) < Math.abs(leftOf(b)) / 2;
  for (const node of loose) {
    const trunk = under(hips).filter(
      (each) => !ancestry(joined, each).some((joint) => thighs.includes(joint)) && !across(each, node),
    );
    const carrier = best(trunk, (each) => {
      const reach = span(pose, each, node) / legLength;
      const stray = reach < CARRIED.reach ? strayOn(each, node, poses) / legLength : Infinity;
      // Where nothing moves, the nearest joint below is the best guess: a collar bone is on the chest, not the neck.
      const overhead = Math.max(0, heightOf(pose, each) - heightOf(pose, node)) / legLength;
      return stray < CARRIED.stray ? -10 * stray - reach - 5 * overhead : -Infinity;
    });
    if (carrier !== undefined) joined[node] = carrier;
  }
  return joined;
}
