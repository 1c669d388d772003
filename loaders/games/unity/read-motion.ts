// What a state plays: a clip, or a blend tree of motions.

import type { Formula, Place } from "../../../locomotion/game/formula.ts";
import type { GameMessage } from "../../../locomotion/game/game.ts";
import type { BlendNode, BlendPoint, GraphNode } from "../../../locomotion/game/graph.ts";
import { stemOf } from "../../scene/file-types.ts";
import { checkGameLimit } from "../unreadable.ts";
import { unknownGuid } from "./assets.ts";
import { originalOf } from "./copied-clip.ts";
import type { ModelClip } from "./model.ts";
import type { Templates } from "./templates.ts";
import { CLASS, type Reference, type Stored, UnityFile, type Value } from "./unity-file.ts";

/** By `BlendTreeType`. */
const METHODS: BlendNode["method"][] = [
  "linear",
  "simple-directional",
  "freeform-directional",
  "freeform-cartesian",
  "direct",
];

const TURNED =
  "Its Root Transform Rotation is Based Upon Body Orientation, so Unity turns it until the body faces forward. A strafe with a turned body then steps the wrong way: choose Original.";

export interface MotionContext {
  templates: Templates;
  /** An override controller's clips, by the `motionKey` of those that they replace. */
  replacements: Map<string, Reference>;
  messages: GameMessage[];
  /** The motions that have been reached. Trees can be shared, so a small file can stand for a vast number. */
  count: number;
}

/** What a motion takes from the state and the trees that it is in. */
export interface Holder {
  file: UnityFile;
  place: Place;
  /** The state's, and those of the trees below its own. */
  name: string;
  trees: Stored[];
  mirror: boolean;
  cycleOffset: Formula;
  footIk: boolean;
}

export const motionKey = ({ guid, id }: Reference): string => `${guid}:${id}`;

const plus = (left: Formula, right: Formula): Formula =>
  typeof left === "number" && typeof right === "number" ? left + right : { operator: "+", left, right };

/** A number that `fix` may change, or `fallback` where the file has none. */
export function editable(value: Value, object: string, field: string, owner: string, fallback: number): Formula {
  const literal = value.literal(object, field, owner);
  return literal ? { literal } : fallback;
}

export async function readMotion(context: MotionContext, reference: Reference, holder: Holder): Promise<GraphNode> {
  checkGameLimit("graphNodes", ++context.count, holder.place.file);
  checkGameLimit("gameDepth", holder.trees.length, holder.place.file);
  const found = await locate(context, context.replacements.get(motionKey(reference)) ?? reference, holder);
  if ("tree" in found) return readTree(context, found.tree, { ...holder, file: found.file });
  const { clip, humanoid, message } = found;
  if (message) context.messages.push(message);
  const mirror = humanoid && holder.mirror !== Boolean(clip.mirror);
  const cycleOffset = plus(holder.cycleOffset, found.cycleOffset);
  const { mirror: _, ...plain } = clip;
  return {
    kind: "clip",
    clip: { ...plain, ...(mirror && { mirror }) },
    ...(cycleOffset !== 0 && { cycleOffset }),
    ...(humanoid && holder.footIk && { footIk: true }),
    place: holder.place,
  };
}

async function locate(
  { templates }: MotionContext,
  { id, guid }: Reference,
  holder: Holder,
): Promise<ModelClip | { tree: Stored; file: UnityFile }> {
  const model = await templates.modelWith(guid);
  if (model) return model.clip(id);
  const anim = await templates.assets.find(guid, "anim");
  if (anim) {
    const file = await templates.assets.open(anim);
    if (!(file instanceof UnityFile)) return unplayable(stemOf(anim), anim, file);
    return (await originalOf(templates, file.source)) ?? unplayable(stemOf(anim), anim, unityClip(anim));
  }
  const path = await templates.assets.find(guid, "controller", "asset", "prefab");
  const what = `The motion of "${holder.name}"`;
  if (guid && !path)
    return unplayable("Missing", null, { kind: "missing", ...holder.place, text: unknownGuid(what, guid) });
  const file = path ? await templates.assets.open(path) : holder.file;
  if (!(file instanceof UnityFile)) return unplayable(stemOf(path ?? ""), path ?? null, file);
  const stored = file.objects().get(id);
  if (stored?.classId === CLASS.blendTree && !holder.trees.includes(stored)) return { tree: stored, file };
  if (stored?.classId === CLASS.animationClip)
    return unplayable(stored.body.get("m_Name").text, file.source.file, unityClip(file.source.file));
  return unplayable("Missing", null, {
    kind: "missing",
    ...holder.place,
    text: `${what} ${stored?.classId === CLASS.blendTree ? "is inside itself" : "no longer exists"}. Assign it again.`,
  });
}

const unityClip = (file: string): GameMessage => ({
  kind: "unsupported",
  file,
  text: "It is a clip in Unity's own format, which only Unity can play. To have it measured, give the controller the clip of the model file that it was copied from.",
});

const unplayable = (name: string, file: string | null, message: GameMessage): ModelClip => ({
  clip: { name, file, take: null, loop: true, travel: "extracted", problem: message.text },
  cycleOffset: 0,
  humanoid: false,
  message,
});

async function readTree(context: MotionContext, tree: Stored, outer: Holder): Promise<GraphNode> {
  const { body, place } = tree;
  const method = METHODS[body.get("m_BlendType").number ?? 0] ?? "linear";
  const own = body.get("m_Name").text;
  const name = outer.trees.length ? `${outer.name} / ${own}` : outer.name;
  const children = body.get("m_Childs").items;
  checkGameLimit("blendPoints", children.length, place.file);
  const weights = children.map((child): Formula => ({ parameter: child.get("m_DirectBlendParameter").text }));
  const automatic = body.get("m_UseAutomaticThresholds").literal(name, "Automate Thresholds", tree.id);
  const points: BlendPoint[] = [];
  const labels: string[] = [];

  for (const [i, child] of children.entries()) {
    const reference = child.get("m_Motion").reference;
    if (!reference) {
      const text = `Motion ${i + 1} of "${name}" is empty, and was left out of the blend. Assign a clip to it, or remove it.`;
      context.messages.push({ kind: "missing", ...place, text });
      continue;
    }
    const holder = { ...outer, place, name, trees: [...outer.trees, tree] };
    // The Inspector gives Speed, Mirror and a cycle offset to clips alone, and names them as the controller has them.
    const original = await locate(context, reference, holder);
    const isClip = "clip" in original;
    const label = isClip ? labelOf(original) : original.tree.body.get("m_Name").text;
    const repeats = labels.filter((earlier) => earlier === label).length;
    labels.push(label);
    const object = `${name} / ${label}${repeats ? ` (${repeats + 1})` : ""}`;
    const number = (value: Value, field: string, fallback: number = 0): Formula =>
      editable(value, object, field, tree.id, fallback);

    const motion = await readMotion(context, reference, {
      ...holder,
      ...(isClip && {
        mirror: outer.mirror !== child.get("m_Mirror").on,
        cycleOffset: plus(outer.cycleOffset, child.get("m_CycleOffset").number ?? 0),
      }),
    });
    const node: GraphNode = isClip
      ? { kind: "timeScale", scale: number(child.get("m_TimeScale"), "Speed", 1), node: motion, place }
      : motion;
    if (method === "direct") {
      const weight = weights[i] ?? 0;
      const normalized = body.get("m_NormalizedBlendValues").on;
      points.push({ x: normalized ? { operator: "/", left: weight, right: weights.reduce(plus) } : weight, node });
    } else if (method === "linear") {
      const literal = child.get("m_Threshold").literal(object, "Threshold", tree.id);
      // While the switch is on, the editor spaces the thresholds evenly again, which would undo an edit.
      const along = automatic?.value ? { along: [{ literal: { ...automatic, whole: true }, to: 0 }] } : {};
      points.push({ x: literal ? { literal: { ...literal, ...along } } : 0, node });
    } else {
      const position = child.get("m_Position");
      const [x, y] = ["x", "y"].map((axis) => Math.abs(position.get(axis).number ?? 0));
      if (method !== "freeform-cartesian" && x > 2 * y && motion.kind === "clip" && motion.clip.facesBody)
        context.messages.push({ kind: "overwritten", file: motion.clip.file ?? undefined, text: TURNED });
      points.push({ x: number(position.get("x"), "Pos X"), y: number(position.get("y"), "Pos Y"), node });
    }
  }
  return {
    kind: "blend",
    name: own,
    method,
    x: method === "direct" ? 0 : { parameter: body.get("m_BlendParameter").text },
    ...(method !== "direct" && method !== "linear" && { y: { parameter: body.get("m_BlendParameterY").text } }),
    points,
    clock: "normalized",
    place,
  };
}

/** Every Mixamo download has a clip of one name, so those go by their files. */
const labelOf = ({ clip }: ModelClip): string =>
  clip.name === "mixamo.com" && clip.file ? stemOf(clip.file) : clip.name;
