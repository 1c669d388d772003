import type { Texel } from "../../../features/creatures/boxes/box-model.ts";
import type { Design, Skin } from "./design.ts";

export type Layout = Map<Skin, Texel>;

/** Gives each skin its `uv`: the first free place on the sheet, tallest first. */
export function layOut({ name, sheet, gutter = 0, parts }: Design): Layout {
  const extent = ({ size: [w, h, d] }: Skin): Texel => [2 * (w + d) + gutter, d + h + gutter];
  const skins = [...new Set(parts.flatMap(({ boxes }) => boxes.map(({ skin }) => skin)))];
  const layout: Layout = new Map();
  const placeFor = (skin: Skin): Texel => {
    const [width, height] = extent(skin);
    const taken = [...layout].map(([other, at]) => [...at, ...extent(other)]);
    for (let v = 0; v + height <= sheet[1]; v++)
      for (let u = 0; u + width <= sheet[0]; u++)
        if (taken.every(([x, y, w, h]) => u >= x + w || x >= u + width || v >= y + h || y >= v + height)) return [u, v];
    throw new Error(`The ${name}'s sheet has no room for a box of ${skin.size.join(" × ")}.`);
  };
  for (const skin of skins.sort((a, b) => extent(b)[1] - extent(a)[1])) layout.set(skin, placeFor(skin));
  return layout;
}
