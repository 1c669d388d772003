// What figures are of: the clip that a note names, the run of the course, and the playhead of each.

import { InputError } from "../../core/errors.ts";
import { shortName } from "../../core/format.ts";
import { perKey, perObject } from "../../core/memo.ts";
import { nearestHint } from "../../core/nearest.ts";
import type { Role } from "../../locomotion/states/registry.ts";
import type { Character } from "../../project/library/character.ts";
import type { ClipAsset } from "../../project/library/clip-asset.ts";
import { loadClip } from "../state/measuring.ts";
import { chosenOutcome, type Outcome } from "../state/outcome.ts";
import { Playhead } from "../state/playhead.ts";
import type { Store } from "../state/store.ts";

const playheads = perObject((_: Store) => perKey((_: string | undefined) => new Playhead()));

/** The playhead that a clip's stage and charts share; without a clip, the course's. */
export const playheadOf = (store: Store, clip?: string): Playhead => playheads(store)(clip);

/** The course on the present values; undefined until it has been run. It throws for a character that cannot be driven. */
export function requireOutcome(store: Store): Outcome | undefined {
  const outcome = chosenOutcome(store).value;
  if (outcome === null) store.character?.requireMoveset(store.settings);
  return outcome ?? undefined;
}

function findClip(character: Character, name: string): ClipAsset | undefined {
  return (
    (Object.hasOwn(character.roles(), name) && character.roles()[name as Role]) ||
    character.assets.find((each) => [each.id, each.name, shortName(each.name)].includes(name))
  );
}

/** The shortest name that means this clip and no other. */
export function nameOfClip(character: Character, asset: ClipAsset): string {
  const means = (name: string): boolean => findClip(character, name) === asset && !character.hasNamesake(asset);
  return [shortName(asset.name), asset.name].find(means) ?? asset.id;
}

/** The clip in that role, or else of that name, with its frames loaded. */
export async function clipOf(store: Store, character: Character, name: string): Promise<ClipAsset> {
  const asset = findClip(character, name);
  const names = character.assets.map((each) => each.name);
  if (!asset) throw unknown(`clip of ${character.name}`, name, names);
  if (!(await loadClip(store, asset))) throw new InputError(`${name} could not be loaded.`);
  return asset;
}

export function unknown(kind: string, name: string, known: readonly string[]): Error {
  return new InputError(`"${name}" is not a ${kind}.${nearestHint(String(name), known)}`);
}
