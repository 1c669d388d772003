import { distinct } from "../../core/distinct.ts";
import { shortName } from "../../core/format.ts";
import type { Character } from "../../project/library/character.ts";
import type { ClipAsset } from "../../project/library/clip-asset.ts";

/** A clip under the name that every export gives it. */
export interface NamedClip {
  name: string;
  asset: ClipAsset;
}

/** The character's clips by their own names, less the armature that Blender puts first. Repeats are numbered. */
export function namedClips({ assets }: Character): NamedClip[] {
  const names = distinct(assets.map(({ name }) => shortName(name)));
  return assets.map((asset, i) => ({ name: names[i], asset }));
}
