import { greatest, least } from "d3-array";
import type { Literal } from "../../../locomotion/game/formula.ts";
import { type BlendNode, type GraphNode, nodesOf } from "../../../locomotion/game/graph.ts";
import type { Section } from "./godot-file.ts";
import { labelOf, type Placed, type ReadNode, type TreeReading } from "./tree-reading.ts";
import { groupsOf } from "./variant.ts";

const BLEND_MODE = { interpolated: 0, discrete: 1, carry: 2 };
/** Since 4.7. Before that there was only `sync`, which is `independent`. */
const SYNC_MODE = { none: 0, independent: 1, cyclicMutable: 2, cyclicConstant: 3 };

/** A BlendSpace1D or a BlendSpace2D. */
export async function readBlendSpace(reading: TreeReading, space: Placed, read: ReadNode): Promise<GraphNode | null> {
  const { section, path } = space;
  const axes = section.type?.endsWith("2D") ? (["x", "y"] as const) : [undefined];
  const label = labelOf(space);
  const points: { index: number; node: GraphNode; at: Literal[] }[] = [];
  let count = 0;
  for (; section.get(`blend_point_${count}/node`).stored; count++) {
    reading.check(space, "blendPoints", count + 1);
    const key = `blend_point_${count}`;
    const child = await reading.child(space, `${key}/node`, section.get(`${key}/name`).text || String(count));
    const node = child && (await read(child));
    if (!node) continue;
    const clip = nodesOf(node).find((each) => each.kind === "clip")?.clip.name ?? count;
    const at = axes.map((axis) => literalAt(section, `${label} / ${clip}`, `${key}/pos`, axis, 0));
    points.push({ index: count, node, at });
  }
  if (!points.length) return null;
  if (points.length < count) reading.unsupported(space, "has points that do not move the legs. They are left out.");

  for (const [i, axis] of axes.entries()) {
    const literals = points.map(({ at }) => at[i]);
    const [lowest, highest] = [least(literals, ({ value }) => value), greatest(literals, ({ value }) => value)];
    for (const [literal, bound, usual] of [[lowest, "min", -1] as const, [highest, "max", 1] as const]) {
      const end = literalAt(section, label, `${bound}_space`, axis, usual);
      // The ends bear only on the editor, so one that the file does not hold is not worth asking for.
      if (literal && end.text) literal.along = [...(literal.along ?? []), { literal: end, bound }];
    }
  }

  const mode = section.get("blend_mode").number ?? BLEND_MODE.interpolated;
  const sync = section.get("sync_mode").number ?? Number(section.get("sync").flag ?? false);
  const cycle = section.literal(label, "cyclic_length", 0);
  const clips = points.flatMap(({ node }) => (node.kind === "timeScale" ? node.node : node));
  if (sync === SYNC_MODE.cyclicConstant && cycle.value > 0)
    for (const node of clips)
      if (node.kind === "clip") Object.assign(node, { length: { literal: cycle }, addedScale: undefined });
  const inStep = sync === SYNC_MODE.cyclicMutable || mode === BLEND_MODE.carry;
  const [x, y] = axes.map((axis) => reading.parameter(`${path}/blend_position`, axis));
  const blend: BlendNode = {
    kind: "blend",
    name: label,
    method: mode !== BLEND_MODE.interpolated ? "nearest" : y ? "triangles" : "linear",
    x,
    ...(y && { y }),
    points: points.map(({ node, at: [x, y] }) => ({ x: { literal: x }, ...(y && { y: { literal: y } }), node })),
    clock: inStep ? "normalized" : sync === SYNC_MODE.none ? "paused" : "running",
  };
  if (y && section.get("auto_triangles").flag === false)
    blend.triangles = groupsOf(section.get("triangles").items, 3)
      .map((corners) => corners.map(({ number }) => points.findIndex(({ index }) => index === number)))
      .filter((corners): corners is [number, number, number] => !corners.includes(-1));
  return blend;
}

/** A number, or one axis of a Vector2. */
function literalAt(section: Section, object: string, key: string, axis: "x" | "y" | undefined, usual: number): Literal {
  if (!axis) return section.literal(object, key, usual);
  const [value, field] = [section.get(key).items[axis === "x" ? 0 : 1], `${key}:${axis}`];
  return value?.literal(object, field, section.id) ?? section.unwritten(object, field, usual);
}
