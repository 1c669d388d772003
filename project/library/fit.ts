import type { Retargeting } from "../../animation/retarget.ts";
import type { BakedFile } from "../../loaders/bake/baked-file.ts";
import type { MeasurementCache } from "./measurement-cache.ts";
import { planOf, type Recipe } from "./recipe.ts";

/** In legs: a file's guessed floor that is this near the character's is taken to be the same one. */
const FLOOR_DOUBT = { standing: 0.1, posed: 0.3 };

/** How a file's skeleton compares with the character's. */
export function fitOf(
  source: BakedFile,
  body: BakedFile,
  measurements: MeasurementCache,
): Pick<Retargeting, "exact" | "scale"> {
  const key = source.stored && body.stored ? `fit ${source.stored.rigId} ${body.stored.rigId}` : null;
  return measurements.remember(key, () => {
    const { exact, scale } = planOf(source.rig, body.rig);
    return { exact, scale };
  });
}

/** A file without skin knows less of its own skeleton than the character's file does: how it stands, and maybe its unit. */
export function adoptionOf(source: BakedFile, body: BakedFile, measurements: MeasurementCache): Recipe["adopted"] {
  if (source === body || !body.mesh) return null;
  const { exact, scale } = fitOf(source, body, measurements);
  if (!exact || (scale !== 1 && !source.guesses.unit.doubt)) return null;
  const guessedFloor = source.guesses.floor.value - body.guesses.floor.value;
  const doubt = source.rig.restStands ? FLOOR_DOUBT.standing : FLOOR_DOUBT.posed;
  return { from: source.rig, lift: Math.abs(guessedFloor) < doubt * source.rig.legLength ? guessedFloor : 0 };
}
