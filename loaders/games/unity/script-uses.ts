// The scripts that bear on a character, with the values that its scene gives their fields.

import { stemOf } from "../../scene/file-types.ts";
import { LIMITS, overLimit } from "../../scene/limits.ts";
import type { FieldValue, ScriptUse } from "../scripts/model/script-use.ts";
import type { Assets } from "./assets.ts";
import type { SceneObject } from "./hierarchy.ts";
import { CLASS, type Reference, UnityFile, type Value } from "./unity-file.ts";

/** The engine's own components that move a character. */
export const MOVERS = new Map<number, string>([
  [CLASS.characterController, "CharacterController"],
  [CLASS.rigidbody, "Rigidbody"],
  [CLASS.navMeshAgent, "NavMeshAgent"],
]);

/** The keys that Unity stores for every script. */
const BOOKKEEPING =
  /^(serializedVersion|m_(ObjectHideFlags|CorrespondingSourceObject|Prefab(Instance|Asset|ParentObject|Internal)|GameObject|Enabled|Editor(HideFlags|ClassIdentifier)|Script|Name))$/;
/** How far assets that refer to assets are followed. */
const ASSET_DEPTH = 3;

/** null for a script of a package or a DLL, whose text is not in the project. */
export async function scriptFile(assets: Assets, component: SceneObject): Promise<string | null> {
  return (await assets.find(component.stored?.link("m_Script")?.guid, "script")) ?? null;
}

/** By names from `top`. An object outside it has its whole path, after a slash. */
export function pathFrom(top: SceneObject, { lineage }: SceneObject): string {
  const depth = lineage.indexOf(top);
  const names = (depth < 0 ? lineage : lineage.slice(0, depth)).map((one) => one.name()).reverse();
  return (depth < 0 ? "/" : "") + names.join("/");
}

export async function scriptUses(assets: Assets, top: SceneObject, components: SceneObject[]): Promise<ScriptUse[]> {
  // No path has a "#" at its start, unless a name has.
  const ids = new Map(components.map((component, i) => [component, `#${i}`]));
  const uses: ScriptUse[] = [];
  for (const [component, id] of ids) {
    const file = await scriptFile(assets, component);
    const type = MOVERS.get(component.classId) ?? stemOf(file ?? "");
    const fields: [string, FieldValue][] = [];
    for (const [path, { value, scope, owner }] of component.properties()) {
      if (BOOKKEEPING.test(path)) continue;
      const { reference } = value;
      const target = reference && !reference.guid && scope.find(reference.id);
      if (target) fields.push([path, { object: ids.get(target) ?? pathFrom(top, target) }]);
      else if (reference)
        fields.push(...(await assetFields(assets, reference, undefined, path, ASSET_DEPTH, { count: 0 })));
      else fields.push(...plainField(value, path, `${component.name(scope)} / ${type}`, path, owner));
    }
    uses.push({ id, file, type, path: pathFrom(top, component), fields: Object.fromEntries(fields) });
  }
  return uses;
}

function plainField(value: Value, key: string, object: string, path: string, owner: string): [string, FieldValue][] {
  const literal = value.literal(object, inspectorName(path), owner);
  return literal ? [[key, { literal }]] : value.text ? [[key, value.text]] : [];
}

/** Those of a ScriptableObject, under `prefix`. `within` is the asset that refers to it. */
async function assetFields(
  assets: Assets,
  { id, guid }: Reference,
  within: UnityFile | undefined,
  prefix: string,
  depth: number,
  read: { count: number },
): Promise<[string, FieldValue][]> {
  // Lists of assets are a game's databases of items and levels. Ids below this one are the engine's own kinds of asset.
  if (depth === 0 || prefix.includes(".Array.") || (/^\d{1,8}$/.test(id) && !id.startsWith("114"))) return [];
  const path = await assets.find(guid, "asset");
  const file = path ? await assets.open(path) : guid ? undefined : within;
  if (file && !(file instanceof UnityFile) && file.kind !== "binary") assets.messages.push(file);
  const stored = file instanceof UnityFile ? file.objects().get(id) : undefined;
  if (!(file instanceof UnityFile) || stored?.classId !== CLASS.monoBehaviour) return [];
  // Fonts and the like are ScriptableObjects too, of packages, and large.
  if (!(await assets.find(stored.link("m_Script")?.guid, "script"))) return [];
  const fields: [string, FieldValue][] = [];
  for (const [key, value] of stored.fields()) {
    if (BOOKKEEPING.test(key)) continue;
    const tooMany = read.count <= LIMITS.assetValues.most && overLimit("assetValues", ++read.count);
    if (tooMany) value.warn(tooMany);
    if (read.count > LIMITS.assetValues.most) break;
    const { reference } = value;
    if (reference) fields.push(...(await assetFields(assets, reference, file, `${prefix}.${key}`, depth - 1, read)));
    else fields.push(...plainField(value, `${prefix}.${key}`, stored.body.get("m_Name").text, key, id));
  }
  return fields;
}

/** A property path as the Inspector shows it: `_moveSettings.maxSpeed` is "Move Settings / Max Speed". */
export const inspectorName = (path: string): string =>
  path
    .replace(/Array\.data\[(\d+)\]/g, "Element $1")
    .split(".")
    .map((name) =>
      name
        .replace(/^<(.*)>k__BackingField$/, "$1")
        .replace(/^(m_|_|k(?=[A-Z]))/, "")
        .replace(/(?<=[a-z])(?=[A-Z\d])|(?<=[A-Z\d])(?=[A-Z][a-z])/g, " ")
        .replace(/^./, (first) => first.toUpperCase()),
    )
    .join(" / ");
