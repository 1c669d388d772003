import type { Thresholds } from "../../analysis/measure/contacts.ts";
import { measureClip } from "../../analysis/measure/measure-clip.ts";
import { addClip, type Clip, sampleClip } from "../../animation/clip.ts";
import { clearanceIn, crouch, makeClip, pitch, raise } from "../../animation/made-clip.ts";
import { createPose, frameOf, type Pose, placePose, positionOf, rootsOf, worldOf } from "../../animation/pose.ts";
import type { Rig } from "../../animation/rig.ts";
import { arc, best, lerp, ramp, range, smooth } from "../../math/numbers.ts";
import type { Span } from "../../math/spans.ts";
import type { Flight } from "./jumps.ts";

const AIR_SECONDS = 0.55;

/** The rise of a jump that no clip gives one for: about what the demo's and Mixamo's clips have. */
const riseOf = ({ legLength, height }: Rig): number => 0.25 * legLength + 0.1 * height;

/**
 * One jump from a start, a fall and a landing, any of which may be missing. Such parts are keyed on the spot for a
 * game's physics to move, and chaining their own heights would pop, so in the air the hips follow a parabola instead.
 */
export function joinedJump(clips: Partial<Record<string, Clip>>, idle: Clip, rig: Rig, thresholds: Thresholds): Flight {
  const { "jump-start": start, fall, land } = clips;
  const joints = [...rig.skeleton.parents.keys()];
  const airOf = (clip: Clip): Span[] => measureClip(clip, rig, thresholds).air;
  const from = start ? liftOffOf(start, rig, airOf(start)) : 0.1;
  const to = from + AIR_SECONDS;
  const touchDown = land ? (airOf(land).find((span) => span.from === 0 && span.to < land.duration)?.to ?? 0) : 0;

  const blended = (pose: Pose, time: number): void => {
    const falling = fall ? smooth(start ? ramp(time, from + 0.15, from + 0.4) : ramp(time, 0, from + 0.1)) : 0;
    const landing = smooth(ramp(time, to - 0.15, to));
    addClip(pose, start ?? idle, time, (1 - falling) * (1 - landing), joints, true, false);
    if (fall) addClip(pose, fall, Math.max(0, time - from), falling * (1 - landing), joints, false, false);
    addClip(pose, land ?? idle, Math.max(0, time - to + touchDown), landing, joints, false, true);
    raise(pose, rig, Math.max(0, -clearanceIn(pose, rig)));
  };
  const hipsOf = (pose: Pose): number => positionOf(worldOf(pose, rig.skeleton.parents), rig.hips)[1];
  const [takeOff, arrival] = [from, to].map((time) => {
    const pose = createPose(rig.skeleton);
    blended(pose, time);
    return hipsOf(pose);
  });
  const rise = riseOf(rig);
  const seconds = to + Math.max(0.2, (land?.duration ?? 0) - touchDown);
  const clip = makeClip("joined jump", seconds, false, rig, (pose, time) => {
    blended(pose, time);
    const fraction = ramp(time, from, to);
    if (fraction > 0 && fraction < 1)
      raise(pose, rig, lerp(takeOff, arrival, fraction) + rise * arc(fraction) - hipsOf(pose));
  });
  return { clip, from, to, rise: rise + (arrival - takeOff) / 2 };
}

/** A start keyed on the spot pushes its feet through the floor, and is off the ground once they are at their deepest. */
function liftOffOf(start: Clip, rig: Rig, air: readonly Span[]): number {
  const latest = air.find((span) => span.from > 0)?.from ?? Math.min(start.duration, 0.3);
  const depthAt = (frame: number): number =>
    -clearanceIn(frameOf(start.poses, rig.skeleton.parents.length, frame), rig);
  const deepest = best(range(Math.floor(latest * start.fps) + 1), depthAt) ?? 0;
  return depthAt(deepest) > 0.04 * rig.legLength ? Math.max(0.1, deepest / start.fps) : latest;
}

/** A jump for a character that has none: the idle crouches, springs, tucks and lands. */
export function hop(idle: Clip, rig: Rig): Flight {
  const [from, to, end] = [0.2, 0.2 + AIR_SECONDS, 0.5 + AIR_SECONDS];
  const { parents } = rig.skeleton;
  const rise = riseOf(rig);
  const hump = (time: number, a: number, b: number): number => Math.sin(Math.PI * ramp(time, a, b)) ** 2;
  const clip = makeClip("procedural hop", end, false, rig, (pose, time) => {
    sampleClip(pose, idle, 0, [...parents.keys()]);
    const [x, , z] = positionOf(worldOf(pose, parents), rig.legs[0].foot);
    const bend = 0.5 * hump(time, 0, from) + 0.45 * hump(time, from, to) + 0.55 * hump(time, to, end);
    for (const leg of rig.legs) crouch(pose, rig, leg, bend);
    for (const { upper } of rig.arms)
      pitch(pose, rig, upper, 0.5 * hump(time, 0, from) - 0.9 * hump(time, from - 0.1, to));
    const [bentX, , bentZ] = positionOf(worldOf(pose, parents), rig.legs[0].foot);
    const lift = time > from && time < to ? rise * arc(ramp(time, from, to)) : -clearanceIn(pose, rig);
    placePose(pose, rootsOf(parents), x - bentX, lift, z - bentZ, 0);
  });
  return { clip, from, to, rise };
}
