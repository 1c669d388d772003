import { Matrix4, Quaternion, Vector3 } from "three";
import { JOINT, type Pose } from "../../animation/pose.ts";
import { sum } from "../../math/numbers.ts";
import { checkLimit } from "../scene/limits.ts";
import { type Scene, type Take, TRS } from "../scene/scene.ts";
import { AFFINE, NO_TRANSFORM, placeChild, writeJoint } from "./affine.ts";

/** A take as world positions and rotations of every node at every frame, in the file's own units and axes. */
export interface Motion {
  name: string;
  fps: number;
  frames: number;
  world: Float32Array;
  flips?: Take["flips"];
  /** The frames of a rest pose that were dropped from its start and its end. */
  trimmed?: [number, number];
}

export function sampleTakes(scene: Scene): Motion[] {
  const counts = scene.takes.map(({ start, end, fps }) => Math.max(2, Math.round((end - start) * fps) + 1));
  for (const frames of counts) checkLimit("frames", frames);
  checkLimit("samples", sum(counts) * scene.nodes.length);
  const defaults = Float64Array.from(scene.nodes.flatMap((node) => node.local));
  const parents = Int32Array.from(scene.nodes, (node) => node.parent);
  return scene.takes.map((take, i) => sampleTake(take, counts[i], defaults.slice(), parents));
}

/** Every node's world matrix at rest: in the bind pose where `bound` is set and the file has one. */
export function restMatrices({ nodes }: Scene, bound: boolean): Matrix4[] {
  const matrices: Matrix4[] = [];
  for (const { parent, local, bind } of nodes) {
    const rotation = new Quaternion().fromArray(local, 3).normalize();
    const matrix = new Matrix4().compose(new Vector3().fromArray(local), rotation, new Vector3().fromArray(local, 7));
    matrices.push(bound && bind ? bind : parent < 0 ? matrix : matrix.premultiply(matrices[parent]));
  }
  return matrices;
}

/** Each matrix's position and rotation, leaving out its scale. */
export function rigidPose(matrices: readonly Matrix4[]): Pose {
  const pose = new Float32Array(matrices.length * JOINT);
  matrices.forEach(({ elements }, node) => {
    writeJoint(pose, node * JOINT, Float64Array.from(elements.filter((_, i) => i % 4 < 3)), 0);
  });
  return pose;
}

function sampleTake(take: Take, frames: number, locals: Float64Array, parents: Int32Array): Motion {
  const world = new Float32Array(frames * parents.length * JOINT);
  // The world comes before the nodes, so that a root's parent of −1 needs no case of its own.
  const affines = new Float64Array((parents.length + 1) * AFFINE);
  affines.set(NO_TRANSFORM);
  const exact = (frames - 1) / (take.end - take.start);
  const fps = Math.abs(exact / take.fps - 1) < 1e-3 ? take.fps : exact;
  for (let frame = 0; frame < frames; frame++) {
    take.apply(take.start + frame / exact, locals);
    for (let node = 0; node < parents.length; node++) {
      const at = (node + 1) * AFFINE;
      placeChild(affines, at, (parents[node] + 1) * AFFINE, locals, node * TRS);
      writeJoint(world, (frame * parents.length + node) * JOINT, affines, at);
    }
  }
  return { name: take.name, fps, frames, world, flips: take.flips };
}
