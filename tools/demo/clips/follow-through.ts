import { Matrix4, Quaternion, Vector3 } from "three";
import { bindOffset, JOINTS, jointIndex } from "../rig/skeleton.ts";
import type { Frame } from "./solve-pose.ts";

interface Spring {
  /** The swinging mass relative to the joint, in metres. */
  tip: Vector3;
  hertz: number;
  /** The largest deflection, in radians. */
  limit: number;
}

/** Parents come before their children, so that a lag travels down a chain. */
export const SPRINGS: Record<string, Spring> = {
  leftEar: { tip: new Vector3(0.06, 0.1, -0.02), hertz: 5, limit: 0.3 },
  rightEar: { tip: new Vector3(-0.06, 0.1, -0.02), hertz: 5.3, limit: 0.3 },
  tuft: { tip: new Vector3(0, 0.05, 0.04), hertz: 4.5, limit: 0.5 },
  scarf1: { tip: new Vector3(0.03, -0.06, -0.07), hertz: 3.5, limit: 0.35 },
  scarf2: { tip: new Vector3(0.02, -0.06, -0.03), hertz: 3.5, limit: 0.5 },
  tail1: { tip: new Vector3(0, -0.03, -0.17), hertz: 3.2, limit: 0.3 },
  tail2: { tip: new Vector3(0, 0.03, -0.14), hertz: 3.2, limit: 0.35 },
  tail3: { tip: new Vector3(0, 0.07, -0.09), hertz: 3.2, limit: 0.4 },
};

const DAMPING_RATIO = 0.4;
const UNIT = new Vector3(1, 1, 1);

/** Makes the ears, tuft, scarf and tail lag and overshoot, by editing frames that are `dt` seconds apart. */
export function addFollowThrough(frames: readonly Frame[], dt: number): void {
  for (const [name, { tip, hertz, limit }] of Object.entries(SPRINGS)) {
    const omega = 2 * Math.PI * hertz;
    const worlds = frames.map((frame) => worldMatrix(frame, name));
    const targets = worlds.map((world) => tip.clone().applyMatrix4(world));
    const mass = targets[0].clone();
    const velocityAt = (i: number) => new Vector3().subVectors(targets[i], targets[i - 1]).divideScalar(dt);
    const velocity = velocityAt(1);
    for (let i = 1; i < frames.length; i++) {
      // Damping against the target's velocity, not the world's, makes root motion and in-place motion look alike.
      const slip = velocityAt(i).sub(velocity);
      velocity.addScaledVector(targets[i - 1].clone().sub(mass), omega ** 2 * dt);
      velocity.addScaledVector(slip, 2 * DAMPING_RATIO * omega * dt);
      mass.addScaledVector(velocity, dt);
      const lag = mass.clone().applyMatrix4(worlds[i].invert()).sub(tip);
      const swing = tip.clone().cross(lag).divideScalar(tip.lengthSq());
      const angle = limit * Math.tanh(swing.length() / limit);
      frames[i].rotations[name].multiply(new Quaternion().setFromAxisAngle(swing.normalize(), angle));
    }
  }
}

function worldMatrix(frame: Frame, name: string): Matrix4 {
  const joint = JOINTS[jointIndex(name)];
  const local = new Matrix4().compose(joint.parent ? bindOffset(joint) : frame.hips, frame.rotations[name], UNIT);
  return joint.parent ? local.premultiply(worldMatrix(frame, joint.parent)) : local;
}
