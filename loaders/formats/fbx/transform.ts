import { Quaternion, Vector } from "../../../math/mutable.ts";
import { add, DEGREES, subtract, type Vec3, ZERO } from "../../../math/vector.ts";
import { clearRotation, rotateAbout } from "../../scene/euler.ts";
import { type FbxObject, propertiesOf } from "./records.ts";

/** The properties that a take can animate, in the order of a `Channels` array. */
export const ANIMATED = ["Lcl Translation", "Lcl Rotation", "Lcl Scaling"];

/** Translation, Euler angles in degrees, and scale: three numbers each. */
export type Channels = Float64Array;

export interface FbxTransform {
  defaults: Channels;
  /** Writes the local translation, rotation and scale to `locals[at]`, with FBX's pivots and offsets folded in. */
  write(channels: Channels, locals: Float64Array, at: number): void;
}

const ORDERS = ["012", "021", "120", "102", "201", "210"].map((order) => [...order].map(Number));
const IGNORES_PARENT_SCALE = 2;

const [pivoted, rotation, keyed, quaternion] = [new Vector(), new Quaternion(), new Quaternion(), new Float64Array(4)];

export function transformOf(model: FbxObject, parent: FbxTransform | undefined): FbxTransform {
  const properties = propertiesOf(model.record);
  const vector = (name: string, fallback: Vec3 = ZERO): Vec3 => {
    const values = properties.get(name);
    return values && values.length >= 3 ? [values[0], values[1], values[2]] : fallback;
  };
  const order = ORDERS[properties.get("RotationOrder")?.[0] ?? 0] ?? ORDERS[0];
  const before = euler(new Quaternion(), Float64Array.from(vector("PreRotation")), 0, ORDERS[0]);
  const after = euler(new Quaternion(), Float64Array.from(vector("PostRotation")), 0, ORDERS[0]).invert();
  const scalePivot = vector("ScalingPivot");
  const outer = add(vector("RotationOffset"), vector("RotationPivot"));
  const inner = subtract(add(vector("ScalingOffset"), scalePivot), vector("RotationPivot"));
  // Maya's joints do not take on their parent's scale.
  const compensates = parent && properties.get("InheritType")?.[0] === IGNORES_PARENT_SCALE;
  const inherited = compensates ? parent.defaults.slice(6) : Float64Array.of(1, 1, 1);
  return {
    defaults: Float64Array.of(...vector(ANIMATED[0]), ...vector(ANIMATED[1]), ...vector(ANIMATED[2], [1, 1, 1])),
    write(channels, locals, at) {
      rotation
        .copy(after)
        .followedBy(euler(keyed, channels, 3, order))
        .followedBy(before);
      pivoted.set(
        inner[0] - channels[6] * scalePivot[0],
        inner[1] - channels[7] * scalePivot[1],
        inner[2] - channels[8] * scalePivot[2],
      );
      pivoted.rotate(rotation);
      locals[at] = channels[0] + outer[0] + pivoted.x;
      locals[at + 1] = channels[1] + outer[1] + pivoted.y;
      locals[at + 2] = channels[2] + outer[2] + pivoted.z;
      rotation.write(locals, at + 3);
      for (let axis = 0; axis < 3; axis++) locals[at + 7 + axis] = channels[6 + axis] / (inherited[axis] || 1);
    },
  };
}

/** Turns about the fixed axes in `order`, which is about its own axes in the opposite order. */
function euler(out: Quaternion, degrees: Float64Array, at: number, order: readonly number[]): Quaternion {
  clearRotation(quaternion, 0);
  for (let i = 2; i >= 0; i--) rotateAbout(quaternion, 0, order[i], degrees[at + order[i]] / DEGREES);
  return out.read(quaternion);
}
