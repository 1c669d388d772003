import type { GameMessage } from "../../../locomotion/game/game.ts";
import type { MachineNode } from "../../../locomotion/game/graph.ts";
import { orWhyNot } from "../unreadable.ts";
import { unknownGuid } from "./assets.ts";
import { readMachine } from "./read-machine.ts";
import { motionKey } from "./read-motion.ts";
import type { Templates } from "./templates.ts";
import { CLASS, type Reference, referencesIn, type Stored, UnityFile, type Value } from "./unity-file.ts";

export interface Controller {
  /** The Animator Controller's, also where an override controller leads to it. */
  file: string;
  graph: MachineNode;
  parameters: Record<string, number>;
  messages: GameMessage[];
}

/** A parameter's default, by `AnimatorControllerParameterType`. Bools and triggers have `m_DefaultBool`. */
const DEFAULTS: Record<string, string> = { 1: "m_DefaultFloat", 3: "m_DefaultInt" };
/** In an Avatar Mask's string of body parts, each of eight digits, the legs are the fourth and the fifth. */
const LEGS_OFF = /^.{24}0{16}/;

/** The base layer of an Animator Controller or of an override controller, or why it cannot be read. */
export async function readController(
  templates: Templates,
  path: string,
  replacements: Map<string, Reference> = new Map(),
  passed: string[] = [],
): Promise<Controller | GameMessage> {
  const file = await templates.assets.open(path);
  if (!(file instanceof UnityFile)) return file;

  const [override] = file.all(CLASS.overrideController);
  if (override) {
    const guid = override.body.get("m_Controller").reference?.guid;
    const base = await templates.assets.find(guid, "controller");
    if (base && passed.includes(base))
      return {
        kind: "unsupported",
        file: path,
        text: "It overrides itself in the end. Assign an Animator Controller.",
      };
    if (!base)
      return {
        kind: "missing",
        file: path,
        text: guid ? unknownGuid("Its controller", guid) : "It overrides no controller. Assign one.",
      };
    const own = override.body.get("m_Clips").items.flatMap((pair) => {
      const [from, to] = [pair.get("m_OriginalClip").reference, pair.get("m_OverrideClip").reference];
      return from && to ? [[motionKey(from), to] as const] : [];
    });
    return readController(templates, base, new Map([...own, ...replacements]), [...passed, path]);
  }

  const [controller] = file.all(CLASS.animatorController);
  const [base, ...layers] = controller?.body.get("m_AnimatorLayers").items ?? [];
  const machine = file.objects().get(base?.get("m_StateMachine").reference?.id ?? "");
  if (!controller || !machine?.text.includes("m_ChildStates")) {
    const text =
      "It has no base layer that can be read: it is empty, damaged, or from before Unity 5. Save it again in Unity.";
    return { kind: "unsupported", file: path, text };
  }
  const parameters = Object.fromEntries(
    controller.body
      .get("m_AnimatorParameters")
      .items.map((one) => [
        one.get("m_Name").text,
        one.get(DEFAULTS[one.get("m_Type").number ?? 0] ?? "m_DefaultBool").number ?? 0,
      ]),
  );
  const messages: GameMessage[] = [];
  const graph = await orWhyNot(() =>
    readMachine({ templates, replacements, messages, count: 0 }, file, machine, parameters),
  );
  if (graph.kind !== "machine") return graph;
  for (const layer of layers)
    if (await movesLegs(templates, file, layer)) {
      const text = `The layer "${layer.get("m_Name").text}" can move the legs, and only the base layer is played. Judge it from a recording.`;
      messages.push({ kind: "unsupported", ...controller.place, text });
    }
  return { file: path, graph, parameters, messages };
}

/** Whether a layer overrides the legs: with a weight from the start, or with a blend tree that a script may fade in. */
async function movesLegs({ assets }: Templates, file: UnityFile, layer: Value): Promise<boolean> {
  if (layer.get("m_BlendingMode").on) return false;
  const reached = new Set<Stored | undefined>([file.objects().get(layer.get("m_StateMachine").reference?.id ?? "")]);
  for (const one of reached)
    for (const { id, guid } of referencesIn(one?.text ?? "")) if (!guid) reached.add(file.objects().get(id));
  const blends = [...reached].some((one) => one?.classId === CLASS.blendTree);
  const plays = layer.get("m_Motions").items.length > 0 || [...reached].some((one) => one?.link("m_Motion"));
  if (!blends && !(plays && layer.get("m_DefaultWeight").on)) return false;
  const mask = await assets.find(layer.get("m_Mask").reference?.guid, "mask");
  const parts = mask && /m_Mask: (\w+)/.exec((await assets.text(mask)) ?? "")?.[1];
  return !LEGS_OFF.test(parts ?? "");
}
