import { Quaternion, Vector } from "../math/mutable.ts";
import { angleBetween, conjugate, DEGREES, LEFT, rotate, subtract } from "../math/vector.ts";
import { ancestry, JOINT, type Pose, positionOf, rotationOf } from "./pose.ts";
import type { Rig } from "./rig.ts";

/** A neck seldom turns further than this, while bones with other axes differ by a right angle or more. */
const NECK_TURN = 60 / DEGREES;

type UpperBody = Pick<Rig, "arms" | "spine" | "restStands">;

/**
 * Gives where the head faces in a world pose, in radians from +Z; null for a rig that cannot show it. `rest` is the
 * world rest pose, which must face +Z if it stands.
 */
export function gazeOf(
  { arms, spine, restStands }: UpperBody,
  parents: readonly number[],
  rest: Pose,
): ((world: Pose) => number) | null {
  const head = spine.at(-1);
  if (head === undefined) return null;
  const chest = spine.findLast((joint) => arms.length > 0 && ancestry(parents, arms[0].upper).includes(joint));
  const model = restStands ? head : chest;
  if (model === undefined) return null;
  // A posed head may look anywhere. But it mostly has the chest's axes, and the shoulders show how those lie.
  const across = restStands ? LEFT : subtract(positionOf(rest, arms[0].upper), positionOf(rest, arms[1].upper));
  const axis = rotate(conjugate(rotationOf(rest, model)), across);
  const joint = angleBetween(rotate(rotationOf(rest, head), axis), across) < NECK_TURN ? head : model;
  const [left, quaternion] = [new Vector(), new Quaternion()];
  return (world) => {
    left.set(axis[0], axis[1], axis[2]).rotate(quaternion.read(world, joint * JOINT + 3));
    return Math.atan2(-left.z, left.x);
  };
}
