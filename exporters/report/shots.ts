// What each of a report's pictures shows.

import { sampleClip } from "../../animation/clip.ts";
import { createPose, type Pose, placePose, positionOf, rootsOf, worldOf } from "../../animation/pose.ts";
import { landmarks, type Rig, restWorld } from "../../animation/rig.ts";
import { allRules } from "../../findings/registry.ts";
import type { Finding } from "../../findings/survey/finding.ts";
import { STEP } from "../../locomotion/motor/input.ts";
import { largest, smallest } from "../../math/numbers.ts";
import type { Vec3 } from "../../math/vector.ts";
import type { ClipAsset } from "../../project/library/clip-asset.ts";
import type { Film } from "../before-after/film.ts";
import { along, type Shot, type View } from "../pictures/shot.ts";

/** A shot, with what is drawn over it. */
export interface Picture extends Shot {
  /** A joint to ring. */
  ring?: Vec3;
  /** Where a foot lands and leaves the floor, and the metres that it slides in that time. */
  slide?: { from: Vec3; to: Vec3; metres: number; seconds: number };
}

type Size = Pick<View, "width" | "height">;

const STEP_SIZE: Size = { width: 420, height: 240 };
const FAULT_SIZE: Size = { width: 170, height: 170 };
/** In heights: the room around the joints for the flesh, and under the floor for a label. */
const [MARGIN, UNDER] = [0.12, 0.17];

/** In legs: the width of a close-up of a joint. */
const CLOSE_UP = 1.2;

/** One step of each film, at one scale. */
export function stepPictures(films: readonly Film[], rig: Rig): (Picture | null)[] {
  const headings = films.map((film) => headingOf(film, rig));
  const views = films.map(({ worst }, i) => worst && viewOf(worst.poses, rig, headings[i], STEP_SIZE));
  const scale = largest(views.map((view) => view?.metresPerPixel ?? 0));
  return films.map(({ worst }, i) => {
    if (!worst) return null;
    const { path, slide_m } = worst.footstep;
    const [from, to] = [path[0], path[path.length - 1]].map(([x, z]): Vec3 => [x, 0, z]);
    const view = viewOf(worst.poses, rig, headings[i], STEP_SIZE, scale);
    return { poses: worst.poses, view, slide: { from, to, metres: slide_m, seconds: (path.length - 1) * STEP } };
  });
}

/** The clip at a finding's moment, on the character's skeleton. Its frames must be loaded. */
export function faultPicture({ id, time_s, span, joint, removes }: Finding, asset: ClipAsset, rig: Rig): Picture {
  const clip = asset.retargeted();
  const travel = asset.summary().measure.travel;
  const heading = travel?.heading ?? 0;
  const poseAt = (time: number, ahead = 0): Pose => {
    const pose = createPose(rig.skeleton);
    sampleClip(pose, clip, time, [...rig.skeleton.parents.keys()]);
    placePose(pose, rootsOf(rig.skeleton.parents), ahead * Math.sin(heading), 0, ahead * Math.cos(heading), 0);
    return pose;
  };
  const time = time_s ?? 0;
  const speed = (travel?.speed ?? 0) * asset.scale;
  // A slide shows between the two ends of a step, and a pop at a loop's end against its start.
  const poses =
    removes?.kind === "slide" && span
      ? [poseAt(span.from), poseAt(span.to, speed * (span.to - span.from))]
      : joint !== undefined
        ? [poseAt(0), poseAt(time)]
        : [poseAt(time)];
  const ringed = joint === undefined ? -1 : rig.skeleton.names.indexOf(asset.rig.skeleton.names[joint]);
  const ring = ringed < 0 ? undefined : positionOf(worldOf(poseAt(time), rig.skeleton.parents), ringed);
  const framed = allRules().find((rule) => rule.id === id)?.atFeet ? feetViewOf : viewOf;
  const across = Math.max(CLOSE_UP * rig.legLength, 0.5 * rig.height, 4 * (removes?.metres ?? 0));
  return {
    poses,
    ring,
    view: ring ? viewAround(ring, across, heading, FAULT_SIZE) : framed(poses, rig, heading, FAULT_SIZE),
  };
}

/** It is `across` metres wide. */
const viewAround = ([x, y, z]: Vec3, across: number, heading: number, size: Size): View => ({
  ...{ heading, left: along(heading, x, z) - across / 2, bottom: Math.max(-UNDER * across, y - across / 2) },
  ...{ metresPerPixel: across / size.width, ...size },
});

/** It holds the floor and the legs. */
function feetViewOf(poses: readonly Pose[], rig: Rig, heading: number, size: Size): View {
  const xs = poses.flatMap((pose) => {
    const world = worldOf(pose, rig.skeleton.parents);
    return rig.legs
      .flatMap(({ lower, foot, toe }) => [lower, foot, toe].map((joint) => positionOf(world, joint)))
      .map(([x, , z]) => along(heading, x, z));
  });
  const across = Math.max(1.8 * rig.legLength, 0.5 * rig.height, largest(xs) - smallest(xs) + 0.8 * rig.legLength);
  const left = (smallest(xs) + largest(xs) - across) / 2;
  return { heading, left, bottom: -UNDER * across, metresPerPixel: across / size.width, ...size };
}

/** From the side of the way that it goes, unless a foot slides far, and mostly across that. */
function headingOf({ heading, worst }: Film, { legLength }: Rig): number {
  const path = worst?.footstep.path ?? [[0, 0]];
  const [x, z] = [0, 1].map((axis) => path[path.length - 1][axis] - path[0][axis]);
  const aside = Math.abs(along(heading + Math.PI / 2, x, z));
  return aside > Math.max(0.2 * legLength, Math.abs(along(heading, x, z))) ? Math.atan2(x, z) : heading;
}

/** It holds the floor and all of each pose. */
function viewOf(poses: readonly Pose[], rig: Rig, heading: number, size: Size, least = 0): View {
  const joints = rig.legs.length > 2 ? [...rig.skeleton.parents.keys()] : landmarks(rig);
  const points = poses.flatMap((pose) => {
    const world = worldOf(pose, rig.skeleton.parents);
    return joints.map((joint) => positionOf(world, joint));
  });
  const [xs, ys] = [points.map(([x, , z]) => along(heading, x, z)), points.map(([, y]) => y)];
  const rest = restWorld(rig.skeleton);
  const crown = rig.height - largest(joints.map((joint) => positionOf(rest, joint)[1]));
  const bottom = Math.min(0, smallest(ys)) - UNDER * rig.height;
  const top = largest(ys) + Math.max(0, crown) + 0.5 * MARGIN * rig.height;
  const wide = largest(xs) - smallest(xs) + 2 * Math.max(MARGIN * rig.height, crown);
  const metresPerPixel = Math.max(least, wide / size.width, (top - bottom) / size.height);
  const left = (smallest(xs) + largest(xs) - size.width * metresPerPixel) / 2;
  return { heading, left, bottom, metresPerPixel, ...size };
}
