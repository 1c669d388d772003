import { DataTexture, FloatType, Matrix4, type Object3D, RGBAFormat, type SkinnedMesh } from "three";
import { type Clip, sampleClip } from "../../../animation/clip.ts";
import { createPose, type Skeleton } from "../../../animation/pose.ts";
import { clamp, range } from "../../../math/numbers.ts";
import { bindPose } from "../../../runtimes/three/bind-pose.ts";

/** Texels across. The matrices run on from row to row, so that no count of joints outgrows a texture's side. */
const WIDTH = 1024;
/** Matrices are mixed linearly, which shrinks a limb unless its steps are small. */
const STEPS = [48, 240] as const;

/** `poseOf(joint, phase)` is a joint's skinning matrix, for a phase from 0 to 1. */
export const POSE_GLSL = `
uniform highp sampler2D poses;
uniform int poseJoints;
uniform float poseSteps;

vec4 poseRow(int at) {
  return texelFetch(poses, ivec2(at % ${WIDTH}, at / ${WIDTH}), 0);
}

mat4 poseOf(int joint, float phase) {
  float frame = min(floor(phase * poseSteps), poseSteps - 1.0);
  float weight = phase * poseSteps - frame;
  int from = 3 * (int(frame) * poseJoints + joint);
  int to = from + 3 * poseJoints;
  return transpose(mat4(
    mix(poseRow(from), poseRow(to), weight),
    mix(poseRow(from + 1), poseRow(to + 1), weight),
    mix(poseRow(from + 2), poseRow(to + 2), weight),
    vec4(0.0, 0.0, 0.0, 1.0)));
}`;

/** A skin's matrices over one clip, three texels to each, as the uniforms of `POSE_GLSL`. */
export class PoseTexture {
  readonly uniforms = { poses: { value: new DataTexture() }, poseJoints: { value: 0 }, poseSteps: { value: 1 } };

  /** `model` is on no stage, and is posed here to read the matrices off `skin`. */
  constructor(
    private readonly model: Object3D,
    private readonly skin: SkinnedMesh,
    private readonly skeleton: Skeleton,
  ) {}

  /** With no clip, it holds the rest pose. */
  write(clip: Clip | undefined): void {
    const { model, skin, skeleton, uniforms } = this;
    const { bones, boneInverses } = skin.skeleton;
    const steps = clip ? clamp(clip.frames - 1, ...STEPS) : 1;
    const height = Math.ceil((3 * bones.length * (steps + 1)) / WIDTH);
    const data = new Float32Array(4 * WIDTH * height);
    const [applyPose, pose, joints] = [bindPose(model), createPose(skeleton), range(skeleton.parents.length)];
    const matrix = new Matrix4();
    for (const step of range(steps + 1)) {
      if (clip) sampleClip(pose, clip, (clip.duration * step) / steps, joints);
      applyPose(pose);
      model.updateMatrixWorld(true);
      bones.forEach((bone, i) => {
        matrix.multiplyMatrices(bone.matrixWorld, boneInverses[i]).multiply(skin.bindMatrix).transpose();
        data.set(matrix.elements.slice(0, 12), 12 * (step * bones.length + i));
      });
    }
    this.dispose();
    uniforms.poses.value = new DataTexture(data, WIDTH, height, RGBAFormat, FloatType);
    uniforms.poses.value.needsUpdate = true;
    uniforms.poseJoints.value = bones.length;
    uniforms.poseSteps.value = steps;
  }

  dispose(): void {
    this.uniforms.poses.value.dispose();
  }
}
