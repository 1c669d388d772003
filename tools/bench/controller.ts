import { join } from "node:path";
import { AnimationMixer } from "three";
import { createPose, rootsOf, toWorld } from "../../animation/pose.ts";
import { openProject } from "../../cli/baking/open-project.ts";
import { locate } from "../../cli/files/locate.ts";
import { InputError } from "../../core/errors.ts";
import { STANDARD, totalSteps } from "../../locomotion/course/course.ts";
import { comparePlaybacks, simulate } from "../../locomotion/course/simulate.ts";
import { STEP } from "../../locomotion/motor/input.ts";
import type { Moveset } from "../../locomotion/moveset/moveset.ts";
import { addLayer, Layers, sampleLayers } from "../../locomotion/pose/layers.ts";
import type { Character } from "../../project/library/character.ts";
import { pickCharacter } from "../../project/library/library.ts";
import { race } from "./race.ts";
import { type Bench, budget, type Result } from "./result.ts";
import { loadWithThree } from "./three-load.ts";

const STEPS = totalSteps(STANDARD);

/** A step is the whole standard course over its steps, so setting up, the tally and the causes are all counted. */
export const benchController: Bench = async (path) => {
  const location = locate(path);
  const opened = await openProject(location);
  const character = pickCharacter(opened.library, opened.project);
  if (!character) throw new InputError(`${path} holds no character.`);
  const moveset = character.requireMoveset({});
  const times = race({
    three: await threeSteps(location.root, character),
    unlocked: () => simulate(moveset, { "feet.lock": false }),
    locked: () => simulate(moveset, { "feet.lock": true }),
    pose: fullPoses(moveset),
    table: () => comparePlaybacks(moveset),
  });
  const perStep = (work: string, time: number, most: number): Result => ({
    work,
    unit: "µs",
    ours: (1000 * time) / STEPS,
    against: "three.js",
    theirs: (1000 * times.three) / STEPS,
    most,
  });
  return [
    perStep("a step of controller and probe, lock off", times.unlocked, 1 / 10),
    perStep("a step of controller and probe, lock on", times.locked, 1 / 5),
    perStep("a full-body blended pose with world transforms", times.pose, 1 / 2),
    budget("computing a new slide table", "ms", times.table, 30),
  ];
};

/** The walk and the run at half weight each, on the character's own file. */
async function threeSteps(folder: string, character: Character): Promise<() => void> {
  const { root } = await loadWithThree(join(folder, character.body.file));
  const mixer = new AnimationMixer(root);
  const { walk, run } = character.roles();
  for (const asset of [walk ?? run, run ?? walk].flatMap((each) => each ?? [])) {
    const { clips } = await loadWithThree(join(folder, asset.file));
    const clip = clips.find(({ name }) => name === (asset.cutFrom ?? asset.name)) ?? clips[0];
    mixer.clipAction(clip.clone()).setEffectiveWeight(0.5).play();
  }
  return () => {
    for (let step = 0; step < STEPS; step++) {
      mixer.update(STEP);
      root.updateMatrixWorld();
    }
  };
}

/** The same two clips over every joint. */
function fullPoses({ rig: { skeleton }, walk, run }: Moveset): () => void {
  const [layers, roots] = [new Layers(), rootsOf(skeleton.parents)];
  const [pose, joints] = [createPose(skeleton), [...skeleton.parents.keys()]];
  addLayer(layers, walk, 0, 1, 0.5);
  addLayer(layers, run, 0, 1, 0.5);
  return () => {
    for (let step = 0; step < STEPS; step++) {
      sampleLayers(pose, layers, joints, roots, step * STEP);
      toWorld(pose, pose, skeleton.parents, joints);
    }
  };
}
