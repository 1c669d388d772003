import type { BakedFile } from "../../loaders/bake/baked-file.ts";
import type { ClipAsset } from "../../project/library/clip-asset.ts";

const foundByFeet = ({ guesses }: BakedFile): boolean => guesses.floor.reason.startsWith("where the feet plant");

/** Metres that baking lowered a clip by to set its feet down, which an engine will not do. */
export function floorShift({ source, recipe }: ClipAsset, body: BakedFile): number {
  if (!foundByFeet(source) || recipe.range) return 0;
  return source.guesses.floor.value - (recipe.adopted?.lift ?? 0) - (foundByFeet(body) ? 0 : body.guesses.floor.value);
}
