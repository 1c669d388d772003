// A layer's state machine, made flat.

import { group } from "d3-array";
import { perObject } from "../../../core/memo.ts";
import { atRest, evaluate, type Formula } from "../../../locomotion/game/formula.ts";
import type { GraphNode, MachineNode, Transition } from "../../../locomotion/game/graph.ts";
import type { Limit } from "../../scene/limits.ts";
import { checkGameLimit } from "../unreadable.ts";
import { editable, type MotionContext, readMotion } from "./read-motion.ts";
import type { Stored, UnityFile, Value } from "./unity-file.ts";

/** By `AnimatorConditionMode`: If, IfNot, Greater, Less, Equals and NotEqual. */
const CONDITIONS: Record<string, (parameter: Formula, threshold: number) => Formula> = {
  1: (parameter) => not(not(parameter)),
  2: (parameter) => not(parameter),
  3: (right, left) => ({ operator: "<", left, right }),
  4: (left, right) => ({ operator: "<", left, right }),
  6: (left, right) => ({ operator: "==", left, right }),
  7: (left, right) => not({ operator: "==", left, right }),
};
const not = (left: Formula): Formula => ({ operator: "==", left, right: 0 });
const both = (left: Formula, right: Formula): Formula =>
  left === 1 ? right : right === 1 ? left : { operator: "and", left, right };

const LOST = "It lists a state that it does not hold, as when a file is cut short. Restore it from version control.";

/** A state that a transition can end in, and what must hold on the way there. */
interface Route {
  state: Stored;
  when: Formula;
}

export async function readMachine(
  context: MotionContext,
  file: UnityFile,
  root: Stored,
  defaults: Record<string, number>,
): Promise<MachineNode> {
  const check = (limit: Limit, amount: number): void => checkGameLimit(limit, amount, file.source.file);
  const follow = (value: Value): Stored | undefined => file.objects().get(value.reference?.id ?? "");
  const listed = (values: Value[]): Stored[] => values.flatMap((value) => follow(value) ?? []);
  const nameOf = (one: Stored): string => one.body.get("m_Name").text;

  const machines = new Set([root]);
  const parents = new Map<Stored, Stored>();
  const states: Stored[] = [];
  for (const machine of machines) {
    const children = (list: string, key: string): Stored[] => {
      const links = machine.body.get(list).items.map((child) => child.get(key));
      links.find((link) => link.reference && !follow(link))?.warn(LOST);
      return listed(links).filter((one) => one !== root && !parents.has(one));
    };
    const [own, inner] = [children("m_ChildStates", "m_State"), children("m_ChildStateMachines", "m_StateMachine")];
    for (const child of [...own, ...inner]) parents.set(child, machine);
    check("graphNodes", parents.size);
    for (const child of inner) machines.add(child);
    states.push(...own);
  }
  const pathOf = (one: Stored, depth: number = 0): string => {
    check("gameDepth", depth);
    const parent = parents.get(one);
    return parent && parent !== root ? `${pathOf(parent, depth + 1)}.${nameOf(one)}` : nameOf(one);
  };
  const namesakes = group(states, nameOf);
  const names = new Map(
    states.map((state) => [state, namesakes.get(nameOf(state))?.length === 1 ? nameOf(state) : pathOf(state)]),
  );

  /** Those of a list that count: Solo on some turns the others off. */
  function live(list: Value | undefined): Stored[] {
    const all = listed(list?.items ?? []).filter(({ body }) => !body.get("m_Mute").on);
    const solo = all.filter(({ body }) => body.get("m_Solo").on);
    return solo.length ? solo : all;
  }

  let followed = 0;
  function routes(transition: Stored, from: Stored, passed: Stored[]): Route[] {
    check("transitions", ++followed);
    if (passed.includes(transition)) return [];
    const { body } = transition;
    check("gameDepth", passed.length + body.get("m_Conditions").items.length);
    const [state, machine] = [follow(body.get("m_DstState")), follow(body.get("m_DstStateMachine"))];
    const trail = [...passed, transition];
    const ends = state
      ? [{ state, when: 1 }]
      : machine
        ? enter(machine, trail)
        : body.get("m_IsExit").on
          ? leave(from, trail)
          : [];
    return ends.map((end) => ({ ...end, when: both(conditionOf(transition), end.when) }));
  }

  function enter(machine: Stored, passed: Stored[]): Route[] {
    const state = follow(machine.body.get("m_DefaultState"));
    const entries = live(machine.body.get("m_EntryTransitions")).flatMap((one) => routes(one, machine, passed));
    return [...entries, ...(state ? [{ state, when: 1 }] : [])];
  }

  /** Through its Exit node: by the transitions that its parent draws from it, or else to the parent's Entry. */
  function leave(machine: Stored, passed: Stored[]): Route[] {
    const parent = parents.get(machine);
    if (!parent) return enter(machine, passed);
    const list = parent.body.get("m_StateMachineTransitions").pairs.find(([key]) => follow(key) === machine)?.[1];
    return [...live(list).flatMap((one) => routes(one, parent, passed)), ...enter(parent, passed)];
  }

  function transitionsOf(list: Value, from: string | null, machine: Stored): Transition[] {
    return live(list).flatMap((transition) => {
      const { body } = transition;
      const [timed, offset] = [body.get("m_HasExitTime").on, body.get("m_TransitionOffset").number];
      // Unity ignores one that has nothing to wait for.
      if (!timed && !body.get("m_Conditions").items.length) return [];
      return routes(transition, machine, []).flatMap(({ state, when }): Transition[] => {
        const to = names.get(state);
        if (to === undefined) return [];
        return [
          {
            from,
            to,
            when,
            ...(timed && { exitTime: body.get("m_ExitTime").number ?? 0 }),
            fade: body.get("m_TransitionDuration").number ?? 0,
            ...(!body.get("m_HasFixedDuration").on && { fadeUnit: "fraction" }),
            ...(offset && { offset }),
          },
        ];
      });
    });
  }

  const nodes: MachineNode["states"] = [];
  for (const [state, name] of names) nodes.push({ name, node: await readState(context, file, state, name, defaults) });
  const start = enter(root, []).find(({ when }) => evaluate(when, { ...atRest(), parameters: defaults }))?.state;
  return {
    kind: "machine",
    name: "",
    start: names.get(start ?? root) ?? nodes[0]?.name ?? "",
    states: nodes,
    transitions: [
      ...[...machines].flatMap((machine) => transitionsOf(machine.body.get("m_AnyStateTransitions"), null, machine)),
      ...[...names].flatMap(([state, name]) =>
        transitionsOf(state.body.get("m_Transitions"), name, parents.get(state) ?? root),
      ),
    ],
  };
}

const conditionOf = perObject(
  ({ body }: Stored): Formula =>
    body
      .get("m_Conditions")
      .items.map((one) => {
        const parameter = { parameter: one.get("m_ConditionEvent").text };
        // The misspelling is Unity's.
        return (
          CONDITIONS[one.get("m_ConditionMode").number ?? 0]?.(parameter, one.get("m_EventTreshold").number ?? 0) ?? 1
        );
      })
      .reduce(both, 1),
);

async function readState(
  context: MotionContext,
  file: UnityFile,
  { body, place, id }: Stored,
  name: string,
  defaults: Record<string, number>,
): Promise<GraphNode | null> {
  const reference = body.get("m_Motion").reference;
  if (!reference) return null;
  const driver = (setting: string): string | undefined =>
    body.get(`m_${setting}ParameterActive`).on ? body.get(`m_${setting}Parameter`).text : undefined;
  const [speed, mirror, offset, time] = ["Speed", "Mirror", "CycleOffset", "Time"].map(driver);
  const unsupported = (text: string): number => context.messages.push({ kind: "unsupported", ...place, text });
  if (time)
    unsupported(
      `"${name}" takes its Motion Time from ${time}, and is played at its Speed instead. Judge it from a recording.`,
    );
  if (mirror) unsupported(`"${name}" takes Mirror from ${mirror}, and is played with that parameter's default.`);

  const node = await readMotion(context, reference, {
    file,
    place,
    name,
    trees: [],
    footIk: body.get("m_IKOnFeet").on,
    mirror: mirror ? Boolean(defaults[mirror]) : body.get("m_Mirror").on,
    cycleOffset: offset ? { parameter: offset } : (body.get("m_CycleOffset").number ?? 0),
  });
  if (node.kind === "blend" && !node.points.length) return null;
  const own = editable(body.get("m_Speed"), name, "Speed", id, 1);
  const scale: Formula = speed && speed in defaults ? { operator: "*", left: own, right: { parameter: speed } } : own;
  return { kind: "timeScale", scale, node, place };
}
