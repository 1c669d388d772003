// What the readers of an AnimationTree's nodes share.

import type { Formula } from "../../../locomotion/game/formula.ts";
import type { GameMessage } from "../../../locomotion/game/game.ts";
import type { GraphNode } from "../../../locomotion/game/graph.ts";
import type { Limit } from "../../scene/limits.ts";
import type { Watch } from "../scripts/model/script-use.ts";
import { checkGameLimit } from "../unreadable.ts";
import type { Clips } from "./clips.ts";
import { Section } from "./godot-file.ts";
import type { Resources } from "./resources.ts";
import type { SceneNode } from "./scene-tree.ts";
import type { Variant } from "./variant.ts";

/** An AnimationNode at one place in a tree. */
export interface Placed {
  section: Section;
  /** What its parameters' names begin with: "parameters", or "parameters/Move". */
  path: string;
  /** The nodes that it is inside. */
  within: readonly Section[];
  /** The nodes of blend trees that its output passes through. */
  chained?: number;
}

/** null is a node that leaves the legs alone. */
export type ReadNode = (node: Placed) => Promise<GraphNode | null>;

export const labelOf = ({ path }: Placed): string => path.split("/").slice(1).join(" / ") || "Tree Root";

export class TreeReading {
  /** The nodes that have been reached. Resources can be shared, so a small file can stand for a vast tree. */
  private count = 0;
  /** The transitions that have been reached or made. */
  ways = 0;
  readonly parameters: Record<string, Formula> = {};
  /** Its advance expressions, each of which is a parameter by the name of its text. */
  readonly watches: Omit<Watch, "path">[] = [];
  readonly messages: GameMessage[] = [];

  constructor(
    private readonly resources: Resources,
    readonly tree: SceneNode,
    readonly clips: Clips,
    /** The minor version of Godot 4 that the project was last saved with. */
    readonly minor: number,
  ) {}

  /** With the value that the scene stores for it. A Vector2 is one for each axis. */
  parameter(name: string, axis?: "x" | "y"): Formula {
    const stored = this.tree.get(name);
    const value = axis ? stored.items[axis === "x" ? 0 : 1] : stored;
    const parameter = axis ? `${name}:${axis}` : name;
    this.parameters[parameter] = value?.number ?? Number(value?.flag ?? 0);
    return { parameter };
  }

  /** One whose stored value may be changed, in the scene where that takes effect. */
  tunable(parameter: string, usual: number): Formula {
    const holder = this.tree.holderOf(parameter) ?? (this.tree.sections.at(-1) as Section);
    this.parameters[parameter] = { literal: holder.literal(this.tree.name, parameter, usual) };
    return { parameter };
  }

  expression(value: Variant): Formula {
    const parameter = value.text?.trim().replace(/\s+/g, " ") ?? "";
    if (!Object.hasOwn(this.parameters, parameter))
      this.watches.push({ parameter, text: value.text ?? "", place: value.place });
    Object.defineProperty(this.parameters, parameter, { value: 0, enumerable: true, writable: true });
    return { parameter };
  }

  async resource(value: Variant): Promise<Section | undefined> {
    const found = await this.resources.resource(value);
    if (found instanceof Section) return found;
    if (found) this.messages.push(found);
    return undefined;
  }

  /** undefined where it cannot be read, or is inside itself. */
  async child(parent: Placed, key: string, name: string): Promise<Placed | undefined> {
    const section = await this.resource(parent.section.get(key));
    const within = [...parent.within, parent.section];
    if (!section) return undefined;
    const node = { section, path: `${parent.path}/${name}`, within, chained: parent.chained };
    this.check(parent, "graphNodes", ++this.count);
    this.check(parent, "gameDepth", within.length + (parent.chained ?? 0));
    if (!within.includes(section)) return node;
    this.unsupported(node, "is inside itself, so it is left out. Restore its file from version control.");
    return undefined;
  }

  check({ section }: Placed, limit: Limit, amount: number): void {
    checkGameLimit(limit, amount, section.file.path);
  }

  unsupported(node: Placed, text: string): void {
    this.messages.push({ kind: "unsupported", ...node.section.place, text: `"${labelOf(node)}" ${text}` });
  }
}
