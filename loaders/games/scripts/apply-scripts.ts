import { atRest, evaluate, type Formula, type Place } from "../../../locomotion/game/formula.ts";
import type { GameCharacter, GameMessage } from "../../../locomotion/game/game.ts";
import {
  type BlendPoint,
  type GraphNode,
  type MachineNode,
  nodesOf,
  type Transition,
} from "../../../locomotion/game/graph.ts";
import type { Rewrite, ScriptReading, StateRequest } from "./model/script-use.ts";

/**
 * A character as its scripts leave it at run time. `scales` has, by path, the stored scale of each object that is a
 * factor of `character.scale`. A script that scales any other object does not bear on the model.
 */
export function applyScripts(
  character: GameCharacter,
  reading: ScriptReading,
  scales: Readonly<Record<string, number>> = {},
): GameCharacter {
  const result = structuredClone({ ...character, movement: reading.movement, player: reading.player });
  const machines = nodesOf(result.graph).filter((node) => node.kind === "machine");
  for (const machine of machines)
    machine.transitions.unshift(...reading.requests.flatMap((request) => transitionsFor(request, machine)));
  const messages = reading.rewrites.flatMap((rewrite) => applyRewrite(rewrite, result, scales) ?? []);
  const distinct = new Map(messages.map((message) => [message.text, message]));
  result.messages.push(...reading.messages, ...distinct.values());
  return result;
}

/** One from each other state, so that asking for the state that is playing does not start it again. */
function transitionsFor(request: StateRequest, machine: MachineNode): Transition[] {
  const goal = stateFor(request, machine);
  if (goal === undefined) return [];
  const own = (from: string): Transition[] => machine.transitions.filter((way) => (way.from ?? from) === from);
  return machine.states.flatMap(({ name: from }) => {
    if (from === goal) return [];
    // `travel` takes the first step of the shortest way, and jumps where there is none.
    const steps = new Map(own(from).map((way) => [way.to, way]));
    if (request.travels)
      for (const [reached, first] of steps) for (const { to } of own(reached)) if (!steps.has(to)) steps.set(to, first);
    const step = request.fade === undefined ? steps.get(goal) : undefined;
    return { to: goal, fade: request.fade ?? 0, ...(step ?? { interrupts: true }), from, when: request.when };
  });
}

/** The machine has those inside it made flat, so a script's name for a state may be a longer or a shorter path. */
function stateFor(request: StateRequest, machine: MachineNode): string | undefined {
  if (!`${request.machine}/`.startsWith(`${machine.name}/`)) return undefined;
  const inner = request.machine.slice(machine.name.length + 1);
  const wanted = inner ? `${inner}/${request.state}` : request.state;
  const names = machine.states.map(({ name }) => name);
  const last = (path: string): string | undefined => path.split(/[./]/).at(-1);
  return (
    names.find((name) => name === wanted) ??
    names.find((name) => name.startsWith(`${wanted}/`)) ??
    (inner ? undefined : names.find((name) => last(name) === last(wanted)))
  );
}

function applyRewrite(
  { field, of, value, place }: Rewrite,
  character: GameCharacter,
  scales: Readonly<Record<string, number>>,
): GameMessage | null {
  const said = (text: string): GameMessage => ({ kind: "overwritten", ...place, text });
  const lost = (what: string): GameMessage =>
    said(`A script sets ${what} at run time, to a value that could not be followed. The stored one is used here.`);
  if (field === "speed") {
    if (value === null) return lost("the speed of the whole animation");
    character.graph = { kind: "timeScale", scale: value, node: character.graph, place };
    return said("A script sets the speed of the whole animation at run time.");
  }
  if (field === "rootMotion") {
    if (value === null) return lost("root motion");
    const on = evaluate(value, atRest()) !== 0;
    if (on === character.rootMotion) return null;
    character.rootMotion = on;
    return said(`A script turns root motion ${on ? "on" : "off"} at run time, whatever the Inspector says.`);
  }
  if (field === "scale") {
    if (typeof of !== "string" || !Object.hasOwn(scales, of)) return null;
    const what = `the scale of ${of || character.name}`;
    if (value === null) return lost(what);
    const scale = Math.abs(evaluate(value, atRest()));
    if (scale === scales[of]) return null;
    character.scale *= scale / scales[of];
    return said(`A script sets ${what} to ${scale} at run time, so the stored scale has no effect.`);
  }
  const what = field === "timeScale" ? "time scales" : "positions";
  if (value === null || of === undefined) return lost(`a blend's ${what}`);
  const points = pointsFor(of, character.graph);
  for (const point of points) setPoint(point, field, value, place);
  return points.length ? said(`A script sets a blend's ${what} at run time, so the stored ones have no effect.`) : null;
}

function pointsFor(of: string | number, graph: GraphNode): BlendPoint[] {
  const blends = nodesOf(graph).filter((node) => node.kind === "blend");
  if (typeof of === "number") return blends[0]?.points.slice(of, of + 1) ?? [];
  const plays = (node: GraphNode): boolean =>
    node.kind === "timeScale" ? plays(node.node) : node.kind === "clip" && node.clip.name === of;
  return blends.flatMap((blend) => blend.points.filter((point) => plays(point.node)));
}

function setPoint(point: BlendPoint, field: "x" | "y" | "timeScale", value: Formula, place: Place): void {
  if (field !== "timeScale") Object.assign(point, { [field]: value, place });
  else if (point.node.kind === "timeScale") point.node.scale = value;
  else point.node = { kind: "timeScale", scale: value, node: point.node };
}
