// The allow-list of a report. The data loaders and findings.html see a project only as `Contents`, and a report's are
// put together here field by field, so what is added to a project later stays out until it is named in this folder,
// or by a mesh pass.

import { basename } from "node:path";
import type { Problem, StoredFile } from "../../loaders/bake/baked-file.ts";
import { parseProject } from "../../project/file/parse.ts";
import { PROJECT_FILE, type Project } from "../../project/file/schema.ts";
import { sortSettings } from "../../project/file/sections.ts";
import type { Character } from "../../project/library/character.ts";
import { gameFilesOf } from "../../project/library/game-cast.ts";
import type { Group } from "../../project/library/group-files.ts";
import { type Library, pickCharacter, planLibrary, settingsOf } from "../../project/library/library.ts";
import { MeasurementCache } from "../../project/library/measurement-cache.ts";
import { openBake, type ReadBlob, type StoredBake } from "../../project/library/stored.ts";
import { WITHHELD } from "../../project/site.ts";
import { MESH_PASSES } from "../baking/mesh-passes.ts";
import type { OpenProject } from "../baking/open-project.ts";
import { hash } from "../cache/hash.ts";
import { borrowedFile } from "./borrowed.ts";
import type { Call } from "./call.ts";
import { publishedGame, setupFiles } from "./game.ts";
import { publishedMesh } from "./mesh.ts";
import { pinRoles, publishedSettings } from "./settings.ts";

/** All that a site may know of its project. */
export interface Contents {
  /** The name of the project's folder; null where the site holds only a part of the project. */
  folder: string | null;
  project: Project;
  /** The project file as it is on disk, or what a report publishes of it; null if there is none. */
  text: string | null;
  stored: StoredBake;
  library: Library;
  measurements: MeasurementCache;
  /** The files whose hashes are listed. */
  inputs: string[];
  read: ReadBlob;
}

/** `open` shows everything, to its own user. */
export function wholeContents(opened: OpenProject, { location }: Call): Contents {
  const { project, text, stored, library, measurements, files, sidecars, blobStore } = opened;
  const inputs = [...files, ...sidecars, ...setupFiles(library.game), PROJECT_FILE];
  return {
    folder: basename(location.root),
    project,
    text,
    stored,
    library,
    measurements,
    inputs,
    read: blobStore.read,
  };
}

/** Whether a report is of the project, and not of some characters or one file in it. */
export const isWhole = ({ location, only }: Call): boolean => location.file === null && only === undefined;

export function chosenCharacters({ library, project }: OpenProject, { only }: Call): Character[] {
  const named = only?.map((name) => pickCharacter(library, project, name));
  return library.characters.filter((each) => named?.includes(each) ?? true);
}

export async function reportContents(opened: OpenProject, call: Call): Promise<Contents> {
  const whole = isWhole(call);
  const chosen = chosenCharacters(opened, call);
  const others = opened.library.characters.filter((each) => !chosen.includes(each));
  const game = publishedGame(opened, call, chosen);
  const played = game?.characters.flatMap(gameFilesOf).filter((file) => opened.files.includes(file)) ?? [];
  const own = new Set([...chosen.flatMap(({ files }) => files.map(({ file }) => file)), ...played]);
  const groups = chosen.map(({ group }) => group);
  const meshes = await publishedMeshes(opened, call, chosen, others);

  /** By path in the project. */
  const files = new Map<string, StoredFile>();
  const packArt = Boolean(opened.project.textures?.publishPacks && !call.meshless);
  let borrowings = 0;
  for (const source of opened.stored.files) {
    const borrowers = chosen.filter((_, i) => groups[i].borrowed.some(({ file }) => file === source.file));
    if (own.has(source.file)) files.set(source.file, ownFile(source, meshes.get(source.file), call, packArt));
    else if (borrowers.length > 0) {
      const lender = others.find((each) => each.files.some(({ file }) => file === source.file)) as Character;
      files.set(source.file, borrowedFile(source, ++borrowings, lender.name, borrowers));
    }
  }
  const pathsOf = (list: Group["files"]): string[] => list.map(({ file }) => files.get(file)?.file ?? "");
  const stored: StoredBake = {
    files: [...files.values()],
    problems: opened.stored.problems.filter(
      (problem) =>
        (own.has(problem.file) || whole || problem.file === call.location.file) && !namesPack(problem, opened),
    ),
    game,
    // Without the other files, these could be grouped otherwise.
    cast: whole
      ? undefined
      : groups.map((group) => ({ files: pathsOf(group.files), borrowed: pathsOf(group.borrowed) })),
  };

  const sources = new Map([...files].map(([source, { file }]) => [file, source]));
  const made = new Map([...meshes.values()].map(({ id, glb }) => [id, glb]));
  const read: ReadBlob = (id, file) => made.get(id) ?? opened.blobStore.read(id, sources.get(file) ?? file);
  const bake = openBake(stored, read);
  const folder = whole ? basename(call.location.root) : null;
  // It lists only the measurements that are asked for.
  const measurements = new MeasurementCache(opened.measurements.list());
  const overrides = sortSettings(call.set).tuning;
  const libraryOf = (project: Project): Library => {
    const plan = planLibrary(bake, project, folder ?? "", measurements);
    for (const { name, assets } of [...plan.characters, ...plan.finish().characters]) {
      const tunings = [{}, settingsOf(project, name), settingsOf(project, name, overrides)];
      for (const asset of assets) for (const tuning of tunings) void [asset.measured(tuning), asset.scale];
    }
    return plan.finish();
  };
  const known = call.location.file === null ? others : null;
  const settings = publishedSettings(opened.project, { chosen, others: known, files, whole, game });
  if (!whole && groups.some(({ borrowed }) => borrowed.length > 0))
    pinRoles(settings, chosen, libraryOf(settings).characters);
  const { project } = parseProject(JSON.stringify(settings));
  const inputs = whole
    ? [...opened.files, ...opened.sidecars, PROJECT_FILE]
    : [...own].flatMap((file) => [file, ...(opened.sidecarsOf.get(file) ?? []), ...(meshes.get(file)?.inputs ?? [])]);
  inputs.push(...setupFiles(game));
  const text = `${JSON.stringify(project, null, 2)}\n`;
  return { folder, project, text, stored, library: libraryOf(project), measurements, inputs, read };
}

/** `inputs` are the files besides its own that it draws on. */
type Mesh = Awaited<ReturnType<typeof publishedMesh>> & { id: string };

/** By the path of each character's body. */
async function publishedMeshes(
  { project, blobStore }: OpenProject,
  { location, meshless }: Call,
  chosen: readonly Character[],
  others: readonly Character[],
): Promise<Map<string, Mesh>> {
  const meshes = new Map<string, Mesh>();
  for (const character of meshless ? [] : chosen) {
    const { body } = character;
    const blob = body.stored?.mesh?.blob;
    if (!blob) continue;
    const source = await blobStore.fetch(blob.id, body.file);
    const { glb, inputs } = await publishedMesh({ location, project, character, others, glb: source });
    meshes.set(body.file, { id: hash(glb), glb, inputs });
  }
  return meshes;
}

function ownFile(source: StoredFile, published: Mesh | undefined, { meshless }: Call, packArt: boolean): StoredFile {
  const { file, rig, guesses, bones, clips, generated, standalone, puppet, mesh, rigId, skeletonId, knowsSoles } =
    source;
  const blob = published ? { id: published.id, bytes: published.glb.length } : WITHHELD;
  const added = MESH_PASSES.all.map((pass) => pass.publishFile?.(source, { meshes: !meshless, packArt }));
  return {
    ...{ file, rig, guesses, bones, clips, generated, standalone, puppet, rigId, skeletonId, knowsSoles },
    mesh: mesh && { blob, vertices: mesh.vertices },
    ...Object.assign({}, ...added),
  };
}

/** A message about a resource pack calls it by the last step of its path. */
function namesPack({ message }: Problem, { project }: OpenProject): boolean {
  const names = (project.textures?.packs ?? []).map((pack) => basename(pack.replaceAll("\\", "/")));
  return names.some((name) => message.startsWith(`${name}/`) || message.includes(`pack ${name} `));
}
