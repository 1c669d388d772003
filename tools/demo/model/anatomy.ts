import { MathUtils, Matrix4, Vector3 } from "three";
import { SOLE } from "../rig/answers.ts";
import { curve } from "../rig/curve.ts";
import { ARM_SPREAD, alongArm, bindPosition, FOREARM, UPPER_ARM } from "../rig/skeleton.ts";
import { blend, egg, type Field, rod } from "./field.ts";
import { chain, onRight, type Weights } from "./part.ts";

// The body below the head is one field, so that the skin and every garment are cut from the same shape.

export const WRIST = UPPER_ARM + FOREARM;
export const KNEE = bindPosition("leftLowerLeg");
/** From an arm that hangs from the origin to the A-pose's left arm. */
export const ARM_PLACE = new Matrix4().makeRotationZ(ARM_SPREAD).setPosition(alongArm(0));
const ARM_SPACE = ARM_PLACE.clone().invert();
const COLLAR = new Vector3(0, 0.578, 0.008);

const onLeft = ({ x, y, z }: Vector3) => new Vector3(Math.abs(x), y, z);
const inArm = (point: Vector3) => onLeft(point).applyMatrix4(ARM_SPACE);
const down = (y: number) => new Vector3(0, -y, 0);

const belly = egg([0.087, 0.082, 0.07], [0, 0.418, 0.003]);
const ribs = egg([0.069, 0.066, 0.055], [0, 0.494, 0]);
const neck = rod(new Vector3(0, 0.54, 0), new Vector3(0, 0.59, 0), () => 0.028);
const limb = rod(down(0.002), down(WRIST), curve([0, 0.0215], [0.5, 0.0205], [0.7, 0.0205], [1, 0.016]));
const mitten = egg([0.02, 0.029, 0.025], [0, -WRIST - 0.027, 0]);
const legGirth = curve([0, 0.037], [0.2, 0.0365], [0.5, 0.03], [0.66, 0.03], [1, 0.022]);
const leg = rod(new Vector3(KNEE.x, 0.375, 0), new Vector3(KNEE.x, 0.04, 0), legGirth);
const foot = egg([0.03, 0.023, 0.057], [KNEE.x, 0.024, 0.026]);

const trunk: Field = (point) => blend(blend(belly(point), ribs(point), 0.02), neck(point), 0.015);
const arm: Field = (point) => {
  const local = inArm(point);
  return blend(limb(local), mitten(local), 0.006);
};

/** The skin. */
export const bodyField: Field = (point) => {
  const left = onLeft(point);
  return blend(blend(trunk(point), arm(point), 0.016), blend(leg(left), foot(left), 0.012), 0.02);
};

/** Metres down the arm from the shoulder. On the trunk it stays near or under 0. */
export const downArm: Field = (point) => Math.min(-inArm(point).y, 3 * (trunk(point) - arm(point)) + 0.01);

/** Metres from the top of the throat, for necklines. */
export const fromCollar: Field = (point) => point.distanceTo(COLLAR);

/** Where a top lies, from its hem's height, its sleeves' length and its neckline's radius. */
export function topRegion(hem: number, sleeve: number, neckline: number): Field {
  return (point) =>
    Math.max(hem - point.y, downArm(point) - sleeve, neckline - fromCollar(point), point.y - COLLAR.y + 0.005);
}

/** Where a band between two heights lies, leaving out the arms. */
export function bandRegion(low: number, high: number): Field {
  return (point) => Math.max(low - point.y, point.y - high, 0.2 * (trunk(point) - arm(point)));
}

export function legSkin({ y }: Vector3): Weights {
  return chain(y, "leftUpperLeg", ["leftLowerLeg", KNEE.y + 0.04, KNEE.y - 0.04], ["leftFoot", 0.105, 0.05]);
}

/** The bend is finished by the ball, so that everything ahead of it lies flat on the floor with the toes. */
export function footSkin(point: Vector3): Weights {
  return point.y > 0.06
    ? legSkin(point)
    : chain(point.z, "leftFoot", ["leftToes", SOLE.ballZ - 0.03, SOLE.ballZ + 0.004]);
}

export function bodySkin(point: Vector3): Weights {
  const { x, y } = point;
  const along = -inArm(point).y;
  const spine = chain(y, "hips", ["spine", 0.4, 0.47], ["chest", 0.46, 0.53], ["neck", 0.555, 0.585]);
  const arms = chain(
    along,
    "leftUpperArm",
    ["leftLowerArm", UPPER_ARM - 0.032, UPPER_ARM + 0.032],
    ["leftHand", WRIST - 0.015, WRIST + 0.015],
  );
  const armRatio =
    MathUtils.smoothstep(trunk(point) - arm(point), -0.022, 0.022) * MathUtils.smoothstep(along, -0.035, 0.02);
  // Between the legs the hips keep their hold, so that a stride does not tear the crotch.
  const apart = Math.max(MathUtils.smoothstep(Math.abs(x), 0, 0.04), 1 - MathUtils.smoothstep(y, 0.29, 0.335));
  const legRatio = apart * (1 - MathUtils.smoothstep(y, 0.325, 0.42));
  const weights = mix(mix(spine, footSkin(point), legRatio), arms, y > 0.33 ? armRatio : 0);
  return x < 0 ? onRight(weights) : weights;
}

/** The two sets name different joints. */
function mix(from: Weights, to: Weights, fraction: number): Weights {
  const scaled = (weights: Weights, by: number) => Object.entries(weights).map(([name, weight]) => [name, weight * by]);
  return Object.fromEntries([...scaled(from, 1 - fraction), ...scaled(to, fraction)]);
}
