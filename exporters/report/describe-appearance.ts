import { describeFace } from "../../features/face/model/describe-face.ts";
import { describeLook } from "../../features/looks/model/look.ts";
import { wornBy } from "../../features/wardrobe/fitting/wear.ts";
import type { BakedFile } from "../../loaders/bake/baked-file.ts";
import type { Appearance } from "../../project/file/appearance.ts";

/** A heading and a few words for each part of an appearance that the user has chosen, and for each fault in its wardrobe. */
export function describeAppearance(body: BakedFile, appearance: Appearance): [string, string][] {
  const { outfit, face, look } = appearance;
  const { choices, on, problems } = wornBy(body, appearance);
  const worn = choices.map(({ name, pieces }) => {
    const tint = on.find(({ node }) => node === pieces[0].node)?.tint;
    return tint ? `${name} (${tint})` : name;
  });
  const rows: [string, string | undefined][] = [
    ["Wears", outfit && worn.join(", ")],
    ["Face", face && describeFace(face)],
    ["Look", look && describeLook(look)],
    ...problems.map(({ file, message }): [string, string] => [file, message]),
  ];
  return rows.filter((row): row is [string, string] => !!row[1]);
}
