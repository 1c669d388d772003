import {
  ancestry,
  createPose,
  type Pose,
  positionOf,
  rotationOf,
  setJoint,
  toLocal,
  worldOf,
} from "../../../animation/pose.ts";
import type { Rig } from "../../../animation/rig.ts";
import type { Tuning } from "../../../locomotion/parameters/parameters.ts";
import { clamp, wrap } from "../../../math/numbers.ts";
import {
  add,
  axisAngle,
  DEGREES,
  FORWARD,
  IDENTITY,
  multiply,
  type Quat,
  rotate,
  scale,
  subtract,
  UP,
  type Vec3,
  ZERO,
} from "../../../math/vector.ts";
import type { PartRole, Puppet } from "./puppet.ts";

/** All that the role animator goes by at one instant. */
export interface Moment {
  /** The gait clock, in cycles. At 0 the left leg passes the right, going forward. */
  phase: number;
  /** Seconds that a cycle takes. */
  period: number;
  /** Radians that the legs swing either way; 0 is standing. */
  swing: number;
  /** From −1 to 1: how far the body has risen. */
  bob: number;
  /** The wings' clock in beats, and the fraction of a full beat that they make. */
  beat: number;
  flapping: number;
  /** rad/s, positive to its left. */
  turning: number;
  /** Where it looks, in radians to its left and upwards. */
  look: readonly [yaw: number, pitch: number];
  /** From 0 to 1: how far an attack is wound up. From 0 to −1: how far it has struck. */
  attack: number;
}

const TURN = 2 * Math.PI;
/** In the baked axes, where the character faces +Z: these carry a hanging limb forward, and its top to the left. */
const FORWARDS: Vec3 = [-1, 0, 0];
const LEFTWARDS: Vec3 = [0, 0, -1];
/** Radians: a jaw's full gape, and how far a tailed body yaws for each radian of swing. */
const GAPE = 35 / DEGREES;
const WADDLE = 0.2;
/** How many times the body's yaw a tail's own swing is. A bare lag would hardly show. */
const WHIP = 2.5;

/** Where in the cycle each limb swings forward through the vertical. */
const PHASES: Partial<Record<PartRole, number>> = {
  leg_l: 0,
  leg_bl: 0,
  leg_fr: 0,
  arm_r: 0,
  leg_r: 0.5,
  leg_br: 0.5,
  leg_fl: 0.5,
  arm_l: 0.5,
};

/** Gives the local pose at any moment. Each part turns about its pivot in the creature's axes, however it rests. */
export function roleAnimator(puppet: Puppet, { skeleton }: Rig, tuning: Tuning): (moment: Moment) => Pose {
  const { parents } = skeleton;
  const { roles } = puppet;
  const rest = worldOf(skeleton.rest, parents);
  const above = roles.map((_, joint) =>
    ancestry(parents, joint)
      .slice(1)
      .map((each) => roles[each]),
  );
  const links = Math.max(
    ...above.map((chain, joint) => [roles[joint], ...chain].filter((role) => role === "tail").length),
  );
  const soles = new Map(puppet.legs.map(({ joint, sole }) => [joint, sole]));

  const angleOf = (role: PartRole, { phase, swing }: Moment): number => {
    const at = phase + (PHASES[role] ?? 0);
    if (tuning["creature.wave"] === "sine" || role.startsWith("arm")) return swing * Math.sin(TURN * at);
    return Math.asin(Math.sin(swing) * (1 - Math.abs(4 * wrap(at + 0.25, 1) - 2)));
  };
  /** The body's yaw some seconds ago, from the way that the creature faces now. */
  const yawOf = ({ phase, period, swing, turning }: Moment, ago: number, whip = 1): number =>
    (links > 0 ? whip * WADDLE * swing * Math.sin(TURN * (phase - ago / period)) : 0) - turning * ago;

  const turnOf = (joint: number, moment: Moment): Quat => {
    const { attack, turning, look } = moment;
    const role = roles[joint];
    // A shin or a hat that repeats its parent's role goes along with it. Wings and tails bend at every link.
    const link = above[joint].filter((each) => each === role).length;
    if (role === "tail") {
      const lag = tuning["creature.tailLag"] / links;
      return axisAngle(UP, yawOf(moment, (link + 1) * lag, WHIP) - yawOf(moment, link * lag, WHIP));
    }
    if (role.startsWith("wing")) {
      // About its own Z, so that the links of a wing that rests pitched or swept stay joined.
      const axis = rotate(rotationOf(rest, joint), FORWARD);
      const hinge = scale(axis, axis[2] > 0 ? -1 : 1);
      const raised = (moment.flapping * tuning["creature.flapAngle"]) / DEGREES / (link + 1);
      return axisAngle(hinge, (role === "wing_l" ? -raised : raised) * Math.sin(TURN * (moment.beat - 0.15 * link)));
    }
    if (link > 0 || role === "static") return IDENTITY;
    if (role === "body") {
      const lean = axisAngle(LEFTWARDS, (turning * tuning["creature.lean"]) / DEGREES);
      return multiply(axisAngle(UP, yawOf(moment, 0)), multiply(lean, axisAngle(FORWARDS, 0.08 * attack)));
    }
    if (role === "head") {
      const carried = above[joint].includes("body") ? yawOf(moment, 0) : 0;
      return multiply(axisAngle(UP, look[0] - carried), axisAngle(FORWARDS, look[1] + 0.25 * attack));
    }
    if (role === "jaw") return axisAngle(FORWARDS, -GAPE * clamp(attack, 0, 1));
    const raised = role.startsWith("arm") ? Math.max(1.2 * attack, 0.3 * attack) : 0;
    return axisAngle(FORWARDS, angleOf(role, moment) + raised);
  };

  return (moment) => {
    const world = createPose(skeleton);
    // Rigid legs reach less far down when they are apart, so the body comes down to keep them on the floor.
    const walks = puppet.legs.length > 0 && !puppet.hovers;
    const sunk: Vec3 = [0, walks ? puppet.drop * (Math.cos(angleOf("leg_l", moment)) - 1) : 0, 0];
    const turns: Quat[] = [];
    roles.forEach((role, joint) => {
      const [parent, sole] = [parents[joint], walks && soles.get(joint)];
      const own = turnOf(joint, moment);
      let place = add(positionOf(rest, joint), sunk);
      turns[joint] = own;
      if (sole) {
        // A leg stands on the floor, whatever the body that it hangs from does.
        const forward = moment.swing > 0 ? Math.max(0, Math.cos(TURN * (moment.phase + (PHASES[role] ?? 0)))) : 0;
        const lift = forward * tuning["creature.lift"] * puppet.drop;
        place = add(positionOf(rest, joint), [0, sole[1] - rotate(own, sole)[1] + lift, 0]);
      } else if (parent >= 0) {
        const bobs = [role, ...above[joint]].findLastIndex((each) => each === "body" || each === "head") === 0;
        const offset = rotate(turns[parent], subtract(positionOf(rest, joint), positionOf(rest, parent)));
        place = add(add(positionOf(world, parent), offset), bobs ? [0, moment.bob * tuning["creature.bob"], 0] : ZERO);
        turns[joint] = multiply(turns[parent], own);
      }
      setJoint(world, joint, place, multiply(turns[joint], rotationOf(rest, joint)));
    });
    toLocal(world, world, parents);
    return world;
  };
}
