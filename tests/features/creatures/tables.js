import { encode } from "fast-png";
import { bakeFile } from "../../../loaders/bake/bake-file.ts";
import { sidecarsOf } from "../../../loaders/scene/sidecars.ts";
import { buildLibrary } from "../../../project/library/library.ts";
import { subjectFor } from "../../../project/library/subject.ts";

export const part = (name, parent, pivot, role, origin, size, uv = [0, 0], more = {}) => ({
  name,
  parent,
  pivot,
  role,
  boxes: [{ origin, size, uv }],
  ...more,
});

export const leg = (role, x, z, long, parent = "") =>
  part(role, parent, [x, parent ? 0 : long, z], role, [-2, -long, -2], [4, long, 4], [0, 16]);

export const table = (parts, more = {}) => ({
  format: 1,
  id: "test:mob",
  texture: "mob.png",
  texture_size: [64, 32],
  texel_scale: 1,
  parts,
  ...more,
});

export const biped = (long = 12, more = {}) =>
  table(
    [
      part("body", "", [0, long, 0], "body", [-4, 0, -2], [8, 12, 4], [16, 16]),
      part("head", "body", [0, 12, 0], "head", [-4, 0, -4], [8, 8, 8]),
      part("arm_r", "body", [6, 10, 0], "arm_r", [-2, -10, -2], [4, 12, 4], [40, 16]),
      part("arm_l", "body", [-6, 10, 0], "arm_l", [-2, -10, -2], [4, 12, 4], [40, 16]),
      leg("leg_r", 2, 0, long),
      leg("leg_l", -2, 0, long),
    ],
    more,
  );

export const quadruped = (long = 6, more = {}) =>
  table(
    [
      part("body", "", [0, long, 0], "body", [-4, 0, -8], [8, 6, 16]),
      part("head", "body", [0, 4, -8], "head", [-3, 0, -6], [6, 4, 6]),
      part("jaw", "head", [0, 0, 0], "jaw", [-3, -2, -6], [6, 2, 6]),
      part("tail", "body", [0, 4, 8], "tail", [-1, -1, 0], [2, 2, 8]),
      ...[
        ["leg_fl", -3, -6],
        ["leg_fr", 3, -6],
        ["leg_bl", -3, 6],
        ["leg_br", 3, 6],
      ].map(([role, x, z]) => leg(role, x, z, long, "body")),
    ],
    more,
  );

export const flier = () =>
  table([
    part("body", "", [0, 16, 0], "body", [-2, 0, -2], [4, 6, 4]),
    part("wing_l", "body", [-2, 4, 0], "wing_l", [-10, 0, -3], [10, 0, 6]),
    part("wing_r", "body", [2, 4, 0], "wing_r", [0, 0, -3], [10, 0, 6]),
  ]);

/** An RGBA sheet in one shade of red, with `alphaAt(x, y)`. */
export function sheet({ width = 64, height = 32, red = 200, alphaAt = () => 255 } = {}) {
  const data = new Uint8Array(4 * width * height);
  for (let i = 0; i < width * height; i++) data.set([red, 0, 0, alphaAt(i % width, Math.floor(i / width))], 4 * i);
  return encode({ width, height, data });
}

/** Bakes a table, or its text, as mob.json among `files`. */
export function bakeTable(content, files = { "mob.png": sheet() }, options = {}) {
  const bytes = new TextEncoder().encode(typeof content === "string" ? content : JSON.stringify(content, null, 1));
  const folder = { read: async (path) => files[path] ?? null, list: async () => Object.keys(files) };
  return bakeFile("mob.json", bytes, sidecarsOf("mob.json", folder), options);
}

export async function subjectOf(content, settings = {}, files = undefined) {
  const [character] = buildLibrary(await bakeTable(content, files), { version: 1 }, "test").characters;
  return subjectFor(character, settings);
}
