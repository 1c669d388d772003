// The scripts on a character's nodes, with the values that its scenes give their fields.

import { perKey } from "../../../core/memo.ts";
import type { Place } from "../../../locomotion/game/formula.ts";
import { LIMITS, overLimit } from "../../scene/limits.ts";
import { valuesOf } from "../merge-alike.ts";
import type { FieldValue, ScriptReading, ScriptSetting, ScriptUse } from "../scripts/model/script-use.ts";
import { readScripts } from "../scripts/read-scripts.ts";
import { type Catalog, catalogOf } from "../scripts/syntax/catalog.ts";
import type { GameFolder } from "../source.ts";
import { Source } from "../source.ts";
import { type GodotFile, Section } from "./godot-file.ts";
import type { Models } from "./model.ts";
import { isKind } from "./resources.ts";
import type { SceneNode } from "./scene-tree.ts";
import type { Variant } from "./variant.ts";

/** The keys of a node or a resource that are the engine's, and that no script's field can have. */
const ENGINE_KEYS = /\/|^(script|transform|tree_root|libraries|mesh|skin|shape|resource_\w+)$/;
/** How far resources that refer to resources are followed, and how many items of a list. */
const FOLLOWED = { depth: 3, items: 32 };
/** The engine's own nodes whose values a script may move by. */
const ENGINE_PARTS = /^(NavigationAgent3D|(Character|Rigid)Body3D)$/;

/** A built-in script goes by the name that Godot gives it, as if it were a file. */
const builtInName = (script: Section): string => `${script.file.path}::${script.id}.gd`;
const holderOf = (file: string): string => file.replace(/::[^/]*\.gd$/, "");

export async function openScripts(models: Models, scenes: GodotFile[]): Promise<NodeScripts> {
  const builtIn = new Map<string, Uint8Array>();
  for (const script of scenes.flatMap((scene) => scene.all("sub_resource"))) {
    const source = script.get("script/source");
    // With blank lines before it, each of its lines has the number that it has in the scene.
    if (script.type === "GDScript" && source.text)
      builtIn.set(builtInName(script), new TextEncoder().encode("\n".repeat(source.place.line - 1) + source.text));
  }
  const real = models.resources.folder;
  const folder: GameFolder = {
    ...real,
    files: [...real.files, ...builtIn.keys()],
    read: async (file, bytes) => builtIn.get(file) ?? real.read(file, bytes),
  };
  return new NodeScripts(models, folder, await catalogOf(folder));
}

export class NodeScripts {
  private readonly readings = new Map<string, { setting: ScriptSetting; reading: ScriptReading }>();

  constructor(
    private readonly models: Models,
    private readonly folder: GameFolder,
    readonly catalog: Catalog,
  ) {}

  async fileOf(node: SceneNode): Promise<string | null> {
    const { resources } = this.models;
    const stored = node.get("script");
    const imported = !stored.stored && node.model && (await this.models.open(node.model)).rootScript;
    const script = imported ? await resources.locate(imported) : await resources.follow(stored);
    return script instanceof Section ? builtInName(script) : (script ?? null);
  }

  /** A script's text, with that of the scripts that it extends. */
  readonly textOf = perKey((file: string | null): string =>
    (file ? this.catalog.filesBehind(file) : []).map((each) => this.catalog.textOf(each)).join("\n"),
  );

  readonly sourceOf = perKey((file: string) => new Source(file, this.catalog.textOf(file)));

  /** The first line of some scripts that matches. */
  placeOf(uses: ScriptUse[], pattern: RegExp): Place | undefined {
    for (const { file } of uses) {
      const line =
        this.catalog.linesOf(file ?? "").findIndex((text) => pattern.test(text.replace(/(#|\/\/).*/, ""))) + 1;
      if (file && line) return { file: holderOf(file), line };
    }
    return undefined;
  }

  async uses(top: SceneNode, nodes: SceneNode[]): Promise<ScriptUse[]> {
    const uses: ScriptUse[] = [];
    for (const node of nodes) {
      const [file, type = "Node3D"] = [await this.fileOf(node), node.type];
      if (!file && !ENGINE_PARTS.test(type) && !node.get("unique_name_in_owner").flag) continue;
      const fields: [string, FieldValue][] = [];
      for (const key of file || ENGINE_PARTS.test(type) ? node.keys.filter((each) => !ENGINE_KEYS.test(each)) : []) {
        const holder = node.holderOf(key) as Section;
        const isNode = holder.attributes.get("node_paths")?.items.some(({ text }) => text === key);
        const path = isNode ? holder.get(key).text : undefined;
        const target = path === undefined ? undefined : await node.find(path);
        if (target) fields.push([key, { object: target.pathFrom(top) }]);
        else if (!isNode)
          fields.push(
            ...(await this.fields(holder.get(key), key, holder, node.name, key, FOLLOWED.depth, { count: 0 })),
          );
      }
      uses.push({ id: `#${uses.length}`, file, type, path: node.pathFrom(top), fields: Object.fromEntries(fields) });
    }
    return uses;
  }

  /** The signals that the scenes connect between some nodes. */
  async connections(top: SceneNode, nodes: SceneNode[]): Promise<ScriptSetting["connections"]> {
    const found: ScriptSetting["connections"] = [];
    for (const owner of new Set([...top.lineage, ...nodes]))
      for (const { scene } of owner.scopes.filter(({ path }) => path === ""))
        for (const section of scene.file.all("connection")) {
          const [signal, method, ...ends] = ["signal", "method", "from", "to"].map(
            (key) => section.attribute(key) ?? "",
          );
          const [from, to] = await Promise.all(ends.map((path) => owner.find(path)));
          if (from?.lineage.includes(top) && to?.lineage.includes(top))
            found.push({ from: from.pathFrom(top), signal, to: to.pathFrom(top), method });
        }
    return found;
  }

  /** `key` is a value's name from the script, and `field` its name in `holder`. */
  private async fields(
    value: Variant,
    key: string,
    holder: Section,
    object: string,
    field: string,
    depth: number,
    read: { count: number },
  ): Promise<[string, FieldValue][]> {
    const tooMany = overLimit("assetValues", ++read.count);
    if (tooMany) value.source.warn(value.start, tooMany);
    if (tooMany) return [];
    const literal = value.literal(object, field, holder.id);
    const plain = literal ? { literal } : (value.flag ?? value.text);
    if (plain !== undefined) return [[key, plain]];
    if (depth === 0) return [];
    const found: [string, FieldValue][] = [];
    if (value.type?.endsWith("Resource")) {
      const target = await this.models.resources.follow(value);
      const isText = typeof target !== "string" || isKind(target, "resource");
      const resource = isText ? await this.models.resources.resource(value) : undefined;
      if (resource && !(resource instanceof Section)) this.models.resources.messages.push(resource);
      if (!(resource instanceof Section) || !resource.get("script").type) return [];
      // Godot stores only what differs from the script's defaults.
      const script = await this.models.resources.follow(resource.get("script"));
      if (typeof script === "string") found.push([`${key}.script`, script]);
      const name = resource.get("resource_name").text ?? `${object} / ${key}`;
      for (const [own, inner] of resource.properties)
        if (!ENGINE_KEYS.test(own) && read.count <= LIMITS.assetValues.most)
          found.push(...(await this.fields(inner, `${key}.${own}`, resource, name, own, depth - 1, read)));
      return found;
    }
    for (const [part, inner] of partsOf(value))
      if (read.count <= LIMITS.assetValues.most)
        found.push(
          ...(await this.fields(inner, `${key}.${part}`, holder, object, `${field}.${part}`, depth - 1, read)),
        );
    return found;
  }

  /** Instances whose fields have the same values are followed once. */
  async read(setting: ScriptSetting): Promise<ScriptReading> {
    const { key, literals } = valuesOf(setting);
    const known = this.readings.get(key) ?? { setting, reading: await readScripts(this.folder, setting) };
    this.readings.set(key, known);
    const own = new Map(valuesOf(known.setting).literals.map(({ id }, i) => [id, literals[i]]));
    return rewritten(known.reading, (name, value) => {
      if (name === "literal") return { ...(value as object), ...own.get((value as { id: string }).id) };
      return name === "file" && typeof value === "string" ? holderOf(value) : value;
    });
  }
}

function partsOf(value: Variant): [string, Variant][] {
  if (value.isDictionary) return [...value.entries].slice(0, FOLLOWED.items);
  if (/^Vector[23]$/.test(value.type ?? "")) return value.items.slice(0, 3).map((part, i) => ["xyz"[i], part]);
  const isList = /^(\[|Array|Packed(Float|Int|String))/.test(value.raw) && value.raw.length < 100 * FOLLOWED.items;
  return isList ? value.items.slice(0, FOLLOWED.items).map((item, i) => [`Array.data[${i}]`, item]) : [];
}

/** A copy of plain data, with each value as `replace` gives it. */
function rewritten<T>(data: T, replace: (name: string, value: unknown) => unknown): T {
  if (Array.isArray(data)) return data.map((item) => rewritten(item, replace)) as T;
  if (typeof data !== "object" || data === null) return data;
  return Object.fromEntries(
    Object.entries(data).map(([name, value]) => [name, rewritten(replace(name, value), replace)]),
  ) as T;
}
