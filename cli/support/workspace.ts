import { resolve } from "node:path";
import { InputError, UsageError } from "../../core/errors.ts";
import { formatNames } from "../../loaders/bake/formats.ts";
import { storedSettings } from "../../project/file/presets.ts";
import { PROJECT_FILE, type Project } from "../../project/file/schema.ts";
import { sortSettings } from "../../project/file/sections.ts";
import { type GameSubject, gameSubjects, pickGameSubject } from "../../project/game/game-subject.ts";
import type { Character } from "../../project/library/character.ts";
import { pickCharacter, settingsOf } from "../../project/library/library.ts";
import { type Subject, subjectFor } from "../../project/library/subject.ts";
import { unmatchedSettings } from "../../project/library/unmatched.ts";
import { MESH_PASSES, prepareMeshes } from "../baking/mesh-passes.ts";
import { type OpenProject, openProject } from "../baking/open-project.ts";
import type { Location } from "../files/locate.ts";
import { printable, tell } from "../output/printable.ts";
import { clearBar, showBar } from "../output/progress.ts";
import { tellGameMessages } from "./game-messages.ts";
import { type CharacterOptions, readFlag } from "./options.ts";

export interface Workspace extends OpenProject {
  location: Location;
  /** The count of files with an error. */
  failed: number;
  /** The one asked for, or else the default; undefined if no file gave one. */
  character(): Character | undefined;
  /** Likewise, among the game's own characters; undefined where the folder is no game. */
  gameSubject(): GameSubject | undefined;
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
  if (location.demo) tell("No PATH given, so this is the demo: Pip and some box creatures, all generated.");
  const opened = await openProject(location, { progress: showProgress, only, overrides }).finally(clearBar);
  const { project, bake, library } = opened;
  for (const { file, severity, message } of bake.problems)
    tell(`${severity === "error" ? "error" : "info"}: ${file}: ${message}`);
  tellGameMessages(library.game?.messages ?? []);
  const unmatched = location.file === null ? unmatchedSettings(project, library) : [];
  for (const warning of [...opened.warnings, ...library.warnings, ...unmatched]) tell(`warning: ${warning}`);
  // Both throw here, before any output, on a name or a value that is wrong.
  if (options.character !== undefined) pickCharacter(library, project, options.character);
  for (const { name } of library.characters) settingsOf(project, name);
  return {
    ...opened,
    location,
    failed: new Set(bake.problems.filter(({ severity }) => severity === "error").map(({ file }) => file)).size,
    character: () => pickCharacter(library, project, options.character),
    gameSubject: () =>
      pickGameSubject(
        gameSubjects(library, project),
        pickCharacter(library, project, options.character),
        options.character ?? project.character,
      ),
    subject: (character) =>
      subjectFor(character, { ...storedSettings(project, character.name, options.preset), ...overrides }),
  };
}

/** For commands that work on one character: names it, and sets the exit status if some file failed. */
export function subjectOf(workspace: Workspace): Subject {
  if (workspace.files.length === 0) throw new UsageError(EMPTY_FOLDER(workspace.location));
  const character = workspace.character();
  if (!character) throw new InputError("None of the files holds a character.");
  const others = workspace.library.characters.filter((each) => each !== character).map(({ name }) => name);
  const hint = others.length > 0 ? ` (--character picks another: ${others.join(", ")})` : "";
  tell(`Character: ${character.name}${hint}`);
  if (workspace.failed > 0) process.exitCode = 1;
  return workspace.subject(character);
}

/** Prepares the characters' meshes for drawing or export, and names on stderr what is wrong with them. */
export async function loadMeshes(workspace: Workspace, characters = workspace.library.characters): Promise<void> {
  await prepareMeshes(workspace.location, workspace, characters);
  for (const character of characters)
    for (const pass of MESH_PASSES.all)
      for (const { file, message } of (await pass.problems?.(character, workspace.project)) ?? [])
        tell(`warning: ${file}, on ${character.name}: ${message}`);
}

/** The files that a project was read from. */
export function sourcesOf({ location: { root }, files, sidecars, gameSources }: Workspace): string[] {
  return [...files, ...sidecars, ...gameSources.keys(), PROJECT_FILE].map((file) => resolve(root, file));
}

export function EMPTY_FOLDER({ root, file }: Location): string {
  if (file !== null) return `${file} is not a clip file. Give a folder, or an ${formatNames()} file.`;
  return `No clips in ${root}. Put your character and its animations there as ${formatNames()} files, or run "gaitbench sample" on the folder to fetch some.`;
}

/** Says what a report or an export leaves out. */
export function mentionWithheld(characters: readonly Character[], project: Project): void {
  for (const text of MESH_PASSES.all.flatMap((pass) => pass.withheld?.(characters, project) ?? []))
    tell(`note: ${text}`);
}

function showProgress(file: string, done: number, total: number, doing: string): void {
  showBar(done / total, `${doing} ${done + 1}/${total} ${printable(file)}`);
}
