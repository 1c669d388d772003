// The models of a scene that something animates, each with the node that is moved about.

import { group } from "d3-array";
import { perKey } from "../../../core/memo.ts";
import type { GameMessage } from "../../../locomotion/game/game.ts";
import type { Models } from "./model.ts";
import type { NodeScripts } from "./node-scripts.ts";
import { isKind } from "./resources.ts";
import { PackedScene, type SceneNode, type Scenes } from "./scene-tree.ts";

export interface Animated {
  /** The AnimationTree or the AnimationPlayer that the scripts drive. */
  mixer: SceneNode;
  isTree: boolean;
  /** The one that has the libraries: a tree's AnimationPlayer, if it has one. */
  source: SceneNode;
  /** An instance of a model, or a Skeleton3D that the scene holds itself. */
  rig: SceneNode | undefined;
  top: SceneNode;
  /** Whether that is a physics body, or has a script that moves it. */
  moves: boolean;
}

const BODY = /^(Character|Rigid|Animatable)Body3D$/;
const MAY_ANIMATE = /Animation(Tree|Player)|(Character|Rigid)Body3D|type="(GD)?Script"/;
const PLAYS = /AnimationPlayer|\.play\(/i;
const MOVES_ITSELF = /(?<![\w.])(self\.)?(global_?)?(position|transform\.origin)(\.[xz])?\s*[-+]?=[^=]|translate\w*\(/i;

export class AnimatedSearch {
  readonly messages: GameMessage[] = [];
  private readonly promising = new Map<PackedScene, boolean>();

  constructor(
    private readonly scenes: Scenes,
    private readonly models: Models,
    private readonly scripts: NodeScripts,
  ) {}

  /** Those that share a rig are together, the trees first. */
  async in(scene: PackedScene): Promise<Animated[][]> {
    if (!(await this.mayAnimate(scene))) return [];
    const nodes = [await this.scenes.rootOf(scene)];
    const mixers = new Set<SceneNode>();
    for (const node of nodes) {
      if (node.lost && node.lost.kind !== "binary") this.messages.push(node.lost);
      const isImportedPlayer = node.name === "AnimationPlayer" && node.parent?.model && node.sections.length > 0;
      if (isImportedPlayer || /^Animation(Tree|Player)$/.test(node.type ?? "")) mixers.add(node);
      if (await this.moves(node)) for (const player of await this.importedPlayers(node)) mixers.add(player);
      if (await this.isWorthEntering(node)) for (const child of await node.children()) nodes.push(child);
    }
    const found: Animated[] = [];
    for (const mixer of mixers) found.push(await this.animatedBy(mixer));
    found.sort((a, b) => Number(b.isTree) - Number(a.isTree));
    return [...group(found, ({ rig, source }) => rig ?? source).values()];
  }

  /** Most scenes are scenery, and their instances need not be looked into. */
  private async mayAnimate(scene: PackedScene): Promise<boolean> {
    const known = this.promising.get(scene);
    if (known !== undefined) return known;
    let may = MAY_ANIMATE.test(scene.file.source.text);
    this.promising.set(scene, may);
    for (const link of scene.file.all("ext_resource")) {
      if (may || !isKind(link.attribute("path") ?? "", "scene")) continue;
      const inner = await this.scenes.open(await this.scenes.resources.fileOf(link));
      may = !(inner instanceof PackedScene) || (await this.mayAnimate(inner));
    }
    this.promising.set(scene, may);
    return may;
  }

  private async isWorthEntering({ scopes }: SceneNode): Promise<boolean> {
    for (const { scene, path } of scopes) if (scene.children.has(path) && (await this.mayAnimate(scene))) return true;
    return false;
  }

  private async moves(node: SceneNode): Promise<boolean> {
    if (BODY.test(node.type ?? "")) return true;
    const file = node.get("script").stored ? await this.scripts.fileOf(node) : null;
    if (!file) return false;
    if (node.model && BODY.test((await this.models.open(node.model)).rootType ?? "")) return true;
    return /3D$/.test(node.type ?? "3D") && this.movesItself(file);
  }

  private readonly movesItself = perKey((script: string) => MOVES_ITSELF.test(this.scripts.catalog.textOf(script)));

  /** The AnimationPlayers that models bring with them, which no scene need mention. */
  private async importedPlayers(top: SceneNode): Promise<SceneNode[]> {
    const nodes = await top.descendants();
    const instances = nodes.filter(({ model }) => model);
    let plays = false;
    for (const node of instances.length ? nodes : [])
      plays ||= node.get("script").stored && PLAYS.test(this.scripts.textOf(await this.scripts.fileOf(node)));
    const players: SceneNode[] = [];
    for (const node of plays ? instances : []) {
      const model = await this.models.open(node.model as string);
      if (model.problem || model.animations().length) players.push((await node.child("AnimationPlayer")) as SceneNode);
    }
    return players;
  }

  private async animatedBy(mixer: SceneNode): Promise<Animated> {
    const isTree = mixer.type === "AnimationTree";
    const source = (isTree && (await mixer.find(mixer.get("anim_player").text ?? ""))) || mixer;
    const root = await source.find(source.get("root_node").text ?? "..");
    const rig = root && (root.importedWith ?? (await this.rigBelow(root)));
    const { lineage } = rig ?? mixer;
    let top = lineage.find(({ type = "" }) => BODY.test(type));
    for (const node of lineage) if (!top && (await this.moves(node))) top = node;
    const moves = top !== undefined;
    const around = mixer.lineage.filter((node) => lineage.includes(node));
    top ??= around.find((node) => node.get("script").type) ?? around.find(({ isRoot }) => isRoot);
    return { mixer, isTree, source, rig, moves, top: top && mixer.lineage.includes(top) ? top : around[0] };
  }

  /** The nearest that has legs, or else a skin. What a hand holds does not count, nor what is another body's. */
  private async rigBelow(root: SceneNode): Promise<SceneNode | undefined> {
    const nodes = [root];
    let second: SceneNode | undefined;
    for (const node of nodes) {
      if (node.type === "Skeleton3D") return node;
      const model = node.model ? await this.models.open(node.model) : undefined;
      const shown = node.lineage.every((each) => each.get("visible").flag !== false);
      if (model?.hasLegs() && shown) return node;
      if (model?.problem || model?.hasLegs() || model?.outline?.joints.length) second ??= node;
      const children = await node.children();
      for (const child of children)
        if (!BODY.test(child.type ?? "") && child.type !== "BoneAttachment3D") nodes.push(child);
    }
    return second;
  }
}
