import { bakeRigged, problemsOf } from "../../../loaders/bake/bake-file.ts";
import type { Bake } from "../../../loaders/bake/baked-file.ts";
import { surveyScene } from "../../../loaders/bake/survey.ts";
import { readScene } from "../../../loaders/formats/read-scene.ts";
import type { BakeOptions } from "../../../loaders/scene/bake-options.ts";
import type { Reader, Sidecars } from "../../../loaders/scene/scene.ts";
import type { BoxScene } from "../boxes/box-model.ts";
import { bakePuppet } from "./bake-puppet.ts";
import { describeCreature } from "./describe-creature.ts";

/** A box model with clips and legs is baked as any file is. Otherwise its parts' roles give its rig. */
export async function bakeBoxes(
  read: Reader<BoxScene>,
  file: string,
  bytes: Uint8Array,
  sidecars: Sidecars,
  options: BakeOptions,
): Promise<Bake> {
  const scene = await readScene(bytes, sidecars, read);
  const survey = scene.takes.length > 0 ? surveyScene(scene, options) : null;
  // A box model is upright, so limbs that hang along another axis are wings or fins.
  const baked =
    survey?.anatomy?.up.value === (options.up ?? "y")
      ? await bakeRigged(file, scene, survey, survey.anatomy)
      : await bakePuppet(file, scene, survey?.motions);
  return {
    files: [{ ...baked, standalone: true, creature: describeCreature(scene.boxes) }],
    problems: problemsOf(file, survey?.errors ?? [], scene.notices),
  };
}
