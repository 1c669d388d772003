import { max, sum } from "d3-array";
import { perKey, perObject } from "../../../core/memo.ts";
import type { GameMessage } from "../../../locomotion/game/game.ts";
import { checkGameLimit, orWhyNot } from "../unreadable.ts";
import type { Assets } from "./assets.ts";
import { instancesIn, type Template } from "./hierarchy.ts";
import { type Model, openModel } from "./model.ts";
import { UnityFile } from "./unity-file.ts";

const HOLDS_ITSELF = "It has an instance of itself inside it, which is left out. Restore it from version control.";

/** Its instances with all those inside them, and how deep they go. A few small prefabs can come to billions. */
const extentOf = perObject(({ instances }: Template): { count: number; depth: number } => {
  const inner = [...instances.values()].map((each) => extentOf(each));
  return { count: sum(inner, ({ count }) => 1 + count), depth: max(inner, ({ depth }) => 1 + depth) ?? 0 };
});

/** Opens scenes and prefabs with all that their instances are made from, each once. */
export class Templates {
  /** Whether there was one that could not be read. */
  unread = false;
  private readonly opened = new Map<string, Template>();
  private readonly opening = new Set<string>();

  constructor(readonly assets: Assets) {}

  readonly model = perKey((file: string): Promise<Model> => openModel(this.assets, file));

  async modelWith(guid: string | undefined): Promise<Model | undefined> {
    const file = await this.assets.find(guid, "model");
    return file ? this.model(file) : undefined;
  }

  /** A scene is not kept, as no other file is made from it. */
  async scene(path: string): Promise<Template> {
    const file = await this.assets.read(path);
    const template = file instanceof UnityFile ? await orWhyNot(() => this.filled(path, file)) : file;
    this.opening.delete(path);
    if ("instances" in template) return template;
    this.passOver(template);
    return { path, instances: new Map() };
  }

  passOver(why: GameMessage): void {
    this.assets.messages.push(why);
    this.unread = true;
  }

  private async filled(path: string, file: UnityFile): Promise<Template> {
    const instances = new Map<string, Template>();
    this.opening.add(path);
    for (const { id, source } of instancesIn(file)) {
      const prefab = await this.assets.find(source.guid, "prefab");
      if (prefab && this.opening.has(prefab)) this.passOver({ kind: "unsupported", file: prefab, text: HOLDS_ITSELF });
      else instances.set(id, prefab ? await this.prefab(prefab) : await this.closed(source.guid ?? ""));
    }
    const template = { path, file, instances };
    checkGameLimit("instances", extentOf(template).count, path);
    checkGameLimit("gameDepth", extentOf(template).depth, path);
    return template;
  }

  async prefab(path: string): Promise<Template> {
    const template = this.opened.get(path) ?? (await this.scene(path));
    this.opened.set(path, template);
    return template;
  }

  /** A model, or whatever had a GUID that leads nowhere, whose path is empty. */
  private readonly closed = perKey(
    async (guid: string): Promise<Template> => ({
      path: (await this.assets.find(guid, "model")) ?? "",
      guid,
      instances: new Map(),
    }),
  );
}
