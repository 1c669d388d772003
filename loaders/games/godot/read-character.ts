import type { Place } from "../../../locomotion/game/formula.ts";
import type { GameCharacter, GameMessage } from "../../../locomotion/game/game.ts";
import { type GraphNode, nodesOf } from "../../../locomotion/game/graph.ts";
import { applyScripts } from "../scripts/apply-scripts.ts";
import type { ScriptReading, ScriptUse } from "../scripts/model/script-use.ts";
import { Clips } from "./clips.ts";
import type { Animated } from "./find-animated.ts";
import type { Libraries } from "./library.ts";
import type { Model, Models } from "./model.ts";
import { modelScale } from "./model-scale.ts";
import { namedLikeCycle, namedLikeGait, namedLikeLeg } from "./names.ts";
import type { NodeScripts } from "./node-scripts.ts";
import type { Origins } from "./origins.ts";
import { playSpeed } from "./play-speed.ts";
import { readPlayer } from "./read-player.ts";
import { readTree } from "./read-tree.ts";
import type { SceneNode } from "./scene-tree.ts";
import { TreeReading } from "./tree-reading.ts";

export interface Project {
  /** Of its version of Godot 4. */
  minor: number;
  models: Models;
  libraries: Libraries;
  origins: Origins;
  scripts: NodeScripts;
  /** Takes why something that looks like a character gave none. */
  messages: GameMessage[];
}

/**
 * null for what does not walk, and undefined where this mixer is not what moves its legs. `others` are the tops of the
 * scene's other characters.
 */
export async function readCharacter(
  project: Project,
  { mixer, isTree, source, rig, top }: Animated,
  others: ReadonlySet<SceneNode>,
  scene: string,
): Promise<GameCharacter | null | undefined> {
  const { models, libraries, origins, scripts } = project;
  if (!rig) return null;
  const model = rig.model ? await models.open(rig.model) : rig.lost ? undefined : await origins.ofSkeleton(rig);
  const place = placeOf(mixer);
  const extracts = Boolean(mixer.get("root_motion_track").text);
  const clips = new Clips(origins, await libraries.of(source), model, extracts ? "extracted" : "posed", place);
  const isOwn = (node: SceneNode): boolean => node.lineage.find((each) => each === top || others.has(each)) === top;
  const nodes = (await top.descendants()).filter(isOwn);
  const uses = await scripts.uses(top, nodes);
  const text = [...new Set(uses.map(({ file }) => file))].map(scripts.textOf).join("\n");
  if (mixer.get("active").flag === false && !/active/i.test(text)) return undefined;

  const tree = new TreeReading(models.resources, mixer, clips, project.minor);
  const { parameters, messages } = tree;
  const read = isTree ? await readTree(tree) : undefined;
  if (isTree && !read?.graph) {
    project.messages.push(...messages);
    return undefined;
  }
  const strings = stringsOf(text, uses);
  const names = read?.graph ? clipNames(read.graph) : [...clips.names, ...(clips.incomplete ? strings : [])];
  const legged = model?.hasLegs() || rig.keys.some((key) => namedLikeLeg(rig.get(key).text ?? ""));
  const walks = names.some(namedLikeGait);
  if (!walks && !legged && !model?.outline?.joints.length) return undefined;

  const rootMotion = extracts && /get_?root_?motion_?position/i.test(text);
  const base = await mixer.find(mixer.get("advance_expression_base_node").text ?? ".");
  const reading = await scripts.read({
    scripts: uses,
    animator: mixer.pathFrom(top),
    parameters: Object.keys(parameters),
    rootMotion,
    connections: await scripts.connections(top, nodes),
    watches: tree.watches.map((watch) => ({ ...watch, path: (base ?? mixer).pathFrom(top) })),
  });
  // Its clips may be named in another language.
  const travels = rootMotion || reading.movement.paces.length > 0;
  if (!walks && !(travels && (legged || reading.player)) && !(isTree && reading.player))
    return isTree ? null : undefined;
  // Under a tree, what is done to an AnimationPlayer has no effect.
  if (isTree) reading.rewrites = reading.rewrites.filter(({ field }) => field !== "speed");
  const speedOf = (name: string) => playSpeed(name, reading.requests, scripts.sourceOf);
  const use = { strings, requested: requestedOf(reading), speedOf, setsSpeed: /speed_?scale\s*=[^=]/i.test(text) };
  const graph = read?.graph ?? (await readPlayer(mixer, clips, use, messages));
  if (!graph) return undefined;
  const looping = scripts.placeOf(uses, /loop_?mode\b\s*(=[^=]|\()/i);
  if (looping) messages.push(...loopCycles(graph, looping));
  // The timeline that would be added loops, which is right only for a clip that does.
  for (const node of nodesOf(graph)) if (node.kind === "clip" && !node.clip.loop) delete node.addedScale;

  const { x, z, factors } = await modelScale(rig, model);
  if (Math.abs(x - z) > 0.01 * z) {
    const text = `"${rig.name}" is scaled by ${x} across and ${z} along. The second is used for every direction.`;
    messages.push({ kind: "unsupported", ...placeOf(rig), text });
  }
  messages.unshift(...modelProblems(rig, model));
  const character: GameCharacter = {
    ...{ name: top.name, scene, alsoIn: [], graphFile: read?.file ?? place.file, model: model?.file ?? null },
    ...{ scale: z, rootMotion, graph, parameters, movement: reading.movement, player: reading.player },
    messages: [...new Map(messages.map((message) => [JSON.stringify(message), message])).values()],
  };
  return applyScripts(
    character,
    reading,
    Object.fromEntries([...factors].map(([node, by]) => [node.pathFrom(top), by])),
  );
}

/** Where a node is first stored, or else the model that it is a part of. */
const placeOf = ({ lineage }: SceneNode): Place => lineage.flatMap(({ sections }) => sections.slice(-1))[0].place;

const clipNames = (graph: GraphNode): string[] =>
  nodesOf(graph).flatMap((node) => (node.kind === "clip" ? node.clip.name : []));

const requestedOf = ({ requests }: ScriptReading): string[] =>
  requests.flatMap(({ machine, state }) => (machine === "" ? state : []));

function stringsOf(text: string, uses: ScriptUse[]): Set<string> {
  const written = [...text.matchAll(/"([^"\n]*)"|'([^'\n]*)'/g)].map(([, double, single]) => double ?? single);
  const stored = uses.flatMap(({ fields }) => Object.values(fields).filter((value) => typeof value === "string"));
  return new Set([...written, ...stored]);
}

function loopCycles(graph: GraphNode, place: Place): GameMessage[] {
  const clips = nodesOf(graph).flatMap((node) => (node.kind === "clip" && !node.clip.loop ? node.clip : []));
  const cycles = clips.filter(({ name }) => namedLikeCycle(name));
  for (const clip of cycles) clip.loop = true;
  const names = new Intl.ListFormat("en-GB").format(new Set(cycles.map(({ name }) => `"${name}"`)));
  const text = `A script sets loop modes at run time. It is taken to make ${names} loop.`;
  return cycles.length ? [{ kind: "overwritten", ...place, text }] : [];
}

function modelProblems(rig: SceneNode, model: Model | undefined): GameMessage[] {
  if (model) return [model.problem ?? [], model.unsettled ?? []].flat();
  const text = `The scene holds the skeleton of "${rig.name}" itself, and no model file was found with its bones. Keep the file that it was imported from in the project.`;
  return [rig.lost ?? { kind: "missing", ...placeOf(rig), text }];
}
