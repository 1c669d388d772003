// An AnimationPlayer that scripts drive by themselves, as a machine with a state for each animation that they name.

import type { Formula } from "../../../locomotion/game/formula.ts";
import type { GameMessage } from "../../../locomotion/game/game.ts";
import type { GraphNode, MachineNode, Transition } from "../../../locomotion/game/graph.ts";
import type { Clips } from "./clips.ts";
import type { Section } from "./godot-file.ts";
import { namedLikeCycle, namedLikeGait } from "./names.ts";
import type { SceneNode } from "./scene-tree.ts";
import { groupsOf } from "./variant.ts";

export interface PlayerUse {
  /** The strings in the character's scripts, and those that its scenes give their fields. */
  strings: Set<string>;
  /** The animations that they were seen to ask for. */
  requested: string[];
  /** The speed that their calls of `play` for an animation could be given. */
  speedOf(name: string): Formula | undefined;
  /** Whether one of them assigns to `speed_scale`, so that the stored one has no effect. */
  setsSpeed: boolean;
}

export async function readPlayer(
  player: SceneNode,
  clips: Clips,
  { strings, requested, speedOf, setsSpeed }: PlayerUse,
  messages: GameMessage[],
): Promise<GraphNode | null> {
  const section = player.lineage.flatMap(({ sections }) => sections.slice(-1))[0] as Section;
  const { place } = section;
  const start = player.get("autoplay").text ?? "";
  const isNamed = (name: string): boolean => strings.has(name) || strings.has(name.slice(name.indexOf("/") + 1));
  const named = [...clips.names.filter(isNamed), ...requested, ...(start ? [start] : [])];
  // A script may put a name together, or get it from elsewhere.
  const unnamed = named.some(namedLikeGait) ? [] : [...clips.names, ...(clips.incomplete ? strings : [])];
  const states: MachineNode["states"] = [];
  for (const name of new Set([...named, ...unnamed.filter((each) => namedLikeCycle(each) && each.length < 64)])) {
    const played = await clips.named(name);
    if (!played) continue;
    messages.push(...played.messages);
    // `play` in every frame starts an animation again once it has ended.
    const loop = played.clip.loop || (name !== start && namedLikeCycle(name));
    const addedScale = speedOf(name);
    states.push({
      name,
      node: { kind: "clip", clip: { ...played.clip, loop }, place, ...(addedScale && { addedScale }) },
    });
  }
  if (!states.length) return null;

  const names = states.map(({ name }) => name);
  const usual = player.get("playback_default_blend_time").number ?? 0;
  // None of these is ever true. They give a script's `play` its crossfade.
  const fades: Transition[] = [
    ...names.map((to) => ({ from: null, to, when: 0, fade: usual, interrupts: true })),
    ...groupsOf(player.get("blend_times").items, 3).map(([{ text: from = "" }, { text: to = "" }, { number }]) => {
      return { from: from === "*" ? null : from, to, when: 0, fade: number || usual, interrupts: true };
    }),
  ];
  const queued = states.flatMap(({ name: from, node }): Transition[] => {
    const to = player.get(`next/${from}`).text;
    return to && node?.kind === "clip" && !node.clip.loop ? [{ from, to, when: 1, exitTime: 1, fade: usual }] : [];
  });
  const transitions = [...queued, ...fades].filter(({ from, to }) => names.includes(from ?? to) && names.includes(to));
  const node: GraphNode = { kind: "machine", name: "", start, states, transitions, place };
  if (setsSpeed) return node;
  const holder = player.holderOf("speed_scale") ?? player.sections.at(-1);
  // A player inside a model has no section until it is made editable.
  const literal = holder?.literal(player.name, "speed_scale", 1) ?? {
    ...section.unwritten(player.name, "speed_scale", 1),
    byHand: `Turn on Editable Children for "${section.attribute("name")}", and set its ${player.name}'s Speed Scale.`,
  };
  return { kind: "timeScale", scale: { literal }, node, place };
}
