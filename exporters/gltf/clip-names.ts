import { distinct } from "../../core/distinct.ts";
import { shortName } from "../../core/format.ts";
import type { Character } from "../../project/library/character.ts";
import type { ClipAsset } from "../../project/library/clip-asset.ts";

/** The clips as every export names them: without the armature that Blender puts first, and with repeats numbered. */
export function namedClips({ assets }: Character): { name: string; asset: ClipAsset }[] {
  const names = distinct(assets.map(({ name }) => shortName(name)));
  return assets.map((asset, i) => ({ name: names[i], asset }));
}
