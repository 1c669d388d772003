import { UsageError } from "../../core/errors.ts";
import { nearestHint } from "../../core/nearest.ts";
import { doubtsOf } from "../../exporters/doubts.ts";
import { EXPORTS, type ExportName } from "../../exporters/formats.ts";
import { namedClips } from "../../exporters/gltf/clip-names.ts";
import type { GltfOptions } from "../../exporters/gltf/export-gltf.ts";
import { appearanceOf } from "../../project/file/appearance.ts";
import type { Project } from "../../project/file/schema.ts";
import type { Character } from "../../project/library/character.ts";
import type { ClipAsset } from "../../project/library/clip-asset.ts";
import { locate } from "../files/locate.ts";
import { tell } from "../output/printable.ts";
import { writeExport } from "../output/write-export.ts";
import { publishedSettings } from "../publish/settings.ts";
import { loadCourse } from "../support/load-course.ts";
import type { CharacterOptions } from "../support/options.ts";
import { expectShortRun } from "../support/short-run.ts";
import {
  loadMeshes,
  loadWorkspace,
  mentionWithheld,
  sourcesOf,
  subjectOf,
  type Workspace,
} from "../support/workspace.ts";

export interface ExportOptions extends CharacterOptions {
  to: ExportName;
  out: string;
  force?: true;
  inPlace?: true;
  rootMotion?: true;
  closeLoops?: true;
  alignPhase?: true;
  clean?: true;
  directions?: true;
  course?: string;
  clip?: string[];
  mesh: boolean;
}

/** The exports that move a character at its clips' speeds. */
const ENGINES = ["godot", "unity", "unreal", "json"];

/** What is left to do in the editor, for the exports that go onto a game's own character. */
const NEXT_STEPS: Record<string, string> = {
  "godot-lock": "In Godot, drag the _foot_lock.tscn file onto the root of the character's scene, and play.",
  "unity-lock":
    "Copy the Gaitbench~ folder into Packages as com.gaitbench.locomotion. In Unity, add Gaitbench > Foot Lock beside the Animator, and set its Contacts to the _contacts.json file.",
};

export async function run(path: string | undefined, options: ExportOptions): Promise<void> {
  expectShortRun();
  const course = options.course === undefined ? undefined : await loadCourse(options.course, locate(path));
  const workspace = await loadWorkspace(locate(path), options);
  const subject = subjectOf(workspace);
  // A preset belongs to one character.
  const alone = options.character !== undefined || options.preset !== undefined;
  const { closeLoops, alignPhase, clean, directions, mesh, out, force } = options;
  const { character } = subject;
  const meshed = mesh && EXPORTS[options.to].animated;
  if (meshed) await loadMeshes(workspace, [character]);
  const warnings = new Set(ENGINES.includes(options.to) || options.rootMotion ? doubtsOf(subject) : []);
  const gltf: GltfOptions = {
    motion: options.inPlace ? "in-place" : options.rootMotion ? "root" : undefined,
    closeLoops,
    alignPhase,
    clean,
    directions,
    course,
    clips: options.clip && clipsNamed(character, options.clip),
    mesh,
    appearance: appearanceOf(workspace.project, character.name),
    packArt: workspace.project.textures?.publishPacks,
    warn: (message) => warnings.add(message),
  };
  const subjects = alone ? [subject] : workspace.library.characters.map(workspace.subject);
  const project = alone ? settingsAlone(workspace, character) : workspace.project;
  const game = workspace.gameSubject();
  const make = (name: string) =>
    EXPORTS[options.to].write({ subject, subjects, project, game, gltf: { ...gltf, name } });
  if (meshed) mentionWithheld([character], workspace.project);
  const sources = [...sourcesOf(workspace), options.course ?? []].flat();
  await writeExport(make, { out, root: workspace.location.root, character, sources, force });
  for (const message of warnings) tell(`warning: ${message}`);
  if (NEXT_STEPS[options.to]) tell(NEXT_STEPS[options.to]);
}

/** The findings' table quotes the reasons for mutes, which may be about other characters. */
function settingsAlone({ location, project, stored, library }: Workspace, { original }: Character): Project {
  const others = location.file === null ? library.characters.filter((each) => each !== original) : null;
  const files = new Map(stored.files.map((each) => [each.file, each]));
  return publishedSettings(project, { chosen: [original], others, files, whole: others?.length === 0 });
}

/** By a clip's name in the export or in its file, or by its role. */
function clipsNamed(character: Character, names: readonly string[]): ClipAsset[] {
  const named = namedClips(character);
  const found = names.map((wanted) => {
    const match =
      named.find(({ name }) => name === wanted) ??
      named.find(({ asset }) => [asset.name, asset.id, character.roleOf(asset)].includes(wanted));
    if (match) return match.asset;
    const known = named.map(({ name }) => name);
    throw new UsageError(`--clip: ${character.name} has no clip "${wanted}".${nearestHint(wanted, known)}`);
  });
  return [...new Set(found)];
}
