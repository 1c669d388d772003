import { UsageError } from "../../core/errors.ts";
import { lazy } from "../../core/memo.ts";
import { nearest } from "../../core/nearest.ts";
import { unknownKey } from "../../core/parameters.ts";
import type { Bake, Problem } from "../../loaders/bake/baked-file.ts";
import { stemOf } from "../../loaders/scene/file-types.ts";
import type { Game } from "../../locomotion/game/game.ts";
import { PARAMETERS } from "../../locomotion/parameters/parameter-list.ts";
import type { Settings } from "../../locomotion/parameters/parameters.ts";
import { best } from "../../math/numbers.ts";
import { storedSettings } from "../file/presets.ts";
import { PROJECT_FILE, type Project } from "../file/schema.ts";
import { assignClips, type NamedGroup } from "./assign-clips.ts";
import { Character } from "./character.ts";
import { bodyOf, castOf, withGame } from "./game-cast.ts";
import { type Group, groupFiles, ledBy } from "./group-files.ts";
import { ambiguousNames, characterNames, pinsOf } from "./identity.ts";
import { depthOf } from "./likeness.ts";
import { MeasurementCache } from "./measurement-cache.ts";
import { asRead } from "./resize.ts";

/** A project's baked files, sorted into characters, with the project file's roles, loops and ranges applied. */
export interface Library {
  characters: Character[];
  problems: Problem[];
  /** What in the project file was passed over. */
  warnings: string[];
  game?: Game;
}

/** A library up to the point where it needs measurements, so that those can be made elsewhere first. */
export interface LibraryPlan {
  /** Their clips are final, and their skeletons may not be. */
  characters: Character[];
  /** Their files as guessed, which is what their names go by. */
  groups: Group[];
  finish(): Library;
}

/** `folder` is the name of the project's folder, which a character without a file of its own is named after. */
export function buildLibrary(bake: Bake, project: Project, folder: string): Library {
  return planLibrary(bake, project, folder, new MeasurementCache()).finish();
}

export function planLibrary(
  { files, problems, cast, game }: Bake,
  given: Project,
  folder: string,
  measurements: MeasurementCache,
): LibraryPlan {
  const pinned = pinsOf(given).map(({ file }) => file);
  const guessed = groupFiles(files, cast ?? (game && castOf(game, files)), pinned);
  const names = characterNames(guessed, given, folder);
  const project = game ? withGame(given, game, guessed, names) : given;
  const warnings = ambiguousNames(guessed, names, given, folder);
  const warn = (message: string): void => void warnings.push(message);
  const characters = assignClips(guessed, names, project, warn).map(
    (group) => new Character(group, project, measurements, warn),
  );
  const groups = characters.map(({ name }) => guessed[names.indexOf(name)]);
  for (const [name, { tuning = {}, presets = {} }] of Object.entries(project.characters ?? {})) {
    const named = Object.entries(presets).map(([preset, values]) => [`the preset "${preset}"`, values] as const);
    for (const [place, values] of [["the tuning", tuning] as const, ...named]) {
      const unknown = Object.keys(values).filter((key) => !Object.hasOwn(PARAMETERS, key));
      warnings.push(...unknown.map((key) => `${PROJECT_FILE}: in ${place} of ${name}, ${unknownKey(PARAMETERS, key)}`));
    }
  }
  const finish = lazy(() => {
    const remake = (group: NamedGroup): Character => new Character(group, project, measurements, () => {});
    const library = { characters: characters.map((each) => onWalkersSkeleton(each, remake)), problems, warnings, game };
    for (const character of game ? library.characters : []) character.library = library;
    return library;
  });
  return { characters, groups, finish };
}

/**
 * Without a mesh, any file's skeleton could be the character's. Retargeting adds slide, so where the walk was captured
 * on other proportions, its own skeleton is taken instead.
 */
function onWalkersSkeleton(character: Character, remake: (group: NamedGroup) => Character): Character {
  if (character.body.mesh || character.assets.every(({ scale }) => scale === 1)) return character;
  const { walk, run } = character.roles();
  const { group } = character;
  const body = asRead(character.sourceOf(walk ?? run ?? null));
  return group.files.indexOf(body) > 0 ? remake({ ...group, files: ledBy(body, group.files) }) : character;
}

/** The character named, or whose model that is; or the project file's; or the game's first; or else the likeliest. undefined if there are none. */
export function pickCharacter({ characters, game }: Library, project: Project, name?: string): Character | undefined {
  const inGame = (wanted?: string): Character | undefined => {
    const files = characters.flatMap(({ group }) => group.files);
    const asked = game?.characters.filter((each) => (wanted ?? each.name).toLowerCase() === each.name.toLowerCase());
    const [body] = asked?.flatMap((each) => bodyOf(each, files) ?? []) ?? [];
    return characters.find(({ group }) => group.files.includes(body));
  };
  const named = (wanted: string | undefined): Character | undefined =>
    characters.find((each) => each.name === wanted) ??
    characters.find((each) => each.name.toLowerCase() === wanted?.toLowerCase()) ??
    characters.find(({ body }) => [body.file, stemOf(body.file)].includes(wanted?.replaceAll("\\", "/") ?? "")) ??
    inGame(wanted ?? "");
  if (name !== undefined && characters.length > 0 && !named(name)) {
    if (game?.characters.some((each) => each.name.toLowerCase() === name.toLowerCase()))
      throw new UsageError(
        `The model of "${name}" could not be read. Leave out --character, and "gaitbench fix" says why.`,
      );
    const names = [...(game?.characters ?? []), ...characters].map((each) => each.name);
    throw new UsageError(
      `There is no character "${name}". The nearest is "${nearest(name, names)}", of: ${names.join(", ")}.`,
    );
  }
  if (characters.length === 1) return characters[0];
  return named(name) ?? named(project.character) ?? inGame() ?? best(characters, prominence);
}

/** A pack that is put in a sub-folder does not displace a character at the top that can be driven on its own clips. */
function prominence(character: Character): number {
  const { body, group } = character;
  const roles = character.roles();
  const resident = depthOf(body) === 0 && !body.standalone && group.lenders.length === 0 && (roles.walk ?? roles.run);
  return (resident ? 100 : 0) + Object.keys(roles).length + (body.mesh ? 0.5 : 0);
}

/** A character's tuning from the project file, with `overrides` on top. Unknown keys are passed over. */
export function settingsOf(project: Project, character: string, overrides: Settings = {}): Settings {
  return { ...storedSettings(project, character), ...overrides };
}
