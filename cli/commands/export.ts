import { type Command, Option } from "commander";
import { UsageError } from "../../core/errors.ts";
import { nearest } from "../../core/nearest.ts";
import { EXPORTS, type ExportName } from "../../exporters/formats.ts";
import { appearanceOf } from "../../project/file/appearance.ts";
import type { Project } from "../../project/file/schema.ts";
import type { Character } from "../../project/library/character.ts";
import type { ClipAsset } from "../../project/library/clip-asset.ts";
import type { OpenProject } from "../baking/open-project.ts";
import { type Location, locate } from "../files/locate.ts";
import { printable } from "../output/printable.ts";
import {
  type CharacterOptions,
  characterOption,
  collect,
  forceOption,
  presetOption,
  setOption,
} from "../support/options.ts";

interface ExportOptions extends CharacterOptions {
  to: ExportName;
  out: string;
  force?: true;
  inPlace?: true;
  rootMotion?: true;
  closeLoops?: true;
  alignPhase?: true;
  clean?: true;
  course?: string;
  clip?: string[];
  mesh: boolean;
}

const glbOptions = (): Option[] => [
  new Option("--in-place", "take the travel out of every clip").conflicts("rootMotion"),
  new Option("--root-motion", "give every clip that travels root motion, at its measured speed"),
  new Option("--close-loops", "make each loop's end meet its start"),
  new Option("--align-phase", "start every gait as the left foot passes the right"),
  new Option("--clean", "take the slide out of the clips themselves"),
  new Option("--course <name-or-file>", "add a recorded run of a course, such as standard"),
  new Option("--clip <name>", "write only this clip; repeatable").argParser(collect),
  new Option("--no-mesh", "write the skeleton without the mesh"),
];

export function register(program: Command): void {
  const command = program
    .command("export")
    .description("write files for your engine or for analysis")
    .argument("[path]", "a folder of clips, or one file (default: the demo)")
    .addOption(new Option("--to <format>", "what to write").choices(Object.keys(EXPORTS)).default("json"))
    .requiredOption("--out <dir>", "the folder to write to")
    .addOption(forceOption())
    .addOption(characterOption())
    .addOption(presetOption())
    .addOption(setOption());
  for (const option of glbOptions()) command.addOption(option.helpGroup("Options for the GLB:"));
  command.action((path: string | undefined, options: ExportOptions) => {
    const stray = glbOptions().find((option) => command.getOptionValueSource(option.attributeName()) === "cli");
    if (stray && !EXPORTS[options.to].animated)
      throw new UsageError(`${stray.long} changes the GLB, and --to ${options.to} writes none. Try --to gltf.`);
    return run(path, options);
  });
}

async function run(path: string | undefined, options: ExportOptions): Promise<void> {
  const { loadCourse } = await import("../support/load-course.ts");
  const { loadWardrobes, loadWorkspace, mentionPackArt, sourcesOf, subjectOf } = await import(
    "../support/workspace.ts"
  );
  const { writeExport } = await import("../output/write-export.ts");
  const location = locate(path);
  const course = options.course === undefined ? undefined : await loadCourse(options.course);
  const workspace = await loadWorkspace(location, options);
  const subject = subjectOf(workspace, location);
  // A preset belongs to one character.
  const alone = options.character !== undefined || options.preset !== undefined;
  const { inPlace, rootMotion, closeLoops, alignPhase, clean, mesh } = options;
  if (mesh && EXPORTS[options.to].animated) await loadWardrobes(location, workspace.opened, [subject.character]);
  const clips = options.clip && (await clipsNamed(subject.character, options.clip));
  const warnings = new Set<string>();
  const project = alone ? await settingsAlone(location, workspace.opened, subject.character) : workspace.opened.project;
  const make = (name: string) =>
    EXPORTS[options.to].write({
      subject,
      subjects: alone ? [subject] : workspace.library.characters.map(workspace.subject),
      project,
      gltf: {
        name,
        motion: inPlace ? "in-place" : rootMotion ? "root" : undefined,
        closeLoops,
        alignPhase,
        clean,
        course,
        clips,
        mesh,
        appearance: appearanceOf(workspace.opened.project, subject.character.name),
        packArt: workspace.opened.project.textures?.publishPacks,
        warn: (message) => warnings.add(message),
      },
    });
  if (mesh && EXPORTS[options.to].animated) mentionPackArt([subject.character], workspace.opened.project);
  const sources = [...sourcesOf(location, workspace.opened), options.course ?? []].flat();
  const { out, force } = options;
  await writeExport(make, { out, root: location.root, character: subject.character, sources, force });
  for (const message of warnings) console.error(printable(`warning: ${message}`));
}

/** The findings' table quotes the reasons for mutes, which may be about other characters. */
async function settingsAlone(
  { file }: Location,
  { project, stored, library }: OpenProject,
  { original }: Character,
): Promise<Project> {
  const { publishedSettings } = await import("../publish/settings.ts");
  const others = file === null ? library().characters.filter((each) => each !== original) : null;
  const files = new Map(stored.files.map((each) => [each.file, each]));
  return publishedSettings(project, { chosen: [original], others, files, whole: others?.length === 0 });
}

/** By a clip's name in the export or in its file, or by its role. */
async function clipsNamed(character: Character, names: readonly string[]): Promise<ClipAsset[]> {
  const named = (await import("../../exporters/gltf/clip-names.ts")).namedClips(character);
  const found = names.map((wanted) => {
    const match =
      named.find(({ name }) => name === wanted) ??
      named.find(({ asset }) => [asset.name, asset.id, character.roleOf(asset)].includes(wanted));
    if (match) return match.asset;
    const hint = nearest(
      wanted,
      named.map(({ name }) => name),
    );
    throw new UsageError(
      `--clip: ${character.name} has no clip "${wanted}".${hint ? ` The nearest is "${hint}".` : ""}`,
    );
  });
  return [...new Set(found)];
}
