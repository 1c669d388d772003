import { Vector } from "../math/mutable.ts";
import { best, range } from "../math/numbers.ts";
import { conjugate, cross, LEFT, length, normalize, rotate, scale, subtract, type Vec3 } from "../math/vector.ts";
import { type Pose, positionOf, rotationOf } from "./pose.ts";
import type { Leg } from "./rig.ts";

/** A foot's own left, in a world pose. */
export const leftOf = (world: Pose, { foot, flatFoot }: Leg): Vec3 =>
  rotate(rotationOf(world, foot), rotate(conjugate(flatFoot), LEFT));

/** The knee's axis in the upper leg's frame, from the one of `count` world poses that bends it most. */
export function hingeOf(leg: Leg, count: number, worldAt: (index: number) => Pose): Vector {
  const axes = range(count).map((index) => {
    const world = worldAt(index);
    const [hip, knee, ankle] = [leg.upper, leg.lower, leg.foot].map((joint) => positionOf(world, joint));
    const bent = cross(normalize(subtract(knee, hip)), normalize(subtract(ankle, knee)));
    // A rigid leg never bends, and is given a knee that would bend forward.
    const axis = length(bent) > 0.05 ? bent : scale(leftOf(world, leg), 0.01);
    return rotate(conjugate(rotationOf(world, leg.upper)), axis);
  });
  return new Vector().read(normalize(best(axes, length) ?? LEFT));
}
