import { Group, Mesh, MeshLambertMaterial } from "three";
import { createPose, type Pose, placePose } from "../../animation/pose.ts";
import type { BakedFile } from "../../loaders/bake/baked-file.ts";
import { Controller } from "../../locomotion/controller/controller.ts";
import type { Course } from "../../locomotion/course/course.ts";
import { CourseRun } from "../../locomotion/course/course-run.ts";
import { islandFor } from "../../locomotion/course/grounds.ts";
import { type Input, STEP } from "../../locomotion/motor/input.ts";
import type { Motor } from "../../locomotion/motor/motor.ts";
import { characterMetricsOf, type Moveset } from "../../locomotion/moveset/moveset.ts";
import { resolveTuning, type Settings } from "../../locomotion/parameters/parameters.ts";
import type { Appearance } from "../../project/file/appearance.ts";
import { GHOST } from "../colours.ts";
import { Model } from "./model.ts";

/** In heights: how far to the side the ghost starts, and how far it may stray before it is put back there. */
const [BESIDE, STRAY] = [0.7, 1.8];

export interface Rival {
  moveset: Moveset;
  settings: Settings;
}

/**
 * A see-through twin on other values. It moves as those values move it, and is put back beside the character in one
 * jump when it strays. Towing it along would make its feet slide.
 */
export class Ghost extends Group {
  private body: BakedFile | null = null;
  private model?: Model;
  private run?: { controller: Controller; step(input: Input): void; joints: number[]; pose: Pose };
  private steps = 0;
  /** Metres from where its controller is to where it is drawn. */
  private readonly offset = { x: 0, z: 0 };

  /** null takes it off the stage. `loaded` is called once a new body shows. */
  setBody(body: BakedFile | null, loaded: () => void): void {
    if (body === this.body) return;
    this.body = body;
    this.model?.release();
    this.model = body ? new Model(body, true) : undefined;
    const { model } = this;
    model?.ready.then(() => {
      if (model !== this.model) return;
      const material = new MeshLambertMaterial({
        color: GHOST,
        emissive: GHOST,
        emissiveIntensity: 0.25,
        transparent: true,
        opacity: 0.6,
      });
      model.traverse((node) => {
        // Its shadow, which writes no depth, stays as it is.
        if (node instanceof Mesh && node.parent !== model) Object.assign(node, { material, renderOrder: 3 });
      });
      this.add(model);
      loaded();
    });
  }

  /** It wears the same clothes, in its one colour. */
  dress(appearance: Appearance): void {
    this.model?.appear(appearance);
  }

  /** Starts over: on a course, or without one on the island, with the input that `step` is given. */
  begin(rival: Rival | null, course: Course | null): void {
    this.run = undefined;
    if (!rival) return;
    const { moveset, settings } = rival;
    const { skeleton, height } = moveset.rig;
    const scripted = course && new CourseRun(moveset, settings, course);
    const controller =
      scripted?.controller ??
      new Controller(moveset, resolveTuning(characterMetricsOf(moveset), settings), islandFor(moveset));
    const step = (input: Input): void => void (scripted ? scripted.step() : controller.step(input));
    this.run = { controller, step, joints: [...skeleton.parents.keys()], pose: createPose(skeleton) };
    this.steps = 0;
    Object.assign(this.offset, { x: -BESIDE * height, z: 0 });
  }

  /** Call after each of the character's steps. */
  step(leader: Motor, input: Input): void {
    if (!this.run) return;
    const { offset } = this;
    const { motor, moveset } = this.run.controller;
    this.run.step(input);
    this.steps++;
    if (Math.hypot(motor.x + offset.x - leader.x, motor.z + offset.z - leader.z) < STRAY * moveset.rig.height) return;
    offset.x = leader.x - motor.x - BESIDE * moveset.rig.height * leader.cosine;
    offset.z = leader.z - motor.z + BESIDE * moveset.rig.height * leader.sine;
  }

  /** `position` is in steps, and lies within the last one. */
  show(position: number): void {
    if (!this.run) return;
    const { controller, joints, pose } = this.run;
    const { motor, world, roots } = controller;
    const behind = (this.steps - position) * STEP;
    const [x, z] = [this.offset.x - motor.vx * behind, this.offset.z - motor.vz * behind];
    controller.pose(pose, joints);
    const y = world.groundHeight(motor.x + x, motor.z + z) - world.groundHeight(motor.x, motor.z);
    placePose(pose, roots, x, y, z, 0);
    this.model?.show(pose, world);
  }
}
