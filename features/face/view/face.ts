import { type Camera, type Mesh, type Object3D, Quaternion, Vector3 } from "three";
import type { Rig } from "../../../animation/rig.ts";
import type { Attach } from "../../../components/stage/dressing.ts";
import { ramp, smooth } from "../../../math/numbers.ts";
import { DEGREES } from "../../../math/vector.ts";
import type { Appearance } from "../../../project/file/appearance.ts";
import { blinkOf, chosenIn, type Expression, expressionsOf } from "../model/expressions.ts";
import { FACE_PARAMETERS, type FaceOptions } from "../model/face-schema.ts";
import { blinker } from "./blink.ts";
import type { Eye } from "./eye.ts";
import { findEyes } from "./find-eyes.ts";
import { meshesOf } from "./meshes.ts";

const AHEAD = new Vector3(0, 0, 1);
/** Degrees round from straight ahead over which the eyes give up on a camera that goes behind the head. */
const OUT_OF_SIGHT = [90, 130] as const;

export const attachFace: Attach = (model, { rig }) => new Face(model, rig);

/** A model's expression, blinking and gaze. */
export class Face {
  /** Those of the meshes that the model had at the last `appear`. */
  expressions: Expression[] = [];
  readonly eyes: readonly Eye[];
  private options: FaceOptions = {};
  private morphed: Mesh[] = [];
  /** The weights that the file gave each mesh. */
  private readonly own = new WeakMap<Mesh, number[]>();
  /** The targets that a blink moves: none while blinking is off or an eye expression is chosen. */
  private lids: string[] = [];
  private readonly blink = blinker();

  /** The model must be at rest, and not yet on a stage. */
  constructor(
    private readonly model: Object3D,
    rig: Rig,
  ) {
    this.eyes = findEyes(model, rig.height);
  }

  appear({ face: options = {} }: Appearance): void {
    if (this.options.lookAt && !options.lookAt) for (const eye of this.eyes) eye.turn(new Quaternion());
    this.options = options;
    this.morphed = meshesOf(this.model).filter((mesh) => mesh.morphTargetInfluences);
    for (const mesh of this.morphed)
      if (!this.own.has(mesh)) this.own.set(mesh, [...(mesh.morphTargetInfluences ?? [])]);
    const names = this.morphed.flatMap((mesh) => Object.keys(mesh.morphTargetDictionary ?? {}));
    this.expressions = expressionsOf(names);
    const chosen = chosenIn(this.expressions, options);
    this.weigh(names, 0);
    for (const { targets } of chosen) this.weigh(targets, 1);
    const blinks = options.blink !== false && !chosen.some(({ group }) => group === "eye");
    this.lids = (blinks && blinkOf(this.expressions)?.targets) || [];
  }

  /**
   * Called before each frame, once the model is posed. Returns a text that changes when the face has.
   * `seconds` is 0 on a paused stage, where the eyes stay open.
   */
  advance(seconds: number, camera: Camera): string {
    const { blinkEvery = FACE_PARAMETERS.blinkEvery.default, lookAt } = this.options;
    const shut = seconds > 0 && this.lids.length > 0 ? this.blink(seconds, blinkEvery) : 0;
    this.weigh(this.lids, shut);
    // The gaze follows from the pose and the camera, which the stage watches itself.
    if (lookAt) for (const eye of this.eyes) eye.turn(this.turnTowards(eye, camera.position));
    return shut > 0 ? ` ${shut}` : "";
  }

  /** Moves targets `fraction` of the way from the file's own weights to 1. */
  private weigh(targets: readonly string[], fraction: number): void {
    for (const mesh of this.morphed) {
      const { morphTargetDictionary: indexOf = {}, morphTargetInfluences: weights = [] } = mesh;
      for (const name of targets) {
        const own = this.own.get(mesh)?.[indexOf[name]];
        if (own !== undefined) weights[indexOf[name]] = own + (1 - own) * fraction;
      }
    }
  }

  private turnTowards({ carrier, fromRest, centre }: Eye, point: Vector3): Quaternion {
    const { lookLimit = FACE_PARAMETERS.lookLimit.default } = this.options;
    carrier.updateWorldMatrix(true, false);
    const way = point.clone().applyMatrix4(carrier.matrixWorld.clone().multiply(fromRest).invert()).sub(centre);
    const wanted = way.angleTo(AHEAD) * DEGREES;
    const angle = Math.min(wanted, lookLimit) * (1 - smooth(ramp(wanted, ...OUT_OF_SIGHT)));
    return new Quaternion().setFromAxisAngle(way.crossVectors(AHEAD, way).normalize(), angle / DEGREES);
  }
}
