import { distinct } from "../../../core/distinct.ts";
import { checkLimit } from "../../../loaders/scene/limits.ts";
import { clamp, largest, range } from "../../../math/numbers.ts";
import type { Vec3 } from "../../../math/vector.ts";
import type { Bone } from "./bones.ts";
import { curveOf } from "./curve.ts";
import type { Evaluator } from "./molang.ts";
import { findPeriod } from "./period.ts";
import type { Animation, Project } from "./project.ts";

export type Channel = (time: number) => Vec3;

/** What an animation does to one bone. Position and rotation are added to the rest pose, in texels and degrees. */
export interface Track {
  position?: Channel;
  rotation?: Channel;
  scale?: Channel;
  /** Whether the rotation is in the model's space, whatever the bone's parents do. */
  global: boolean;
}

export interface Timeline {
  name: string;
  mode: "loop" | "once" | "hold";
  /** Seconds. */
  length: number;
  fps: number;
  /** The time of each frame. */
  times: number[];
  /** By the bone's `uuid`. */
  tracks: Map<string, Track>;
}

/** Sparser frames would cut the corners off curves, and blur a foot's contacts. */
const LEAST_FPS = 40;

/** Before 5.0, keys have Bedrock's signs, which are not those of the rest pose. */
const OLD_SIGNS = { position: [-1, 1, 1], rotation: [-1, -1, 1], scale: [1, 1, 1] };

/** The project's animations, as functions of time. */
export function timelinesOf(project: Project, bones: readonly Bone[], molang: Evaluator): Timeline[] {
  const names = distinct(
    project.animations.map(({ name }) => name.replace(/^animation\.[^.]+\.(?=.)/, "") || "animation"),
  );
  return project.animations.map((animation, i) => {
    const mode =
      animation.loop === true || animation.loop === "loop" ? "loop" : animation.loop === "hold" ? "hold" : "once";
    const tracks = new Map<string, Track>();
    for (const [uuid, animator] of Object.entries(animation.animators)) {
      // An animation that was copied from another model knows its bones only by name.
      const bone =
        bones.find((each) => each.uuid === uuid) ??
        bones.find(
          (each) =>
            each.name.toLowerCase() === animator.name.toLowerCase() &&
            !animation.animators[each.uuid]?.keyframes.length,
        );
      if (!bone || (tracks.has(bone.uuid) && animator.keyframes.length === 0)) continue;
      tracks.set(bone.uuid, trackOf(animator, animation, mode === "loop", project.before(5, 0), molang));
    }
    const length = lengthOf(animation, [...tracks.values()]);
    // A multiple of the editor's grid, so that frames fall on the keys.
    const grid = clamp(animation.snapping, 10, 120);
    const fps = grid * Math.ceil(LEAST_FPS / grid);
    const steps = Math.max(1, Math.round(length * fps));
    checkLimit("frames", steps + 1);
    const times = range(steps + 1).map((step) => (length * step) / steps);
    return { name: names[i], mode, length, fps, times, tracks };
  });
}

function trackOf(
  { keyframes, rotation_global }: Animation["animators"][string],
  { blend_weight }: Animation,
  loops: boolean,
  old: boolean,
  molang: Evaluator,
): Track {
  const weight = molang.compile(blend_weight.trim() || null, 1);
  const channel = (name: keyof typeof OLD_SIGNS): Channel | undefined => {
    const keys = keyframes.filter((key) => key.channel === name);
    if (keys.length === 0) return undefined;
    const curves = [0, 1, 2].map((axis) => curveOf(keys, axis, loops, molang));
    return (time) => {
      const fraction = name === "scale" ? 1 : weight(time);
      const [x, y, z] = curves.map((curve, axis) => fraction * curve(time) * (old ? OLD_SIGNS[name][axis] : 1));
      return [x, y, z];
    };
  };
  return {
    position: channel("position"),
    rotation: channel("rotation"),
    scale: channel("scale"),
    global: Boolean(rotation_global),
  };
}

/** One that is all expressions has no length of its own. */
function lengthOf({ length, animators }: Animation, tracks: readonly Track[]): number {
  if (length > 0) return length;
  const last = largest(Object.values(animators).flatMap(({ keyframes }) => keyframes.map(({ time }) => time)));
  if (last > 0) return last;
  const channels = tracks.flatMap(({ position, rotation }) => [position ?? [], rotation ?? []].flat());
  return findPeriod((time) => channels.flatMap((channel) => channel(time)));
}
