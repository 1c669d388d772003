// The nodes that a scene comes to, with the scenes that it instances and inherits put in. A node's children are made when
// they are first asked for. A model's own nodes are there only where a scene stores something of theirs.

import { lazy, perKey } from "../../../core/memo.ts";
import { spread } from "../../../core/spread.ts";
import type { GameMessage } from "../../../locomotion/game/game.ts";
import { checkGameLimit, orWhyNot } from "../unreadable.ts";
import { GodotFile, type Section } from "./godot-file.ts";
import { FILES_AT_ONCE, isKind, type Resources } from "./resources.ts";
import { Variant } from "./variant.ts";

/** A scene file's nodes, by their paths from its root, which is "". */
export class PackedScene {
  readonly nodes = new Map<string, Section>();
  readonly children = new Map<string, Set<string>>();
  /** Its links to the scenes and models that it has instances of. */
  readonly instanced = new Set<Section | undefined>();

  constructor(readonly file: GodotFile) {
    for (const section of file.all("node")) {
      const parent = section.attribute("parent");
      const names = parent === undefined ? [] : [...parent.split("/"), section.attribute("name") ?? ""];
      checkGameLimit("gameDepth", names.length, file.path);
      const instance = section.attributes.get("instance");
      if (instance) this.instanced.add(file.referred(instance));
      let path = "";
      for (const name of names.filter((each) => each !== "." && each !== "")) {
        this.children.set(path, (this.children.get(path) ?? new Set<string>()).add(name));
        path = below(path, name);
      }
      this.nodes.set(path, section);
    }
  }
}

const below = (path: string, name: string): string => (path ? `${path}/${name}` : name);

export class Scenes {
  constructor(readonly resources: Resources) {}

  readonly open = perKey(async (path: string): Promise<PackedScene | GameMessage> => {
    const file = await this.resources.open(path);
    return file instanceof GodotFile ? orWhyNot(() => new PackedScene(file)) : file;
  });

  /** The file that a node's section is an instance of. */
  async instancedBy(section: Section | undefined): Promise<string | undefined> {
    const [instance, placeholder] = [section?.attributes.get("instance"), section?.attribute("instance_placeholder")];
    if (placeholder) return this.resources.locate(placeholder);
    const file = instance && (await this.resources.follow(instance));
    return typeof file === "string" ? file : undefined;
  }

  rootOf(scene: PackedScene): Promise<SceneNode> {
    return new SceneNode(this, scene.nodes.get("")?.attribute("name") ?? "", null, [{ scene, path: "" }]).instantiate();
  }
}

/** Where a node is in one scene file. `within` is the node that is an instance of that file. */
interface Scope {
  scene: PackedScene;
  path: string;
  within?: Scope;
}

export class SceneNode {
  /** The model file that it is an instance of. */
  model: string | undefined;
  /** Why the scene that it is an instance of could not be read. */
  lost: GameMessage | undefined;
  /** Itself, and then its ancestors. */
  readonly lineage: SceneNode[];
  /** The nodes that have been made under its root. Instances inside instances can come to any number. */
  private readonly made: { count: number };

  /** `scopes` has the outermost scene first, whose values win. */
  constructor(
    private readonly scenes: Scenes,
    readonly name: string,
    readonly parent: SceneNode | null,
    readonly scopes: Scope[],
  ) {
    this.lineage = [this, ...(parent?.lineage ?? [])];
    this.made = parent?.made ?? { count: 0 };
    checkGameLimit("sceneNodes", ++this.made.count, scopes[0].scene.file.path);
  }

  async instantiate(): Promise<SceneNode> {
    for (const scope of this.scopes) {
      checkGameLimit("gameDepth", Math.max(this.lineage.length, this.scopes.length), this.scopes[0].scene.file.path);
      const section = scope.scene.nodes.get(scope.path);
      const file = await this.scenes.instancedBy(section);
      if (!file) continue;
      const scene = isKind(file, "model") ? undefined : await this.scenes.open(file);
      if (!scene) this.model = file;
      else if (!(scene instanceof PackedScene)) this.lost = scene;
      else if (!isInside(scope, scene)) this.scopes.push({ scene, path: "", within: scope });
      else this.lost = { kind: "unsupported", ...section?.place, text: "It has an instance of itself inside it." };
    }
    return this;
  }

  get sections(): Section[] {
    return this.scopes.flatMap(({ scene, path }) => scene.nodes.get(path) ?? []);
  }

  /** undefined for a model's nodes. */
  get type(): string | undefined {
    return this.sections.findLast((section) => section.type)?.type;
  }

  /** Whether it is the root of a scene or a model. */
  get isRoot(): boolean {
    return this.model !== undefined || this.scopes.some(({ path }) => path === "");
  }

  /** The instance of a model, or of a scene that could not be read, that it is a part of. */
  get importedWith(): SceneNode | undefined {
    if (this.model || this.lost) return this;
    return this.type || this.isRoot ? undefined : this.parent?.importedWith;
  }

  /** The section whose value for a property takes effect. */
  holderOf(key: string): Section | undefined {
    return this.sections.find(({ properties }) => properties.has(key));
  }

  get(key: string): Variant {
    return this.holderOf(key)?.get(key) ?? new Variant(this.scopes[0].scene.file.source);
  }

  get keys(): string[] {
    return [...new Set(this.sections.flatMap(({ properties }) => [...properties.keys()]))];
  }

  private childNamed(name: string): SceneNode {
    const scopes = this.scopes.map((scope) => ({ ...scope, path: below(scope.path, name) }));
    return new SceneNode(this.scenes, name, this, scopes);
  }

  readonly children = lazy(async (): Promise<SceneNode[]> => {
    const names = this.scopes.toReversed().flatMap(({ scene, path }) => [...(scene.children.get(path) ?? [])]);
    const nodes = await spread([...new Set(names)], FILES_AT_ONCE, (name) => this.childNamed(name).instantiate());
    // Godot drops the overrides of a node that its own scene no longer has.
    return nodes.filter((node) => node.type || node.isRoot || node.importedWith);
  });

  private readonly unstored = perKey((name: string) => this.childNamed(name));

  /** Inside a model, any name is taken to be one of its nodes. */
  async child(name: string): Promise<SceneNode | undefined> {
    const stored = (await this.children()).find((node) => node.name === name);
    return stored ?? (this.importedWith && this.unstored(name));
  }

  async descendants(): Promise<SceneNode[]> {
    const nodes: SceneNode[] = [this];
    for (const node of nodes) for (const child of await node.children()) nodes.push(child);
    return nodes;
  }

  /** Godot's `get_node`. */
  async find(path: string): Promise<SceneNode | undefined> {
    let node: SceneNode | undefined = path && !path.startsWith("/") ? this : undefined;
    for (const name of path.split(":")[0].split("/")) {
      if (name === "..") node = node?.parent ?? undefined;
      else if (name.startsWith("%")) node = await node?.unique(name.slice(1));
      else if (name !== "." && name !== "") node = await node?.child(name);
    }
    return node;
  }

  private async unique(name: string): Promise<SceneNode | undefined> {
    for (const owner of this.lineage.filter(({ isRoot }) => isRoot)) {
      const nodes = await owner.descendants();
      const found = nodes.find((node) => node.name === name && node.get("unique_name_in_owner").flag);
      if (found) return found;
    }
    return undefined;
  }

  /** By names from `top`. A node outside it has its whole path, after a slash. */
  pathFrom(top: SceneNode): string {
    const depth = this.lineage.indexOf(top);
    const names = (depth < 0 ? this.lineage : this.lineage.slice(0, depth)).map(({ name }) => name).reverse();
    return (depth < 0 ? "/" : "") + names.join("/");
  }
}

const isInside = (scope: Scope | undefined, scene: PackedScene): boolean =>
  scope !== undefined && (scope.scene === scene || isInside(scope.within, scene));
