// A BlendTree, from its output back. What cannot move the legs on the ground is left out: one-shots, additive layers, and
// blends whose filter has no leg in it.

import { literalsOf } from "../../../locomotion/game/formula.ts";
import type { GraphNode, Transition } from "../../../locomotion/game/graph.ts";
import { range } from "../../../math/numbers.ts";
import { trackNamesLeg } from "./names.ts";
import { labelOf, type Placed, type ReadNode, type TreeReading } from "./tree-reading.ts";
import { groupsOf } from "./variant.ts";

type Input = (port: number) => Promise<GraphNode | null>;

export async function readBlendTree(reading: TreeReading, tree: Placed, read: ReadNode): Promise<GraphNode | null> {
  const connections = groupsOf(tree.section.get("node_connections").items, 3);
  const sources = new Map(connections.reverse().map(([to, port, from]) => [`${port.number} ${to.text}`, from.text]));
  // An output goes to one input at most.
  const used = new Set<string>();
  async function inputOf(name: string, port: number, chained: number): Promise<GraphNode | null> {
    const from = sources.get(`${port} ${name}`);
    if (from === undefined || used.has(from)) return null;
    used.add(from);
    const node = await reading.child({ ...tree, chained }, `nodes/${from}/node`, from);
    if (!node) return null;
    const mix = MIXES.get(node.section.type?.replace("AnimationNode", "") ?? "");
    const graph = await (mix ? mix(reading, node, (each) => inputOf(from, each, chained + 1)) : read(node));
    return graph && { place: node.section.place, ...graph };
  }
  return inputOf("output", 0, tree.chained ?? 0);
}

type Mix = (reading: TreeReading, node: Placed, input: Input) => Promise<GraphNode | null>;

const first: Mix = (_reading, _node, input) => input(0);

const MIXES = new Map<string, Mix>([
  ["Blend2", (reading, node, input) => (sparesLegs(node) ? input(0) : blend(reading, node, input, [0, 1]))],
  ["Blend3", (reading, node, input) => blend(reading, node, input, [-1, 0, 1])],
  ["Add2", (reading, node, input) => layered(reading, node, input, "add_amount", 0)],
  ["Add3", (reading, node, input) => layered(reading, node, input, "add_amount", 1)],
  ["Sub2", (reading, node, input) => layered(reading, node, input, "sub_amount", 0)],
  ["OneShot", first],
  ["TimeSeek", first],
  ["TimeScale", timeScale],
  ["Transition", transition],
]);

const sparesLegs = ({ section }: Placed): boolean =>
  section.get("filter_enabled").flag === true &&
  !section.get("filters").items.some(({ text = "" }) => trackNamesLeg(text));

/** `amounts` are those at which each input plays alone. */
async function blend(reading: TreeReading, node: Placed, input: Input, amounts: number[]): Promise<GraphNode | null> {
  const points = [];
  for (const [port, x] of amounts.entries()) {
    const child = await input(port);
    if (child) points.push({ x, node: child });
  }
  if (points.length < 2) return points[0]?.node ?? null;
  const x = reading.parameter(`${node.path}/blend_amount`);
  const clock = node.section.get("sync").flag ? "running" : "paused";
  return { kind: "blend", name: labelOf(node), method: "linear", x, points, clock };
}

/** `base` is the input that the others are added to. Where that has no legs, they come from the next. */
async function layered(
  reading: TreeReading,
  node: Placed,
  input: Input,
  amount: string,
  base: number,
): Promise<GraphNode | null> {
  const under = await input(base);
  for (const literal of literalsOf((under?.kind === "clip" && under.addedScale) || 1))
    literal.byHand += ` What "${labelOf(node)}" adds to it keeps its own rate, so retime any footsteps there alike.`;
  if (sparesLegs(node)) return under;
  if (!under) return input(base + 1);
  if (!reading.tree.get(`${node.path}/${amount}`).number) return under;
  // It is read only to see whether it moves anything.
  const [parameters, said] = [Object.keys(reading.parameters), reading.messages.length];
  const over = await input(base + 1);
  for (const name of Object.keys(reading.parameters)) if (!parameters.includes(name)) delete reading.parameters[name];
  reading.messages.length = said;
  if (over) reading.unsupported(node, "adds an animation over the whole body. What that does to the legs is left out.");
  return under;
}

async function timeScale(reading: TreeReading, { path }: Placed, input: Input): Promise<GraphNode | null> {
  const node = await input(0);
  return node && { kind: "timeScale", scale: reading.tunable(`${path}/scale`, 1), node };
}

async function transition(reading: TreeReading, { section, path }: Placed, input: Input): Promise<GraphNode | null> {
  const count = [...section.properties.keys()].filter((key) => /^input_\d+\/name$/.test(key)).length;
  const states = [];
  for (const port of range(count))
    states.push({ name: section.get(`input_${port}/name`).text ?? `state_${port}`, node: await input(port) });
  if (!states.some(({ node }) => node)) return null;
  const fade = section.get("xfade_time").number ?? 0;
  const names = states.map(({ name }) => name);
  const transitions = names.flatMap((name, port): Transition[] => [
    // It has no ways of its own. This gives a script's request its crossfade.
    { from: null, to: name, when: 0, fade, interrupts: true },
    ...(section.get(`input_${port}/auto_advance`).flag
      ? [{ from: name, to: names[(port + 1) % count], when: 1, exitTime: 1, fade }]
      : []),
  ]);
  const stored = ["transition_request", "current_state"].map((key) => reading.tree.get(`${path}/${key}`).text ?? "");
  return {
    kind: "machine",
    name: path,
    start: stored.find((name) => names.includes(name)) ?? names[0],
    states,
    transitions,
  };
}
