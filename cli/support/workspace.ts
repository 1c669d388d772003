import { resolve } from "node:path";
import { InputError, UsageError } from "../../core/errors.ts";
import { sortSettings } from "../../features/encounters/project/stored.ts";
import { FORMAT_NAMES } from "../../loaders/scene/file-types.ts";
import { appearanceOf } from "../../project/file/appearance.ts";
import { storedSettings } from "../../project/file/presets.ts";
import { PROJECT_FILE, type Project } from "../../project/file/schema.ts";
import type { Character } from "../../project/library/character.ts";
import { type Library, pickCharacter, settingsOf } from "../../project/library/library.ts";
import { type Subject, subjectFor } from "../../project/library/subject.ts";
import { unmatchedSettings } from "../../project/library/unmatched.ts";
import { type OpenProject, openProject } from "../baking/open-project.ts";
import type { Location } from "../files/locate.ts";
import { printable } from "../output/printable.ts";
import { clearBar, showBar } from "../output/progress.ts";
import { type CharacterOptions, readFlag } from "./options.ts";

export interface Workspace {
  /** Counts of the clip files found, and of those with an error. */
  found: number;
  failed: number;
  library: Library;
  opened: OpenProject;
  /** The one asked for, or else the default; undefined if no file gave one. */
  character(): Character | undefined;
  /** A character with its tuning or preset from the project file, and `--set`. */
  subject(character: Character): Subject;
}

/** Bakes a location, with progress, warnings and each unreadable file on stderr. `only` is as in `openProject`. */
export async function loadWorkspace(
  location: Location,
  options: CharacterOptions,
  only?: string[],
): Promise<Workspace> {
  const overrides = readFlag("--set", () => sortSettings(options.set)).tuning;
  const tell = (message: string): void => console.error(printable(message));
  if (location.demo) tell("No PATH given, so this is the demo: Pip and some box creatures, all generated.");
  const opened = await openProject(location, showProgress, only, overrides).finally(clearBar);
  const { project, files, bake } = opened;
  const library = opened.library();
  for (const { file, severity, message } of bake.problems)
    tell(`${severity === "error" ? "error" : "note"}: ${file}: ${message}`);
  const unmatched = location.file === null ? unmatchedSettings(project, library) : [];
  for (const warning of [...opened.warnings, ...library.warnings, ...unmatched]) tell(`warning: ${warning}`);
  // Both throw here, before any output, on a name or a value that is wrong.
  if (options.character !== undefined) pickCharacter(library, project, options.character);
  for (const { name } of library.characters) settingsOf(project, name);
  return {
    found: files.length,
    failed: new Set(bake.problems.filter(({ severity }) => severity === "error").map(({ file }) => file)).size,
    library,
    opened,
    character: () => pickCharacter(library, project, options.character),
    subject: (character) =>
      subjectFor(character, { ...storedSettings(project, character.name, options.preset), ...overrides }),
  };
}

/** For commands that work on one character: names it, and sets the exit status if some file failed. */
export async function loadSubject(location: Location, options: CharacterOptions): Promise<Subject> {
  return subjectOf(await loadWorkspace(location, options), location);
}

export function subjectOf(workspace: Workspace, location: Location): Subject {
  if (workspace.found === 0) throw new UsageError(EMPTY_FOLDER(location));
  const character = workspace.character();
  if (!character) throw new InputError("None of the files holds a character.");
  const others = workspace.library.characters.filter((each) => each !== character).map(({ name }) => name);
  console.error(
    printable(
      `Character: ${character.name}${others.length > 0 ? ` (--character picks another: ${others.join(", ")})` : ""}`,
    ),
  );
  if (workspace.failed > 0) process.exitCode = 1;
  return workspace.subject(character);
}

/** Fits the characters' wardrobe folders, and names on stderr what cannot be worn. */
export async function loadWardrobes(
  location: Location,
  opened: OpenProject,
  characters?: readonly Character[],
): Promise<void> {
  const { stockWardrobes } = await import("../../features/wardrobe/node/wardrobes.ts");
  const { wornBy } = await import("../../features/wardrobe/fitting/wear.ts");
  await stockWardrobes(location, opened, characters);
  for (const { name, body } of characters ?? opened.library().characters)
    for (const { file, message } of wornBy(body, appearanceOf(opened.project, name)).problems)
      console.error(printable(`warning: ${file}, on ${name}: ${message}`));
}

/** The files that a project was read from. */
export function sourcesOf({ root }: Location, { files, sidecars }: OpenProject): string[] {
  return [...files, ...sidecars, PROJECT_FILE].map((file) => resolve(root, file));
}

export function EMPTY_FOLDER({ root, file }: Location): string {
  if (file !== null) return `${file} is not a clip file. Give a folder, or an ${FORMAT_NAMES} file.`;
  return `No clips in ${root}. Put your character and its animations there as ${FORMAT_NAMES} files, or run \`gaitbench sample\` on the folder to fetch some.`;
}

/** Says whose art a report or an export leaves out. */
export function mentionPackArt(characters: readonly Character[], { textures }: Project): void {
  const names = characters
    .filter(({ body }) => body.creature?.sheets.some((sheet) => sheet.packPng))
    .map(({ name }) => name);
  if (names.length === 0 || textures?.publishPacks) return;
  console.error(
    printable(
      `note: art from resource packs is left out, so a stand-in is worn by ${names.join(", ")}. If its licence allows, set textures.publishPacks to true in gaitbench.json.`,
    ),
  );
}

function showProgress(file: string, done: number, total: number, doing: string): void {
  showBar(done / total, `${doing} ${done + 1}/${total} ${printable(file)}`);
}
