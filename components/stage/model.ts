import {
  type Camera,
  CanvasTexture,
  Group,
  InstancedMesh,
  type Material,
  Mesh,
  MeshBasicMaterial,
  MeshStandardMaterial,
  type Object3D,
  PlaneGeometry,
  SkinnedMesh,
  Texture,
} from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { JOINT, type Pose, toWorld, withAncestors } from "../../animation/pose.ts";
import type { Rig } from "../../animation/rig.ts";
import { createMannequin } from "../../exporters/pictures/mannequin.ts";
import type { BakedFile } from "../../loaders/bake/baked-file.ts";
import type { World } from "../../locomotion/motor/world.ts";
import { mean } from "../../math/numbers.ts";
import type { Appearance } from "../../project/file/appearance.ts";
import { hasModel } from "../../project/site.ts";
import { bindPose } from "../../runtimes/three/bind-pose.ts";
import { DRESSINGS, type Dressing } from "./dressing.ts";
import { lieOn } from "./lie-on.ts";

/** A character on a stage, with its blob shadow. */
export class Model extends Group {
  private applyPose: (pose: Pose) => void = () => {};
  private readonly shadow = new Mesh(
    new PlaneGeometry().rotateX(-Math.PI / 2),
    new MeshBasicMaterial({ map: blob(), transparent: true, depthWrite: false }),
  );
  private readonly world: Float64Array;
  private readonly trunk: number[];
  private readonly standing: number;
  private readonly rig: Rig;
  private gone = false;
  private appearance: Appearance = {};
  /** There once it is `ready`. */
  readonly dressings: Dressing[] = [];
  /** The mesh or the mannequin, once it is `ready`. */
  scene?: Object3D;
  /** Resolves once the model shows. A mesh that will not load gives way to the mannequin. */
  readonly ready: Promise<void>;

  constructor(body: BakedFile, ghost = false) {
    super();
    const { rig } = body;
    const mesh = hasModel(body) && body.mesh;
    this.rig = rig;
    this.world = Float64Array.from(rig.skeleton.rest);
    const uppers = rig.legs.map(({ upper }) => upper);
    this.trunk = withAncestors(rig.skeleton.parents, uppers);
    this.standing = this.centre(rig.skeleton.rest)[1];
    this.shadow.renderOrder = 2;
    this.add(this.shadow);
    const loading = mesh ? loadModel(mesh).catch(() => createMannequin(rig)) : createMannequin(rig);
    const dressings = DRESSINGS.all.filter(({ silhouette }) => silhouette || !ghost).map(({ load }) => load());
    this.ready = Promise.all([loading, ...dressings]).then(async ([scene, ...attachers]) => {
      const attached: Dressing[] = [];
      for (const attach of attachers) attached.push(await attach(scene, body));
      this.dressings.push(...attached);
      this.scene = scene;
      this.applyPose = bindPose(scene);
      this.add(scene);
      this.dress();
      if (this.gone) this.release();
    });
  }

  /** Dresses it, now or once the model is there, and returns whether that is a change. */
  appear(appearance: Appearance): boolean {
    if (appearance === this.appearance) return false;
    this.appearance = appearance;
    this.dress();
    return true;
  }

  private dress(): void {
    for (const dressing of this.dressings) dressing.appear?.(this.appearance);
  }

  /** See `Dressing`. */
  advance(seconds: number, camera: Camera): string {
    return this.dressings.map((dressing) => dressing.advance?.(seconds, camera) ?? "").join("");
  }

  /** `pose` is local, with its roots placed in the world. */
  show(pose: Pose, ground: World): void {
    const { legLength, height, legs } = this.rig;
    this.applyPose(pose);
    const [x, y, z] = this.centre(pose);
    const floor = ground.groundHeight(x, z);
    const above = Math.max(0, y - floor - this.standing) / height;
    lieOn(this.shadow, ground, x, z, legLength);
    this.shadow.scale.setScalar((legs.length > 2 ? 1.2 : 0.62) * height * (1 + above));
    this.shadow.material.opacity = 0.55 / (1 + 4 * above);
  }

  release(): void {
    this.gone = true;
    for (const dressing of this.dressings) dressing.release?.();
    release(this);
  }

  /** The mean of the legs' upper joints. */
  private centre(pose: Pose): number[] {
    const { legs, skeleton } = this.rig;
    toWorld(this.world, pose, skeleton.parents, this.trunk);
    return [0, 1, 2].map((axis) => mean(legs.map(({ upper }) => this.world[upper * JOINT + axis])));
  }
}

/** Takes an object off its stage and frees what it holds on the GPU. */
export function release(object: Object3D): void {
  object.removeFromParent();
  object.traverse((node) => {
    if (!(node instanceof Mesh)) return;
    node.geometry.dispose();
    if (node instanceof SkinnedMesh) node.skeleton.dispose();
    if (node instanceof InstancedMesh) node.dispose();
    for (const material of [node.material as Material | Material[]].flat()) {
      for (const value of Object.values(material)) if (value instanceof Texture) value.dispose();
      material.dispose();
    }
  });
}

/** A baked mesh in its rest pose. `userData.node` is a node's index in the GLB. */
export async function loadModel({ glb }: { glb: Uint8Array }): Promise<Object3D> {
  const { scene, parser } = await new GLTFLoader().parseAsync(glb.slice().buffer, "");
  for (const [node, object] of (await parser.getDependencies("node")).entries()) object.userData.node = node;
  scene.traverse((node) => {
    // There is no environment for metal to reflect, so it would be black.
    if (node instanceof Mesh && node.material instanceof MeshStandardMaterial)
      node.material.metalness = Math.min(node.material.metalness, 0.2);
  });
  return scene;
}

function blob(): Texture {
  const canvas = Object.assign(document.createElement("canvas"), { width: 64, height: 64 });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  const gradient = context.createRadialGradient(32, 32, 4, 32, 32, 32);
  for (const [i, alpha] of [1, 0.55, 0].entries()) gradient.addColorStop(i / 2, `rgb(10 25 20 / ${alpha})`);
  context.fillStyle = gradient;
  context.fillRect(0, 0, 64, 64);
  return new CanvasTexture(canvas);
}
