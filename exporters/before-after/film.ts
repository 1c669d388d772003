import { createPose, JOINT, type Pose } from "../../animation/pose.ts";
import type { Side } from "../../animation/rig.ts";
import { RATE, STEP } from "../../locomotion/motor/input.ts";
import type { Poser } from "../../locomotion/pose/poser.ts";
import { Probe } from "../../locomotion/probe/probe.ts";
import { best, norm } from "../../math/numbers.ts";

/** One foot's time on the ground. */
export interface Footstep {
  side: Side;
  /** Where its toe is at each step of the simulation, in metres. */
  path: [x: number, z: number][];
  /** The length of that, and so the probe's slide over its time. */
  slide_m: number;
  /** The body's, as it lands. */
  yaw: number;
}

/** A few seconds of a character. */
export interface Film {
  footsteps: Footstep[];
  /** The way that it goes, as a yaw. */
  heading: number;
  /** The footstep that slides most, with the pose as it begins, halfway, and as it ends. */
  worst: { footstep: Footstep; poses: Pose[] } | null;
}

/** Steps a character for `skip` seconds, and then films it for `seconds`. Feet are planted as the probe has them. */
export function film(poser: Poser, step: () => void, skip: number, seconds: number): Film {
  const { rig } = poser.character;
  const { root } = poser.request;
  const [probe, joints] = [new Probe(poser), [...rig.skeleton.parents.keys()]];
  const takes: { footstep: Footstep; poses: Pose[] }[] = [];
  const down: ((typeof takes)[0] | undefined)[] = [];
  const velocity = [0, 0];
  for (let i = -Math.round(skip * RATE); i < Math.round(seconds * RATE); i++) {
    step();
    probe.observe();
    if (i < 0) continue;
    const pose = createPose(rig.skeleton);
    poser.pose(pose, joints);
    velocity[0] += root.vx;
    velocity[1] += root.vz;
    for (const [leg, { toe, side }] of rig.legs.entries()) {
      if (probe.slides[leg] < 0) {
        down[leg] = undefined;
        continue;
      }
      const [x, z] = [probe.world[toe * JOINT], probe.world[toe * JOINT + 2]];
      let take = down[leg];
      if (take) take.footstep.slide_m += probe.slides[leg] * STEP;
      else {
        take = down[leg] = { footstep: { side, path: [], slide_m: 0, yaw: root.yaw }, poses: [] };
        takes.push(take);
      }
      take.footstep.path.push([x, z]);
      take.poses.push(pose);
    }
  }
  // Of two that hardly slide, the longer is a step and the shorter a scuff.
  const worst = best(takes, ({ footstep, poses }) => footstep.slide_m + 1e-4 * rig.legLength * poses.length);
  return {
    footsteps: takes.map(({ footstep }) => footstep),
    heading: norm(velocity[0], velocity[1]) > 1e-6 ? Math.atan2(velocity[0], velocity[1]) : root.yaw,
    worst: worst
      ? { ...worst, poses: [0, 0.5, 1].map((at) => worst.poses[Math.round(at * (worst.poses.length - 1))]) }
      : null,
  };
}
