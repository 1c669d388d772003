import { sum } from "../../../math/numbers.ts";
import { evaluate } from "../formula.ts";
import type { BlendNode, GraphNode } from "../graph.ts";
import { blendWeights, type Layout } from "./blend-weights.ts";
import type { Gap, NodePlayer, Playing } from "./playing.ts";
import { triangulate } from "./triangulate.ts";

/** A weight that is rounding alone, at a speed that lies on a point, must not start a clip's clock. */
const ROUNDING = 1e-9;

export class BlendPlayer implements NodePlayer {
  /** Where in the blend it is, and each point's weight there. */
  x = Number.NaN;
  y = 0;
  readonly weights: Float64Array;
  private readonly layout: Layout;
  /** Seconds of one pass: each point's, and their weighted mean. */
  private readonly lengths: Float64Array;
  private length = 1;
  private total = 0;
  private readonly gaps: Gap[];
  private readonly empty: Gap[];

  constructor(
    readonly node: BlendNode & GraphNode,
    readonly children: readonly NodePlayer[],
    private readonly playing: Playing,
  ) {
    const [weights, lengths, xs, ys] = [0, 0, Number.NaN, 0].map((fill) =>
      new Float64Array(children.length).fill(fill),
    );
    this.weights = weights;
    this.lengths = lengths;
    this.layout = { xs, ys, triangles: node.triangles ?? [] };
    this.gaps = playing.unknownIn([node.x, node.y ?? 0, ...node.points.flatMap(({ x, y = 0 }) => [x, y])]);
    this.empty = [{ kind: "empty", name: node.name }];
  }

  prepare(): number {
    const { children, weights, lengths } = this;
    this.weigh();
    let length = 0;
    for (let i = 0; i < children.length; i++) {
      lengths[i] = children[i].prepare();
      length += weights[i] * lengths[i];
    }
    this.length = this.total > 0 ? length / this.total : 1;
    return this.length;
  }

  play(rate: number, weight: number): void {
    const { children, weights, total } = this;
    const { clock } = this.node;
    this.playing.note(total > 0 ? this.gaps : this.empty, weight);
    for (let i = 0; i < children.length; i++) {
      const own = total > 0 ? weights[i] / total : 0;
      const factor =
        clock === "normalized" ? this.lengths[i] / this.length : Number(clock === "running" || own > ROUNDING);
      children[i].play(rate * factor, weight * own);
    }
  }

  seek(fraction: number): void {
    for (let i = 0; i < this.children.length; i++) this.children[i].seek(fraction);
  }

  private weigh(): void {
    const { node, layout, weights } = this;
    const { now } = this.playing;
    let moved = false;
    for (let i = 0; i < weights.length; i++) {
      const x = evaluate(node.points[i].x, now);
      const y = evaluate(node.points[i].y ?? 0, now);
      moved ||= x !== layout.xs[i] || y !== layout.ys[i];
      layout.xs[i] = x;
      layout.ys[i] = y;
    }
    if (moved && node.method === "triangles" && !node.triangles) layout.triangles = triangulate(layout.xs, layout.ys);
    const x = evaluate(node.x, now);
    const y = evaluate(node.y ?? 0, now);
    if (!moved && x === this.x && y === this.y) return;
    this.x = x;
    this.y = y;
    const alone = weights.indexOf(1);
    blendWeights(weights, node.method, layout, x, y);
    this.total = sum(weights);
    // A discrete blend space starts each clip afresh, unless it carries the time over.
    const switched = node.method === "nearest" && node.clock !== "normalized" && alone >= 0 && weights[alone] === 0;
    if (switched) this.children[weights.indexOf(1)].seek(0);
  }
}
