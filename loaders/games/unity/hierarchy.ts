// A scene or prefab as Unity loads it, with its prefab instances filled in and their overrides applied. Nothing is
// worked out until it is asked for, since a scene's characters are a small part of it.

import { lazy, perKey, perObject } from "../../../core/memo.ts";
import { stemOf } from "../../scene/file-types.ts";
import { checkGameLimit } from "../unreadable.ts";
import type { Model } from "./model.ts";
import { CLASS, type Reference, type Stored, type UnityFile, type Value } from "./unity-file.ts";

/** What an instance is made from. Without a `file` it is a model, or a prefab that cannot be read. */
export interface Template {
  path: string;
  file?: UnityFile;
  /** Of a model, or of a file that is not in the project. */
  guid?: string;
  /** Read only for a model that is animated. */
  model?: Model;
  /** By the ids of its instances. */
  instances: Map<string, Template>;
}

/** A stored value, the scope whose file has it, and the id of the document that it is in. */
export interface Property {
  value: Value;
  scope: Scope;
  owner: string;
}

/** The ids that Unity hashes for a model's root where its `.meta` file stores none, from `//RootNode/root`. */
const MODEL_ROOT = new Map<string, number>([
  ["919132149155446097", CLASS.gameObject],
  ["-8679921383154817045", CLASS.transform],
  ["5866666021909216657", CLASS.animator],
]);
/** The overrides by which a root's objects are known, where another importer or version made its ids. */
const ROOT_OVERRIDES = new Map<string, number>([
  ["m_Name", CLASS.gameObject],
  ["m_RootOrder", CLASS.transform],
  ["m_LocalEulerAnglesHint.x", CLASS.transform],
  ["m_Controller", CLASS.animator],
]);
const SIGN = 1n << 63n;

/** The instances that a file leaves to their prefabs. Old versions wrote some out in full, and those are its own. */
export function instancesIn(file: UnityFile): { id: string; source: Reference }[] {
  const old = file.source.text.includes("m_PrefabInternal");
  const full = new Set(old ? file.all(CLASS.transform).map((one) => one.link("m_PrefabInternal")?.id) : []);
  return file.all(CLASS.prefabInstance).flatMap((one) => {
    const source = one.link("m_SourcePrefab|m_ParentPrefab");
    return source && !full.has(one.id) ? { id: one.id, source } : [];
  });
}

const transformsOf = perObject(
  (file: UnityFile): Map<string | undefined, Stored> =>
    new Map(
      [...file.all(CLASS.transform), ...file.all(CLASS.rectTransform)].map((one) => [
        one.link("m_GameObject")?.id,
        one,
      ]),
    ),
);

/** One use of a file: the scene or prefab that is being read, or an instance in it at any depth. */
export class Scope {
  constructor(
    readonly template: Template,
    readonly outer?: Scope,
    /** In the outer file. */
    readonly instance?: Stored,
  ) {}

  readonly inner = lazy((): Map<string, Scope> => {
    const { file, instances } = this.template;
    return new Map([...instances].map(([id, template]) => [id, new Scope(template, this, file?.objects().get(id))]));
  });

  /** It and those that hold it, from the inside out. */
  get chain(): Scope[] {
    return [this, ...(this.outer?.chain ?? [])];
  }

  /** It and all those inside it. */
  readonly scopes = lazy((): Scope[] => [this, ...[...this.inner().values()].flatMap((scope) => scope.scopes())]);

  private readonly own = perKey((stored: Stored) => new SceneObject(this, stored.classId, stored));

  /** A model's root, its Transform or its Animator. */
  readonly root = perKey((classId: number) => new SceneObject(this, classId));

  /** Those of a class in its own file. */
  all(classId: number): SceneObject[] {
    return this.template.file?.all(classId).map(this.own) ?? [];
  }

  /** The object that its file means by an id. `classId` is that of an object known to exist. */
  find(id: string | undefined, classId?: number): SceneObject | undefined {
    const { file } = this.template;
    if (id === undefined) return undefined;
    if (!file) return this.findInModel(id, classId);
    const stored = file.objects().get(id);
    if (stored?.stripped) {
      const scope = this.inner().get(stored.link("m_PrefabInstance|m_PrefabInternal")?.id ?? "");
      return scope?.find(stored.link("m_CorrespondingSourceObject|m_PrefabParentObject")?.id, stored.classId);
    }
    if (stored) return this.own(stored);
    return this.outer && this.findNested(BigInt.asUintN(63, BigInt(id)));
  }

  /** An object of a nested prefab goes by its own id XOR its instance's, without the sign bit. */
  private readonly findNested = perKey((id: bigint): SceneObject | undefined => {
    for (const [instance, scope] of this.inner()) {
      const low = BigInt.asUintN(63, id ^ BigInt(instance));
      const found = scope.find(String(low)) ?? scope.find(String(low - SIGN));
      if (found) return found;
    }
    return undefined;
  });

  private findInModel(id: string, classId?: number): SceneObject | undefined {
    const rootClass = this.rootIds().get(id) ?? (classId === CLASS.animator ? classId : undefined);
    if (rootClass) return this.root(rootClass);
    // Its bones and meshes are not read, so one nameless child stands for them all.
    return classId === CLASS.gameObject || classId === CLASS.transform ? this.bone() : undefined;
  }

  private readonly bone = lazy(() => new SceneObject(this, CLASS.gameObject, undefined, this.root(CLASS.gameObject)));

  private readonly rootIds = lazy((): Map<string, number> => {
    const stored = [...(this.template.model?.names() ?? [])].filter(
      ([, { classId, name }]) => name === "//RootNode" || classId === CLASS.animator,
    );
    const known = stored.length ? new Map(stored.map(([id, { classId }]) => [id, classId])) : MODEL_ROOT;
    const overrides = this.modification("m_Modifications").map((one) => ({
      id: one.get("target").reference?.id ?? "",
      classId: ROOT_OVERRIDES.get(one.get("propertyPath").text),
    }));
    if (overrides.some(({ id }) => known.get(id) === CLASS.transform)) return known;
    const firsts = overrides.filter((one, i) => overrides.findIndex(({ classId }) => classId === one.classId) === i);
    return new Map([...known, ...firsts.flatMap(({ id, classId }) => (classId ? [[id, classId] as const] : []))]);
  });

  private modification(key: string): Value[] {
    return this.instance?.body.get("m_Modification").get(key).items ?? [];
  }

  /** What its instance overrides. One whose target is gone is stale, and Unity keeps it without applying it. */
  readonly overrides = lazy((): Map<SceneObject, [string, Property][]> => {
    const found = new Map<SceneObject, [string, Property][]>();
    const [scope, guid] = [this.outer, this.instance?.link("m_SourcePrefab|m_ParentPrefab")?.guid];
    const find = perKey((id: string) => this.find(id));
    for (const one of this.modification("m_Modifications")) {
      const reference = one.get("target").reference;
      const target = reference && reference.guid === guid && find(reference.id);
      if (!target || !scope) continue;
      const value = one.get(one.get("objectReference").reference ? "objectReference" : "value");
      const list = found.get(target) ?? [];
      list.push([one.get("propertyPath").text, { value, scope, owner: `${this.instance?.id}:${reference.id}` }]);
      found.set(target, list);
    }
    return found;
  });

  readonly removed = lazy((): Set<SceneObject | undefined> => {
    if (!/m_Removed\w+:(?! \[\])/.test(this.instance?.text ?? "")) return new Set();
    const references = ["m_RemovedComponents", "m_RemovedGameObjects"].flatMap((key) => this.modification(key));
    return new Set(references.map((one) => this.find(one.reference?.id)));
  });

  /** The instances to which its file adds a component or a child, or to which it refers. */
  joined(): Scope[] {
    const stripped = [...(this.template.file?.objects().values() ?? [])].filter((one) => one.stripped);
    const ids = new Set(stripped.map((one) => one.link("m_PrefabInstance|m_PrefabInternal")?.id ?? ""));
    return [...ids].flatMap((id) => this.inner().get(id)?.scopes() ?? []);
  }

  /** The object that its roots hang from. */
  get attachment(): SceneObject | undefined {
    const parent = this.outer?.find(this.instance?.link("m_TransformParent")?.id);
    return parent?.gameObject ?? this.outer?.attachment;
  }
}

/** A GameObject or a component. */
export class SceneObject {
  constructor(
    readonly scope: Scope,
    readonly classId: number,
    /** Absent in a model. */
    readonly stored?: Stored,
    /** For a part of a model. */
    private readonly modelRoot?: SceneObject,
  ) {}

  /** Its values by property path, with the overrides up to the file of `within`. The outermost holds. */
  properties(within?: Scope): Map<string, Property> {
    const { scope, stored } = this;
    const { chain } = scope;
    return new Map([
      ...(stored?.fields() ?? []).map(([path, value]) => [path, { value, scope, owner: stored?.id ?? "" }] as const),
      ...chain.slice(0, within ? chain.indexOf(within) : -1).flatMap((one) => one.overrides().get(this) ?? []),
    ]);
  }

  private effective?: Map<string, Property>;

  property(path: string): Value | undefined {
    this.effective ??= this.properties();
    return this.effective.get(path)?.value;
  }

  get gameObject(): SceneObject | undefined {
    if (this.classId === CLASS.gameObject) return this;
    const owner = this.stored
      ? this.scope.find(this.stored.link("m_GameObject")?.id)
      : this.scope.root(CLASS.gameObject);
    return owner?.classId === CLASS.gameObject ? owner : undefined;
  }

  /** Of a GameObject. */
  get transform(): SceneObject | undefined {
    const { file } = this.scope.template;
    if (file) return this.scope.find(transformsOf(file).get(this.stored?.id)?.id);
    return this.modelRoot ? undefined : this.scope.root(CLASS.transform);
  }

  private ancestors?: SceneObject[];

  /** Its GameObject and those above that, from the bottom up. */
  get lineage(): SceneObject[] {
    if (this.classId !== CLASS.gameObject) return this.gameObject?.lineage ?? [];
    if (this.ancestors) return this.ancestors;
    // A set ends a damaged file's circle of parents.
    const line = new Set<SceneObject>([this]);
    const { path } = (this.scope.chain.at(-1) as Scope).template;
    for (const each of line) {
      checkGameLimit("gameDepth", line.size, path);
      line.add(each.parent() ?? each);
    }
    this.ancestors = [...line];
    return this.ancestors;
  }

  private readonly parent = lazy((): SceneObject | undefined => {
    const father = this.scope.find(this.transform?.stored?.link("m_Father")?.id);
    return (this.modelRoot ?? father ?? this.scope.attachment)?.gameObject;
  });

  /** Of its GameObject, as the file of `within` shows it. */
  name(within?: Scope): string {
    const { gameObject } = this;
    const inside = within && gameObject?.scope.chain.includes(within);
    const name = inside ? gameObject?.properties(within).get("m_Name")?.value : gameObject?.property("m_Name");
    return name?.text ?? (gameObject?.modelRoot ? "bone" : stemOf(gameObject?.scope.template.path ?? ""));
  }

  get removed(): boolean {
    return [this, ...this.lineage].some((one) => one.scope.chain.some((scope) => scope.removed().has(one)));
  }
}
