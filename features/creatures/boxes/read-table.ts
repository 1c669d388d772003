import { decodeText } from "../../../core/decode-text.ts";
import { InputError } from "../../../core/errors.ts";
import { nearest } from "../../../core/nearest.ts";
import type { TextureSources } from "../../../loaders/scene/bake-options.ts";
import { stemOf } from "../../../loaders/scene/file-types.ts";
import { checkLimit } from "../../../loaders/scene/limits.ts";
import { parentsFirst, type Reader } from "../../../loaders/scene/scene.ts";
import { add, ZERO } from "../../../math/vector.ts";
import { type BoxPart, type BoxScene, type Polygon, rotationFrom } from "./box-model.ts";
import { boxScene } from "./box-scene.ts";
import { cubeFace, SIDES, unfold } from "./cube.ts";
import { findSheet } from "./find-sheet.ts";
import { parseTable, type TablePart } from "./table.ts";

/** Reads the creature table `file`. Its scene has no takes, since the role animator makes its clips. */
export const tableReader =
  (file: string, sources: TextureSources): Reader<BoxScene> =>
  async (bytes, sidecars) => {
    const { table, notices } = parseTable(decodeText(bytes));
    const parts = partsOf(table.parts);
    if (parts.every(({ polygons }) => polygons.length === 0))
      throw new InputError("None of its parts has a box with any size, so there is nothing to draw or measure.");
    const sheet = await findSheet({ file, table, parts, sources, sidecars, notices });
    const model = { id: table.id || stemOf(file), texel: (table.texel_scale ?? 1) / 16, parts, sheets: [sheet] };
    return boxScene(model, [], notices);
  };

/** A table may list its parts in any order. */
function partsOf(listed: readonly TablePart[]): BoxPart[] {
  checkLimit("nodes", listed.length);
  const parents = parentsOf(listed);
  const order = parentsFirst(parents);
  return order.map((index) => {
    const { name, pivot, rot_deg, role } = listed[index];
    return {
      name,
      parent: order.indexOf(parents[index]),
      pivot: pivot ?? ZERO,
      rotation: rotationFrom(rot_deg ?? ZERO),
      role: role || "static",
      polygons: polygonsOf(listed[index]),
    };
  });
}

function parentsOf(parts: readonly TablePart[]): number[] {
  const names = parts.map(({ name }) => name);
  const twice = names.find((name, i) => names.indexOf(name) < i);
  if (twice) throw new InputError(`The name "${twice}" is a duplicate: two parts have it. Rename one of them.`);
  const parents = parts.map(({ name, parent }) => {
    if (!parent || names.includes(parent)) return parent ? names.indexOf(parent) : -1;
    const others = names.filter((each) => each !== name);
    const hint = nearest(parent, others);
    throw new InputError(
      `Part "${name}" has the parent "${parent}", which is missing. ${hint ? `The nearest name is "${hint}".` : 'A root has the parent "".'}`,
    );
  });
  for (const start of parents.keys()) {
    const chain = [start];
    for (let at = parents[start]; at >= 0 && chain.length <= parents.length; at = parents[at]) {
      chain.push(at);
      if (at !== start) continue;
      const cycle = chain.map((each) => `"${names[each]}"`).join(" → ");
      throw new InputError(
        `Part "${names[start]}" is its own ancestor, in the cycle ${cycle}. Give one of them another parent.`,
      );
    }
  }
  return parents;
}

function polygonsOf({ name, boxes }: TablePart): Polygon[] {
  return (boxes ?? []).flatMap(({ origin, size, uv, mirror, inflate }, box) => {
    if (size.some((each) => each + 2 * (inflate ?? 0) < 0))
      throw new InputError(
        `In part "${name}", boxes[${box}].inflate is ${inflate}, which leaves the box a negative size.`,
      );
    const faces = unfold(size, uv, mirror ?? false);
    return SIDES.flatMap((side) => {
      const face = cubeFace(origin, add(origin, size), inflate ?? 0, side, faces[side]);
      return face ? { ...face, sheet: 0, box } : [];
    });
  });
}
