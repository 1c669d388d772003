import type { AppearanceRow } from "../../../exporters/report/describe-appearance.ts";
import type { BakedFile } from "../../../loaders/bake/baked-file.ts";
import type { Appearance } from "../../../project/file/appearance.ts";
import { wornBy } from "./wear.ts";

export function describeOutfit(body: BakedFile, appearance: Appearance): AppearanceRow[] {
  const { choices, on, problems } = wornBy(body, appearance);
  const worn = choices.map(({ name, pieces }) => {
    const tint = on.find(({ node }) => node === pieces[0].node)?.tint;
    return tint ? `${name} (${tint})` : name;
  });
  return [
    ["Wears", appearance.outfit && worn.join(", ")],
    ...problems.map(({ file, message }): AppearanceRow => [file, message]),
  ];
}
