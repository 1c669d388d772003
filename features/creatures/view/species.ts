import {
  type Color,
  Group,
  InstancedBufferAttribute,
  InstancedMesh,
  type Material,
  Matrix4,
  type Object3D,
  type SkinnedMesh,
} from "three";
import type { Clip } from "../../../animation/clip.ts";
import type { Skeleton } from "../../../animation/pose.ts";
import { release } from "../../../components/stage/model.ts";
import { POSE_GLSL, PoseTexture } from "./pose-texture.ts";

/** One of a herd. */
export interface Instance {
  /** Metres from the middle of its field. */
  x: number;
  z: number;
  /** Cycles by which it is ahead of the herd's clock. */
  phase: number;
  tint: Color;
}

const DECLARATIONS = `
attribute float joint;
attribute float phase;
uniform float herdPhase;
uniform float covered;
uniform float fieldLength;
${POSE_GLSL}`;

const POSE_NORMAL = `
mat4 pose = poseOf(int(joint), fract(herdPhase + phase));
vec3 objectNormal = mat3(pose) * normal;`;

/** One that walks off the front of the field shrinks away, and grows again at the back. */
const POSE_VERTEX = `
float start = instanceMatrix[3].z;
float along = mod(start + covered + 0.5 * fieldLength, fieldLength) - 0.5 * fieldLength;
float size = smoothstep(0.0, 0.015, 0.5 - abs(along) / fieldLength);
vec3 transformed = size * (pose * vec4(position, 1.0)).xyz + vec3(0.0, 0.0, along - start);`;

/** Many of one creature, posed in the vertex shader. Each of its sheets is one instanced mesh, and so one draw call. */
export class Species extends Group {
  readonly meshes: InstancedMesh[];
  private readonly poses: PoseTexture;
  private readonly uniforms = { herdPhase: { value: 0 }, covered: { value: 0 }, fieldLength: { value: 1 } };
  private clip?: Clip;

  /** It takes over `model`, which is one skin whose vertices each follow one joint. The field is `length` metres long. */
  constructor(model: Object3D, skeleton: Skeleton, instances: readonly Instance[], length: number) {
    super();
    const skins = model.getObjectsByProperty("isSkinnedMesh", true) as SkinnedMesh[];
    this.poses = new PoseTexture(model, skins[0], skeleton);
    this.poses.write(undefined);
    this.uniforms.fieldLength.value = length;
    this.meshes = skins.map((skin) => this.instanced(skin, instances));
    this.add(...this.meshes);
  }

  /** `phase` is the herd's clock from 0 to 1, and `covered` the metres that it has walked. */
  show(clip: Clip | undefined, phase: number, covered: number): void {
    if (clip !== this.clip) this.poses.write(clip);
    this.clip = clip;
    this.uniforms.herdPhase.value = phase;
    this.uniforms.covered.value = covered % this.uniforms.fieldLength.value;
  }

  release(): void {
    this.poses.dispose();
    release(this);
  }

  private instanced({ geometry, material }: SkinnedMesh, instances: readonly Instance[]): InstancedMesh {
    const phases = Float32Array.from(instances, ({ phase }) => phase);
    geometry.setAttribute("joint", geometry.getAttribute("skinIndex"));
    geometry.setAttribute("phase", new InstancedBufferAttribute(phases, 1));
    geometry.deleteAttribute("skinIndex").deleteAttribute("skinWeight");
    (material as Material).onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, this.uniforms, this.poses.uniforms);
      shader.vertexShader = shader.vertexShader
        .replace("#include <skinning_pars_vertex>", DECLARATIONS)
        .replace("#include <beginnormal_vertex>", POSE_NORMAL)
        .replace("#include <begin_vertex>", POSE_VERTEX);
    };
    const mesh = new InstancedMesh(geometry, material, instances.length);
    instances.forEach(({ x, z, tint }, i) => {
      mesh.setMatrixAt(i, new Matrix4().makeTranslation(x, 0, z));
      mesh.setColorAt(i, tint);
    });
    // Only the shader knows where the vertices are.
    mesh.frustumCulled = false;
    return mesh;
  }
}
