// An AnimationTree's root node, and the kinds of node that may stand wherever it does.

import type { Formula } from "../../../locomotion/game/formula.ts";
import type { GraphNode } from "../../../locomotion/game/graph.ts";
import { round } from "../../../math/numbers.ts";
import { LOOP, type Played, pingPongs } from "./clips.ts";
import { readBlendSpace } from "./read-blend-space.ts";
import { readBlendTree } from "./read-blend-tree.ts";
import { readStateMachine } from "./read-state-machine.ts";
import { labelOf, type Placed, type ReadNode, type TreeReading } from "./tree-reading.ts";

/** The minor version of Godot 4 that gave Animation nodes a timeline of their own, and the lines that stretch a loop over it. */
const TIMELINE = { since: 3, lines: ["use_custom_timeline = true", "stretch_time_scale = true", "loop_mode = 1"] };

export async function readTree(reading: TreeReading): Promise<{ graph: GraphNode | null; file: string } | undefined> {
  const section = await reading.resource(reading.tree.get("tree_root"));
  if (!section) return undefined;
  const read: ReadNode = async (node) => {
    const graph = await readRoot(reading, node, read);
    return graph && { place: node.section.place, ...graph };
  };
  return { graph: await read({ section, path: "parameters", within: [] }), file: section.file.path };
}

async function readRoot(reading: TreeReading, node: Placed, read: ReadNode): Promise<GraphNode | null> {
  switch (node.section.type) {
    case "AnimationNodeAnimation":
      return readAnimation(reading, node);
    case "AnimationNodeBlendSpace1D":
    case "AnimationNodeBlendSpace2D":
      return readBlendSpace(reading, node, read);
    case "AnimationNodeBlendTree":
      return readBlendTree(reading, node, read);
    case "AnimationNodeStateMachine":
      return readStateMachine(reading, node, read);
    default:
      reading.unsupported(node, `is an ${node.section.type}, which is not read. It is left out.`);
      return null;
  }
}

async function readAnimation(reading: TreeReading, node: Placed): Promise<GraphNode | null> {
  const { section } = node;
  const played = await reading.clips.named(section.get("animation").text ?? "");
  if (!played) return null;
  reading.messages.push(...played.messages);
  const clip = { kind: "clip" as const, clip: { ...played.clip }, place: section.place };
  const graph: GraphNode = clip;
  if (section.get("use_custom_timeline").flag) {
    const literal = section.literal(`${labelOf(node)} (${played.clip.name})`, "timeline_length", 1);
    const [offset, loopMode] = [section.get("start_offset").number ?? 0, section.get("loop_mode").number ?? LOOP.none];
    clip.clip.loop = loopMode !== LOOP.none;
    if (loopMode === LOOP.pingPong) reading.messages.push(pingPongs(played.clip.name, section.place));
    if (section.get("stretch_time_scale").flag !== false) {
      graph.length = { literal };
      if (offset) graph.cycleOffset = { operator: "/", left: offset, right: { literal } };
    } else if (literal.value < played.length - 0.01) {
      const from = (played.clip.cut?.from ?? 0) + offset;
      clip.clip.cut = { from, to: from + literal.value, unit: "seconds" };
    } else if (offset && played.length > 0) graph.cycleOffset = offset / played.length;
  } else if (played.length > 0) graph.addedScale = addedScale(reading, node, played);
  return section.get("play_mode").number === 1 ? { kind: "timeScale", scale: -1, node: graph } : graph;
}

/** A stretched timeline times one clip wherever it stands, and leaves every parameter's path as it is. */
function addedScale({ minor }: TreeReading, node: Placed, { clip, length }: Played): Formula {
  const { section } = node;
  const object = `${labelOf(node)} (${clip.name})`;
  const leftOver = ["use_custom_timeline", "timeline_length", "stretch_time_scale", "start_offset", "loop_mode"];
  if (minor < TIMELINE.since || leftOver.some((key) => section.properties.has(key))) {
    const byHand = `In the AnimationTree, put a TimeScale node after "${clip.name}". In a blend space or a state machine, that takes a BlendTree around the two.`;
    return { literal: { ...section.unwritten(object, "scale of a new TimeScale", 1), byHand } };
  }
  const byHand =
    "In the editor, that is the Animation node's Timeline Length, with Use Custom Timeline and Stretch Time Scale on and Loop Mode at Linear.";
  const literal = { ...section.literal(object, "timeline_length", round(length, 3), TIMELINE.lines), byHand };
  // The length that is shown is rounded. Left as it is, it is no timeline at all, and otherwise the true one is stretched.
  const unchanged: Formula = { operator: "==", left: literal.value, right: { literal } };
  return { condition: unchanged, yes: 1, no: { operator: "/", left: length, right: { literal } } };
}
