import { createPose, positionOf, worldOf } from "../../animation/pose.ts";
import { Controller } from "../../locomotion/controller/controller.ts";
import { createInput, RATE } from "../../locomotion/motor/input.ts";
import { FLAT } from "../../locomotion/motor/world.ts";
import { characterMetricsOf } from "../../locomotion/moveset/moveset.ts";
import { resolveTuning } from "../../locomotion/parameters/parameters.ts";

export const controllerFor = (moveset, settings = {}, world = FLAT) =>
  new Controller(moveset, resolveTuning(characterMetricsOf(moveset), settings), world);

/** Holds one input for a time, calling `each` after every step. */
export function hold(controller, seconds, input = {}, each = () => {}) {
  for (let i = 0; i < Math.round(seconds * RATE); i++) {
    controller.step({ ...createInput(), ...input });
    each(controller);
  }
  return controller;
}

export const press = (controller, input) => hold(controller, 1 / RATE, input);

/** Holds an input until `done`, and returns the seconds that took. */
export function until(controller, input, done) {
  let steps = 0;
  for (; !done(controller); steps++) {
    if (steps > 20 * RATE) throw new Error("It never happened.");
    press(controller, input);
  }
  return steps / RATE;
}

export function worldPose(controller) {
  const { skeleton } = controller.moveset.rig;
  const pose = createPose(skeleton);
  controller.pose(pose, [...skeleton.parents.keys()]);
  return worldOf(pose, skeleton.parents);
}

export const jointAt = (controller, joint) => positionOf(worldPose(controller), joint);
