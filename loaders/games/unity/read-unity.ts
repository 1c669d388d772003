import { sort } from "d3-array";
import { perKey } from "../../../core/memo.ts";
import type { Game, GameCharacter, GameMessage, ModelImport } from "../../../locomotion/game/game.ts";
import { type GameClip, nodesOf } from "../../../locomotion/game/graph.ts";
import { stemOf } from "../../scene/file-types.ts";
import { fold } from "../../scene/sidecars.ts";
import { mergeAlike } from "../merge-alike.ts";
import { applyScripts } from "../scripts/apply-scripts.ts";
import { readScripts } from "../scripts/read-scripts.ts";
import type { GameFolder } from "../source.ts";
import { orWhyNot } from "../unreadable.ts";
import { Assets, isKind } from "./assets.ts";
import { type Animated, type AnimatorSearch, findAnimators, scaleOf } from "./find-animators.ts";
import { type SceneObject, Scope, type Template } from "./hierarchy.ts";
import { type Controller, readController } from "./read-controller.ts";
import { pathFrom, scriptUses } from "./script-uses.ts";
import { Templates } from "./templates.ts";
import { CLASS, referencesIn, UnityFile } from "./unity-file.ts";

/** A character, and how sure it is to be met in the game. Lower is surer. */
interface Ranked {
  character: GameCharacter;
  rank: number;
}

const RANK = { built: 0, spawned: 1, inactive: 2, scene: 3, prefab: 4, controller: 5 };

/** Reads the characters of a Unity project, with the one that its user most likely means first. */
export async function readUnity(folder: GameFolder): Promise<Game> {
  const assets = new Assets(folder);
  const templates = new Templates(assets);
  const controllerAt = perKey((file: string) => readController(templates, file));
  const used = new Set<string>();
  const search: AnimatorSearch = {
    templates,
    messages: assets.messages,
    async controllerWith(guid) {
      const file = await assets.find(guid, "controller");
      const controller = file ? await controllerAt(file) : undefined;
      if (file && controller) used.add(file).add(controller.file ?? file);
      return controller;
    },
  };

  const found: Ranked[] = [];
  async function add(template: Template, rank: number): Promise<void> {
    const refusal = await orWhyNot(() => addEach(template, rank));
    if (refusal) templates.passOver(refusal);
  }
  async function addEach(template: Template, rank: number): Promise<undefined> {
    for (const animated of await findAnimators(search, new Scope(template))) {
      const active = animated.animator.lineage.every((object) => object.property("m_IsActive")?.on !== false);
      const character = await characterOf(assets, animated, template.path);
      found.push({ character, rank: active ? rank : Math.max(rank, RANK.inactive) });
    }
  }

  // A prefab that is placed has its instances' values. Its own hold only where a script makes copies of it.
  const [placed, spawned] = [new Set<string>(), new Set<string | undefined>()];
  async function noteUses({ file, instances }: Template): Promise<void> {
    for (const { path } of instances.values()) placed.add(path);
    const scripts = file?.all(CLASS.monoBehaviour).flatMap(({ text }) => referencesIn(text)) ?? [];
    const overrides = referencesIn(file?.source.text ?? "", "objectReference:\\s+");
    for (const guid of new Set([...scripts, ...overrides].map((one) => one.guid)))
      spawned.add(await assets.find(guid, "prefab", "controller"));
  }
  const isLoaded = (path: string): boolean => spawned.has(path) || path.includes("/Resources/");

  const scenes = [...assets.filesOf("scene"), ...assets.absent("scene")];
  const built = (await scenesInBuild(assets)).flatMap((path) => scenes.filter((scene) => fold(scene) === fold(path)));
  for (const path of new Set([...built, ...scenes])) {
    const template = await templates.scene(path);
    await noteUses(template);
    await add(template, built.includes(path) ? RANK.built : RANK.scene);
  }
  const prefabs = assets.filesOf("prefab");
  for (const path of prefabs) await noteUses(await templates.prefab(path));
  for (const path of prefabs) {
    const loaded = isLoaded(path);
    if (loaded || !placed.has(path)) await add(await templates.prefab(path), loaded ? RANK.spawned : RANK.prefab);
  }
  // Packs come with controllers for all their clips. One counts only if a script or an unread scene may be using it.
  const unsure = !found.length || templates.unread;
  for (const path of assets.filesOf("controller").filter((file) => !used.has(file) && (unsure || isLoaded(file)))) {
    const controller = await controllerAt(path);
    const character = "graph" in controller ? await unusedCharacter(templates, path, controller) : null;
    if (character) found.push({ character, rank: RANK.controller });
    else if (!("graph" in controller)) assets.messages.push(controller);
  }

  const ordered = sort(
    found,
    ({ character }) => !character.player,
    ({ rank }) => rank,
    ({ character }) => !character.movement.paces.length && !character.rootMotion,
  );
  const characters = mergeAlike(ordered.map(({ character }) => character));
  const version = /^m_EditorVersion: *(\S+)/m.exec(
    (await assets.text("ProjectSettings/ProjectVersion.txt")) ?? "",
  )?.[1];
  const imports = await importsOf(templates, characters);
  return {
    engine: "unity",
    version: version ?? null,
    characters,
    imports,
    messages: distinct(assets.messages),
  };
}

async function scenesInBuild(assets: Assets): Promise<string[]> {
  const file = await assets.read("ProjectSettings/EditorBuildSettings.asset");
  // The scripts' reader takes the physics step from the second.
  for (const each of [file, await assets.read("ProjectSettings/TimeManager.asset")])
    if ("kind" in each && (each.kind === "unsupported" || each.kind === "lfs")) assets.messages.push(each);
  const [settings] = file instanceof UnityFile ? file.objects().values() : [];
  const scenes = settings?.body.get("m_Scenes").items ?? [];
  return scenes.filter((scene) => scene.get("enabled").on).map((scene) => scene.get("path").text);
}

const bare = (name: string, scene: string, { file, graph, parameters }: Controller): GameCharacter => ({
  name,
  scene,
  alsoIn: [],
  graphFile: file,
  model: null,
  scale: 1,
  rootMotion: false,
  graph,
  parameters,
  movement: { paces: [], feeds: [], unread: [], facing: "travel" },
  player: false,
  messages: [],
});

async function characterOf(assets: Assets, animated: Animated, scene: string): Promise<GameCharacter> {
  const { animator, top, controller, components, scale, rootMotion } = animated;
  const read = async (parts: SceneObject[]): ReturnType<typeof readScripts> =>
    readScripts(assets.folder, {
      scripts: await scriptUses(assets, top, parts),
      animator: pathFrom(top, animator),
      parameters: Object.keys(controller.parameters),
      rootMotion,
    });
  const enabled = components.filter((component) => component.property("m_Enabled")?.on !== false);
  const messages = [...animated.messages, ...controller.messages];
  let reading = await read(enabled);
  // Networked games and those with an opening cutscene turn their controls on later.
  if (enabled.length < components.length && !reading.movement.paces.length && !reading.movement.feeds.length) {
    reading = await read(components);
    const text = `The scripts that move "${top.name()}" are disabled here, and were read as if the game enables them.`;
    if (reading.movement.paces.length || reading.movement.feeds.length)
      messages.push({ kind: "overwritten", file: scene, text });
  }
  const model = animated.model?.file ?? null;
  const character = { ...bare(top.name(), scene, controller), model, scale, rootMotion, messages: distinct(messages) };
  const scales = Object.fromEntries(animator.lineage.map((object) => [pathFrom(top, object), scaleOf(object)]));
  return applyScripts(character, reading, scales);
}

const clipsOf = ({ graph }: Pick<GameCharacter, "graph">): GameClip[] =>
  nodesOf(graph).flatMap((node) => (node.kind === "clip" ? node.clip : []));

/** null unless it plays a model's clips. Its model is the one whose avatar they copy. */
async function unusedCharacter(
  templates: Templates,
  path: string,
  controller: Controller,
): Promise<GameCharacter | null> {
  const file = clipsOf(controller).find((clip) => clip.file && isKind(clip.file, "model"))?.file;
  if (!file) return null;
  const model = await templates.modelWith((await templates.model(file)).avatarSource);
  const text =
    "No scene or prefab that could be read gives this controller to an Animator, so its model, scale and scripts are not known. If a script assigns it, put it on the Animator in the prefab too.";
  const messages: GameMessage[] = [{ kind: "missing", file: path, text }, ...(model?.problem ? [model.problem] : [])];
  return {
    ...bare(stemOf(path), path, controller),
    model: model?.file ?? null,
    messages: distinct([...messages, ...controller.messages]),
  };
}

async function importsOf(templates: Templates, characters: GameCharacter[]): Promise<Record<string, ModelImport>> {
  const files = new Set(characters.flatMap((one) => [one.model, ...clipsOf(one).map(({ file }) => file)]));
  const imports: Record<string, ModelImport> = {};
  for (const file of files) if (file && isKind(file, "model")) imports[file] = (await templates.model(file)).import;
  return imports;
}

const distinct = (messages: GameMessage[]): GameMessage[] => [
  ...new Map(messages.map((message) => [JSON.stringify(message), message])).values(),
];
