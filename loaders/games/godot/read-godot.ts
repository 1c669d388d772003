import { sort } from "d3-array";
import { spread } from "../../../core/spread.ts";
import type { Game, GameCharacter, GameMessage, ModelImport } from "../../../locomotion/game/game.ts";
import { nodesOf } from "../../../locomotion/game/graph.ts";
import { mergeAlike } from "../merge-alike.ts";
import type { GameFolder } from "../source.ts";
import { checkGameLimit, orWhyNot } from "../unreadable.ts";
import { AnimatedSearch } from "./find-animated.ts";
import { GodotFile } from "./godot-file.ts";
import { Libraries } from "./library.ts";
import { Models } from "./model.ts";
import { openScripts } from "./node-scripts.ts";
import { Origins } from "./origins.ts";
import { type Project, readCharacter } from "./read-character.ts";
import { FILES_AT_ONCE, isKind, Resources } from "./resources.ts";
import { PackedScene, Scenes } from "./scene-tree.ts";

interface Found {
  character: GameCharacter;
  moves: boolean;
}

/** How sure a scene is to be met in the game. Lower is surer. */
const RANK = { main: 0, loaded: 1, other: 2, addon: 3 };
/** `config_version` since Godot 4.0. */
const GODOT_4 = 5;

/** Reads the characters of a Godot 4 project, with the one that its user most likely means first. */
export async function readGodot(folder: GameFolder): Promise<Game> {
  const resources = new Resources(folder);
  const settings = await resources.open("project.godot");
  const { messages } = resources;
  if (!(settings instanceof GodotFile) && settings.kind !== "missing") messages.push(settings);
  const project = settings instanceof GodotFile ? settings : undefined;
  const application = project?.section("application");
  const version = /"(\d+\.\d+[^"]*)"/.exec(application?.get("config/features").raw ?? "")?.[1] ?? null;
  const game: Game = { engine: "godot", version, characters: [], imports: {}, messages };
  if (Number(/^config_version\s*=\s*(\d+)/m.exec(project?.source.text ?? "")?.[1] ?? GODOT_4) < GODOT_4) {
    const text = "It is a Godot 3 project, and only Godot 4's are read. Open a copy in Godot 4, which converts it.";
    return { ...game, messages: [{ kind: "unsupported", file: "project.godot", text }] };
  }

  const [scenes, models] = [new Scenes(resources), new Models(resources)];
  const opened = await spread(resources.filesOf("scene"), FILES_AT_ONCE, scenes.open);
  const packed = opened.filter((scene) => scene instanceof PackedScene);
  messages.push(...opened.flatMap((scene) => (scene instanceof PackedScene ? [] : scene)), ...binaryScenes(resources));
  const scripts = await openScripts(
    models,
    packed.map(({ file }) => file),
  );
  const minor = Number(version?.split(".")[1] ?? Number.POSITIVE_INFINITY);
  const [libraries, origins] = [new Libraries(models), new Origins(models)];
  const reader: Project = { minor, models, scripts, libraries, origins, messages };
  const search = new AnimatedSearch(scenes, models, scripts);

  const main = await resources.locate(application?.get("run/main_scene").text ?? "");
  const { placed, loaded } = await usesOf(scenes, packed, [...scripts.catalog.texts.values()]);
  const absence = main ? await resources.absence(main) : null;
  if (absence) messages.push(absence);
  const found: (Found & { rank: number })[] = [];
  // A scene that is placed has its instances' values. Its own hold only where the game loads it too.
  for (const scene of packed) {
    const { path } = scene.file;
    if (path !== main && placed.has(path) && !loaded.has(path)) continue;
    const used = path === main ? RANK.main : loaded.has(path) ? RANK.loaded : undefined;
    const rank = used ?? (path.startsWith("addons/") ? RANK.addon : RANK.other);
    for (const one of await charactersIn(reader, search, scene)) found.push({ ...one, rank });
  }
  // A model that is moved about somewhere is only on show elsewhere, as in a menu.
  const moved = new Set(found.filter(({ moves }) => moves).map(({ character }) => character.model));
  const ordered = sort(
    found.filter(({ moves, character }) => moves || !moved.has(character.model)),
    ({ character }) => !character.player,
    ({ rank }) => rank,
    ({ character }) => !character.movement.paces.length && !character.rootMotion,
  );
  const characters = mergeAlike(ordered.map(({ character }) => character));
  const said = new Map([...messages, ...search.messages].map((message) => [JSON.stringify(message), message]));
  return { ...game, characters, imports: await importsOf(models, characters), messages: [...said.values()] };
}

async function charactersIn(reader: Project, search: AnimatedSearch, scene: PackedScene): Promise<Found[]> {
  const characters: Found[] = [];
  const refusal = await orWhyNot(async (): Promise<undefined> => {
    const rigs = await search.in(scene);
    const tops = new Set(rigs.flatMap(([{ rig, top }]) => (rig && top.type?.endsWith("Body3D") ? top : [])));
    checkGameLimit("characters", tops.size, scene.file.path);
    for (const mixers of rigs)
      for (const animated of mixers) {
        const character = await readCharacter(reader, animated, tops, scene.file.path);
        if (character === undefined) continue;
        if (character) characters.push({ character, moves: animated.moves || character.movement.paces.length > 0 });
        break;
      }
  });
  if (refusal) reader.messages.push(refusal);
  return characters;
}

/** The scenes that others instance or inherit, and those that a script, a field or an autoload names. */
async function usesOf(
  scenes: Scenes,
  packed: PackedScene[],
  texts: string[],
): Promise<{ placed: Set<string>; loaded: Set<string> }> {
  const { resources } = scenes;
  const [placed, loaded] = [new Set<string>(), new Set<string>()];
  for (const { file, instanced } of packed) {
    for (const link of file.all("ext_resource"))
      if (isKind(link.attribute("path") ?? "", "scene"))
        (instanced.has(link) ? placed : loaded).add(await resources.fileOf(link));
  }
  const written = texts.flatMap((text) => text.match(/uid:\/\/\w+|res:\/\/[^"':\n]+\.tscn/g) ?? []);
  for (const path of new Set(written)) loaded.add(await resources.locate(path, "", undefined, ["scene"]));
  return { placed, loaded };
}

function binaryScenes(resources: Resources): GameMessage[] {
  const [file, ...more] = resources.filesOf("binaryScene");
  const others = more.length ? ` So ${more.length > 1 ? `are ${more.length} more` : "is one more"}.` : "";
  const text = `It is a binary scene, which is not read.${others} If a character is in one, save it in Godot as .tscn.`;
  return file ? [{ kind: "binary", file, text }] : [];
}

async function importsOf(models: Models, characters: GameCharacter[]): Promise<Record<string, ModelImport>> {
  const clips = characters.flatMap(({ graph }) => nodesOf(graph)).filter((node) => node.kind === "clip");
  const imports: Record<string, ModelImport> = {};
  for (const file of new Set([...characters.map(({ model }) => model), ...clips.map(({ clip }) => clip.file)]))
    if (file) imports[file] = (await models.open(file)).import;
  return imports;
}
