import { decodeText } from "../../../core/decode-text.ts";
import { distinct } from "../../../core/distinct.ts";
import { InputError } from "../../../core/errors.ts";
import type { Reader } from "../../../loaders/scene/scene.ts";
import { subtract, ZERO } from "../../../math/vector.ts";
import { type BoxModel, type BoxPart, type BoxScene, rotationFrom } from "../boxes/box-model.ts";
import { boxScene } from "../boxes/box-scene.ts";
import { bonesOf, keepBones } from "./bones.ts";
import { listings, lossesOf } from "./losses.ts";
import { molangEvaluator } from "./molang.ts";
import { partRoles } from "./part-roles.ts";
import { polygonsOf } from "./polygons.ts";
import { parseProject } from "./project.ts";
import { scaledAway } from "./scaled-away.ts";
import { loadSheet } from "./sheets.ts";
import { takesOf } from "./takes.ts";
import { timelinesOf } from "./timelines.ts";

/** Metres. A block is sixteen texels. */
const TEXEL = 1 / 16;

/** Reads a Blockbench project. Where nothing in it moves, the scene has no takes, and the role animator makes some. */
export const readBbmodel: Reader<BoxScene> = async (bytes, sidecars) => {
  const project = parseProject(decodeText(bytes));
  const all = bonesOf(project).map((bone) => ({ ...bone, polygons: polygonsOf(bone, project) }));
  // Groups that draw nothing mark name tags, seats and shadows, and would be taken for limbs.
  const drawn = keepBones(all, ({ polygons }) => polygons.length > 0);
  if (drawn.length === 0)
    throw new InputError(
      "It has no cube or mesh that is visible and exported, so there is nothing to draw or measure.",
    );

  const molang = molangEvaluator(`${project.variable_placeholders}\n${project.animation_variable_placeholders}`);
  const timelines = timelinesOf(project, all, molang);
  const away = scaledAway(drawn, timelines);
  const shown = keepBones(drawn, ({ polygons }, i) => polygons.length > 0 && !away[i]);
  const bones = shown.length > 0 ? shown : drawn;
  const hidden = drawn.filter(({ parent }, i) => shown.length > 0 && away[i] && !away[parent]);

  const names = distinct(bones.map(({ name }) => name));
  const textures = [...new Set(bones.flatMap(({ polygons }) => polygons.map(({ sheet }) => sheet)))];
  const parts = bones.map(
    ({ parent, origin, rotation, polygons }, i): BoxPart => ({
      name: names[i],
      parent,
      pivot: subtract(origin, bones[parent]?.origin ?? ZERO),
      rotation: rotationFrom(rotation),
      role: "static",
      polygons: polygons.map((polygon) => ({ ...polygon, sheet: textures.indexOf(polygon.sheet) })),
    }),
  );
  const notices: string[] = [];
  const model: BoxModel = { id: project.name || "model", texel: TEXEL, parts, sheets: [] };
  for (const texture of textures) model.sheets.push(await loadSheet(texture, project, sidecars, notices));
  for (const [i, role] of partRoles(model).entries()) parts[i].role = role;

  const takes = takesOf(timelines, bones, parts);
  const still = timelines.map(({ name }) => name).filter((name) => !takes.some((take) => take.name === name));
  const whyStill =
    takes.length > 0
      ? "Nothing moves in these animations, so they are left out"
      : "Its clips are made from its groups' names, since nothing moves in its animations";
  notices.push(
    ...listings({
      "These groups are left out, since the clips mostly scale them to nothing": hidden.map(({ name }) => name),
      [whyStill]: still,
    }),
    ...lossesOf(project, bones, timelines),
    ...listings({
      "Molang that cannot be evaluated is taken as 0. Give names a value under Variable Placeholders in Blockbench":
        molang.unknown,
    }),
  );
  return boxScene(model, takes, notices);
};
