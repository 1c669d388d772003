import { UsageError } from "../../core/errors.ts";
import { lazy } from "../../core/memo.ts";
import { nearest } from "../../core/nearest.ts";
import { unknownKey } from "../../core/parameters.ts";
import type { Bake, Problem } from "../../loaders/bake/baked-file.ts";
import { stemOf } from "../../loaders/scene/file-types.ts";
import { PARAMETERS } from "../../locomotion/parameters/parameter-list.ts";
import type { Settings } from "../../locomotion/parameters/parameters.ts";
import { best } from "../../math/numbers.ts";
import { storedSettings } from "../file/presets.ts";
import { PROJECT_FILE, type Project } from "../file/schema.ts";
import { Character } from "./character.ts";
import { type Group, groupFiles, ledBy } from "./group-files.ts";
import { ambiguousNames, characterNames } from "./identity.ts";
import { MeasurementCache } from "./measurement-cache.ts";

/** A project's baked files, sorted into characters, with the project file's roles, loops and ranges applied. */
export interface Library {
  characters: Character[];
  problems: Problem[];
  /** What in the project file was passed over. */
  warnings: string[];
}

/** A library up to the point where it needs measurements, so that those can be made elsewhere first. */
export interface LibraryPlan {
  /** Their clips are final, and their skeletons may not be. */
  characters: Character[];
  groups: Group[];
  finish(): Library;
}

/** `folder` is the name of the project's folder, which a character without a file of its own is named after. */
export function buildLibrary(bake: Bake, project: Project, folder: string): Library {
  return planLibrary(bake, project, folder, new MeasurementCache()).finish();
}

export function planLibrary(
  { files, problems, cast }: Bake,
  project: Project,
  folder: string,
  measurements: MeasurementCache,
): LibraryPlan {
  const groups = groupFiles(files, cast);
  const names = characterNames(groups, project, folder);
  const warnings = ambiguousNames(groups, names, project, folder);
  const characters = groups.map(
    (group, i) => new Character(names[i], group, project, measurements, (message) => warnings.push(message)),
  );
  for (const [name, { tuning = {}, presets = {} }] of Object.entries(project.characters ?? {})) {
    const named = Object.entries(presets).map(([preset, values]) => [`the preset "${preset}"`, values] as const);
    for (const [place, values] of [["the tuning", tuning] as const, ...named]) {
      const unknown = Object.keys(values).filter((key) => !Object.hasOwn(PARAMETERS, key));
      warnings.push(...unknown.map((key) => `${PROJECT_FILE}: in ${place} of ${name}, ${unknownKey(PARAMETERS, key)}`));
    }
  }
  const finish = lazy(() => ({
    characters: characters.map((character, i) =>
      onWalkersSkeleton(
        character,
        groups[i],
        (group) => new Character(names[i], group, project, measurements, () => {}),
      ),
    ),
    problems,
    warnings,
  }));
  return { characters, groups, finish };
}

/**
 * Without a mesh, any file's skeleton could be the character's. Retargeting adds slide, so where the walk was captured
 * on other proportions, its own skeleton is taken instead.
 */
function onWalkersSkeleton(character: Character, group: Group, remake: (group: Group) => Character): Character {
  if (character.body.mesh || character.assets.every(({ scale }) => scale === 1)) return character;
  const { walk, run } = character.roles();
  const body = character.sourceOf(walk ?? run ?? null);
  return body === character.body ? character : remake({ ...group, files: ledBy(body, group.files) });
}

/** The character named, or whose model that is; or the project file's; or the one with most roles filled. undefined if there are none. */
export function pickCharacter({ characters }: Library, project: Project, name?: string): Character | undefined {
  const named = (wanted: string | undefined): Character | undefined =>
    characters.find((each) => each.name === wanted) ??
    characters.find((each) => each.name.toLowerCase() === wanted?.toLowerCase()) ??
    characters.find(({ body }) => [body.file, stemOf(body.file)].includes(wanted?.replaceAll("\\", "/") ?? ""));
  if (name !== undefined && characters.length > 0 && !named(name)) {
    const names = characters.map((each) => each.name);
    throw new UsageError(
      `There is no character "${name}". The nearest is "${nearest(name, names)}", of: ${names.join(", ")}.`,
    );
  }
  if (characters.length === 1) return characters[0];
  return (
    named(name) ??
    named(project.character) ??
    best(characters, (each) => Object.keys(each.roles()).length + (each.body.mesh ? 0.5 : 0))
  );
}

/** A character's tuning from the project file, with `overrides` on top. Unknown keys are passed over. */
export function settingsOf(project: Project, character: string, overrides: Settings = {}): Settings {
  return { ...storedSettings(project, character), ...overrides };
}
