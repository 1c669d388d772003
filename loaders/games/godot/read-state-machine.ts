// A state machine. A grouped one inside it is made flat, since the two share one playback. Any other stays a machine.

import { sort } from "d3-array";
import type { Formula } from "../../../locomotion/game/formula.ts";
import { type GraphNode, type MachineNode, nodesOf, type Transition } from "../../../locomotion/game/graph.ts";
import type { Placed, ReadNode, TreeReading } from "./tree-reading.ts";
import { groupsOf } from "./variant.ts";

const GROUPED = 2;
const SWITCH_MODE = { immediate: 0, sync: 1, atEnd: 2 };
const ADVANCE_MODE = { disabled: 0, enabled: 1, auto: 2 };
const [START, END] = ["Start", "End"];

/** Since 4.3 a loop has no end, unless the transition has Break Loop at End. */
const ENDLESS = { since: 3, passes: Number.MAX_SAFE_INTEGER };

interface Flat {
  states: MachineNode["states"];
  /** Those from `START` and to `END` included. */
  transitions: Transition[];
}

const both = (left: Formula, right: Formula): Formula =>
  left === 0 || right === 1 ? left : left === 1 || right === 0 ? right : { operator: "and", left, right };

export async function readStateMachine(reading: TreeReading, node: Placed, read: ReadNode): Promise<GraphNode | null> {
  return machineOf(node, await readFlat(reading, node, read));
}

function machineOf({ path: name }: Placed, { states, transitions: all }: Flat): GraphNode | null {
  if (!states.some(({ node }) => node)) return null;
  const transitions = all.filter(({ to }) => to !== END);
  const entry = transitions.find(({ from, when }) => from === START && when !== 0);
  if (entry?.when === 1)
    return {
      kind: "machine",
      name,
      start: entry.to,
      states,
      transitions: transitions.filter(({ from }) => from !== START),
    };
  // It plays nothing until a condition or a script takes it on.
  return { kind: "machine", name, start: START, states: [{ name: START, node: null }, ...states], transitions };
}

async function readFlat(reading: TreeReading, machine: Placed, read: ReadNode): Promise<Flat> {
  const names = [...machine.section.properties.keys()].flatMap((key) => /^states\/(.+)\/node$/.exec(key)?.[1] ?? []);
  const own = names.filter((name) => name !== START && name !== END);
  const plain = new Map<string, GraphNode | null>([START, END].map((name) => [name, null]));
  const machines = new Map<string, Placed>();
  for (const name of own) {
    const child = await reading.child(machine, `states/${name}/node`, name);
    const isMachine = child?.section.type === "AnimationNodeStateMachine";
    if (isMachine) machines.set(name, child);
    plain.set(name, child && !isMachine ? await read(child) : null);
  }
  let transitions = await readTransitions(reading, machine, plain);
  const states: Flat["states"] = [];
  for (const name of own) {
    const child = machines.get(name);
    if (!child) {
      states.push({ name, node: plain.get(name) ?? null });
      continue;
    }
    const inner = await readFlat(reading, child, read);
    const exits = inner.transitions.filter(({ to }) => to === END);
    const entries = inner.transitions.filter(({ from }) => from === START);
    for (const { from, to } of transitions)
      reading.ways += (to === name ? entries.length || 1 : 1) * (from === name ? exits.length || 1 : 1) - 1;
    reading.check(machine, "transitions", reading.ways);
    if (child.section.get("state_machine_type").number !== GROUPED) {
      const node = machineOf(child, inner);
      states.push({ name, node: node && { ...node, place: child.section.place } });
      // "At End" waits for the inner machine to reach its End.
      transitions = transitions.flatMap((way) =>
        way.from === name && way.exitTime !== undefined && exits.length
          ? exits.map(({ when, exitTime }) => ({ ...way, when: both(way.when, when), exitTime }))
          : way,
      );
      continue;
    }
    // A group's own ways in and out only say where. The outer machine's say when and how.
    const inside = (state: string | null): string => `${name}/${state}`;
    states.push(...inner.states.map((state) => ({ ...state, name: inside(state.name) })));
    transitions = [
      ...transitions
        .flatMap((way) => (way.to === name ? entries.map(({ to }) => ({ ...way, to: inside(to) })) : way))
        .flatMap((way) => (way.from === name ? exits.map(({ from }) => ({ ...way, from: inside(from) })) : way)),
      ...inner.transitions
        .filter(({ from, to }) => from !== START && to !== END)
        .map((way) => ({ ...way, from: inside(way.from), to: inside(way.to) })),
    ];
  }
  return { states, transitions };
}

/** One that only `travel` takes is never true. */
async function readTransitions(
  reading: TreeReading,
  machine: Placed,
  states: ReadonlyMap<string, GraphNode | null>,
): Promise<Transition[]> {
  const found: { transition: Transition; priority: number }[] = [];
  for (const [{ text: from = "" }, { text: to = "" }, link] of groupsOf(machine.section.get("transitions").items, 3)) {
    reading.check(machine, "transitions", ++reading.ways);
    const section = await reading.resource(link);
    const advance = section?.get("advance_mode").number ?? ADVANCE_MODE.enabled;
    if (!section || advance === ADVANCE_MODE.disabled || !states.has(from) || !states.has(to)) continue;
    const [condition, expression] = [section.get("advance_condition").text, section.get("advance_expression")];
    let when: Formula = Number(advance === ADVANCE_MODE.auto);
    if (when && condition) when = reading.parameter(`${machine.path}/conditions/${condition}`);
    if (when && expression.text?.trim()) when = both(when, reading.expression(expression));
    const mode = section.get("switch_mode").number ?? SWITCH_MODE.immediate;
    const transition: Transition = { from, to, when, fade: section.get("xfade_time").number ?? 0 };
    if (mode === SWITCH_MODE.sync) transition.offset = "same";
    if (mode === SWITCH_MODE.atEnd && from !== START) transition.exitTime = 1;
    const endless = reading.minor >= ENDLESS.since && !section.get("break_loop_at_end").flag && loops(states.get(from));
    if (mode === SWITCH_MODE.atEnd && endless) Object.assign(transition, { when: 0, exitTime: ENDLESS.passes });
    found.push({ transition, priority: section.get("priority").number ?? 1 });
  }
  // The lowest priority wins, and of equals the last.
  return sort(found.reverse(), ({ priority }) => priority).map(({ transition }) => transition);
}

const loops = (state: GraphNode | null | undefined): boolean =>
  Boolean(state && nodesOf(state).every((node) => node.kind !== "clip" || (node.clip.loop && !node.clip.problem)));
