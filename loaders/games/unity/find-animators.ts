// The Animators of a scene or prefab that may have legs to move, each with its model, its scale and its components.

import { greatest, group } from "d3-array";
import type { GameMessage } from "../../../locomotion/game/game.ts";
import { nodesOf } from "../../../locomotion/game/graph.ts";
import { checkGameLimit } from "../unreadable.ts";
import { unknownGuid } from "./assets.ts";
import type { SceneObject, Scope } from "./hierarchy.ts";
import type { Model } from "./model.ts";
import { onAvatar } from "./on-avatar.ts";
import type { Controller } from "./read-controller.ts";
import { MOVERS, scriptFile } from "./script-uses.ts";
import type { Templates } from "./templates.ts";
import { CLASS, referencesIn } from "./unity-file.ts";

export interface Animated {
  animator: SceneObject;
  /** The object that is moved about, which holds the Animator's or is it. */
  top: SceneObject;
  controller: Controller;
  model?: Model;
  scale: number;
  rootMotion: boolean;
  /** Its scripts, and the engine's components that move it. */
  components: SceneObject[];
  messages: GameMessage[];
}

export interface AnimatorSearch {
  templates: Templates;
  /** undefined where no file has the GUID. */
  controllerWith(guid: string): Promise<Controller | GameMessage | undefined>;
  /** Takes why an Animator with a rig gave no character. */
  messages: GameMessage[];
}

export async function findAnimators(search: AnimatorSearch, scene: Scope): Promise<Animated[]> {
  const { templates } = search;
  const scopes = scene.scopes();
  const models = scopes.filter(({ template }) => !template.file);
  const driven = models.filter(({ chain }) => chain.some(({ instance }) => instance?.text.includes("m_Controller")));
  const stored = scopes.flatMap((scope) => scope.all(CLASS.animator));
  if (!stored.length && !driven.length) return [];

  // Before any override is looked at, since a model's `.meta` file has the ids of its root.
  const joined = new Set(scopes.flatMap((scope) => scope.joined()));
  for (const { template } of models.filter((scope) => joined.has(scope)).concat(driven))
    template.model ??= await templates.modelWith(template.guid);

  const below = (objects: SceneObject[]): ((top: SceneObject) => SceneObject[]) => {
    const pairs = objects.flatMap((object) => object.lineage.map((ancestor) => ({ ancestor, object })));
    const groups = group(pairs, ({ ancestor }) => ancestor);
    return (top) => (groups.get(top) ?? []).map(({ object }) => object).filter((object) => !object.removed);
  };
  const all = (classId: number): SceneObject[] => scopes.flatMap((scope) => scope.all(classId));
  const [skinsBelow, modelsBelow] = [
    all(CLASS.skinnedMeshRenderer),
    models.map((scope) => scope.root(CLASS.gameObject)),
  ].map(below);
  const imported = driven
    .filter(({ template }) => template.model?.hasAnimator !== false)
    .map((scope) => scope.root(CLASS.animator));

  const rigged: Omit<Animated, "top" | "components">[] = [];
  for (const animator of [...stored, ...imported]) {
    const [object] = animator.lineage;
    if (!object || animator.removed || object.transform?.classId === CLASS.rectTransform) continue;
    const skins = skinsBelow?.(object) ?? [];
    const found = await readAnimator(search, animator, skins, modelsBelow?.(object) ?? []);
    if (found) checkGameLimit("characters", rigged.push(found), scene.template.path);
  }
  if (!rigged.length) return [];

  const scripts: SceneObject[] = [];
  for (const script of all(CLASS.monoBehaviour)) if (await scriptFile(templates.assets, script)) scripts.push(script);
  const componentsBelow = below([...[...MOVERS.keys()].flatMap(all), ...scripts]);
  const callers = group(
    scripts.flatMap((script) => targetsOf(script).map((target) => ({ script, target }))),
    ({ target }) => target,
  );

  // A model that was given a controller is often put under an object with an Animator of its own for the same one.
  const doubled = ({ animator, controller, model }: (typeof rigged)[number]): SceneObject[] =>
    rigged.flatMap((other) =>
      other.animator !== animator && other.controller.file === controller.file && other.model === model
        ? other.animator
        : [],
    );
  const holds = (outer: SceneObject, inner: SceneObject): boolean => inner.lineage.includes(outer.lineage[0]);
  const single = rigged.filter(
    (one) =>
      callers.has(one.animator) ||
      !doubled(one).some((other) => holds(other, one.animator) || (holds(one.animator, other) && callers.has(other))),
  );
  const animatorsBelow = below(single.map(({ animator }) => animator));

  return single.map((one) => {
    const { lineage } = one.animator;
    const on = (object: SceneObject): SceneObject[] =>
      componentsBelow(object).filter(({ gameObject }) => gameObject === object);
    // An object that only groups several characters is not one of them, unless it is what moves.
    const top =
      lineage.find((object) => on(object).some(({ classId }) => MOVERS.has(classId))) ??
      lineage.findLast((object) => animatorsBelow(object).length === 1 && on(object).length > 0) ??
      (lineage[0] as SceneObject);
    const others = animatorsBelow(top).flatMap(({ gameObject }) =>
      gameObject && !lineage.includes(gameObject) ? gameObject : [],
    );
    const own = componentsBelow(top).filter(
      (part) =>
        !others.some((other) => part.lineage.includes(other)) &&
        // A ragdoll has a Rigidbody on every bone.
        (!MOVERS.has(part.classId) || lineage.includes(part.gameObject as SceneObject)),
    );
    const parents = lineage.slice(lineage.indexOf(top) + 1).filter((object) => animatorsBelow(object).length === 1);
    const outside = (callers.get(one.animator) ?? []).map(({ script }) => script).filter((script) => !script.removed);
    return { ...one, top, components: [...new Set([...own, ...parents.flatMap(on), ...outside])] };
  });
}

/** The objects that a script's own file and the overrides of it refer to. */
function targetsOf(script: SceneObject): (SceneObject | undefined)[] {
  const { scope, stored } = script;
  const own = referencesIn(stored?.text ?? "").flatMap(({ id, guid }) => (guid ? [] : [scope.find(id)]));
  const linked = scope.chain.filter(({ instance }) =>
    /objectReference:\s+\{\s*fileID:\s+-?[1-9]\d*\s*\}/.test(instance?.text ?? ""),
  );
  const overrides = linked.flatMap((one) => one.overrides().get(script) ?? []);
  return [...own, ...overrides.map(([, { value, scope: holder }]) => holder.find(value.reference?.id))];
}

async function readAnimator(
  search: AnimatorSearch,
  animator: SceneObject,
  skins: SceneObject[],
  models: SceneObject[],
): Promise<Omit<Animated, "top" | "components"> | null> {
  const { templates } = search;
  const guid = animator.property("m_Controller")?.reference?.guid;
  if (!guid) return null;
  const avatar = animator.property("m_Avatar")?.reference?.guid;
  const meshes = group(skins, (skin) => skin.stored?.link("m_Mesh")?.guid);
  const mesh = greatest(meshes, ([, uses]) => uses.length)?.[0];
  const instance = (models.find(({ scope }) => scope === animator.scope) ?? (mesh ? undefined : models[0]))?.scope;
  const instanced = instance?.template.guid;
  const model =
    (await templates.modelWith(avatar)) ?? (await templates.modelWith(instanced)) ?? (await templates.modelWith(mesh));
  const place = (animator.stored ?? animator.scope.instance)?.place;
  const name = `"${animator.name()}"`;

  const controller = await search.controllerWith(guid);
  const hasRig = skins.length > 0 || Boolean(model?.humanoid);
  if (!controller || !("graph" in controller)) {
    const missing: GameMessage = { kind: "missing", ...place, text: unknownGuid(`The controller of ${name}`, guid) };
    if (hasRig || (model && !animator.stored)) search.messages.push(controller ?? missing);
    return null;
  }
  const nodes = nodesOf(controller.graph);
  const clips = nodes.flatMap((node) => (node.kind === "clip" ? node.clip : []));
  const source = avatar ?? instanced ?? mesh;
  const likeLegs =
    nodes.some(({ kind }) => kind === "blend") || clips.some(({ file }) => file && !/\.anim$/i.test(file));
  if (!clips.length || !(hasRig || (source && likeLegs))) return null;

  const messages = model?.problem ? [model.problem] : [];
  if (!model) messages.push({ kind: "missing", ...place, text: unknownGuid(`The model of ${name}`, source) });
  const scaleAlong = (axis: string): number =>
    animator.lineage.reduce((scale, object) => scale * scaleOf(object, axis), 1);
  const [x, z] = [scaleAlong("x"), scaleAlong("z")];
  if (Math.abs(x - z) > 0.01 * z) {
    const text = `${name} is scaled by ${Number(x.toFixed(3))} across and ${Number(z.toFixed(3))} along. The second is used for every direction.`;
    messages.push({ kind: "unsupported", ...place, text });
  }
  const applied = animator.property("m_ApplyRootMotion")?.on ?? animator.scope.template.model?.hasRootMotion ?? false;
  // A model's own Animator has its avatar unless that is overridden, and clearing it lets a Humanoid play Generic clips.
  const own = avatar
    ? await templates.modelWith(avatar)
    : animator.property("m_Avatar")
      ? undefined
      : animator.scope.template.model;
  const played = own?.builtIn ? await onAvatar(templates, controller, own) : controller;
  return { animator, controller: played, model, scale: Number(z.toPrecision(7)), rootMotion: applied, messages };
}

/** A GameObject's own. What is stored at no size is grown by a script, presumably to its full size. */
export const scaleOf = ({ transform }: SceneObject, axis: string = "z"): number =>
  Math.abs(transform?.property(`m_LocalScale.${axis}`)?.number || 1);
