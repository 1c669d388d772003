import type { Character } from "../project/library/character.ts";
import type { Entry } from "../project/library/clip-asset.ts";
import { distinct } from "../project/library/names.ts";
import { shortName } from "./report/format.ts";

/** A clip under the name that every export gives it. */
export interface NamedClip {
  name: string;
  entry: Entry;
}

/** The character's clips by their own names, less the armature that Blender puts first. Repeats are numbered. */
export function namedClips({ entries }: Character): NamedClip[] {
  const names = distinct(entries.map(({ name }) => shortName(name)));
  return entries.map((entry, i) => ({ name: names[i], entry }));
}
