import { ancestry } from "../../../animation/pose.ts";
import { clamp, smallest } from "../../../math/numbers.ts";
import { centroid, DEGREES, subtract, type Vec3 } from "../../../math/vector.ts";
import type { BoxModel, LoadedSheet, Polygon } from "../boxes/box-model.ts";
import type { Creature, Face } from "../boxes/creature.ts";
import { rectOf } from "../boxes/images.ts";
import { restShape } from "./rest-shape.ts";

/** Alpha from which a pixel passes the test. */
const OPAQUE = 128;

/** What the pages and the findings need to know of a box model. */
export function describeCreature(model: BoxModel): Creature {
  const { id, texel, parts, sheets } = model;
  const ahead = ([x, y, z]: Vec3): number => DEGREES * Math.atan2(z, Math.hypot(x, y));
  const parents = parts.map(({ parent }) => parent);
  return {
    id,
    texel,
    sheets: sheets.map(({ alpha: _, ...sheet }) => sheet),
    faces: parts.flatMap(({ name, polygons }) => polygons.map((each) => faceOf(name, each, sheets[each.sheet]))),
    parts: restShape(model).map(({ pivot, corners }, i) => ({
      name: parts[i].name,
      role: parts[i].role,
      bottom: corners.length > 0 ? smallest(corners.map(([, y]) => y)) : null,
      nested: ancestry(parents, i).some((each) => each !== i && parts[each].role === parts[i].role),
      reach: corners.length > 0 ? ahead(subtract(centroid(corners), pivot)) : 0,
    })),
  };
}

function faceOf(part: string, polygon: Polygon, sheet: LoadedSheet): Face {
  const rect = rectOf(polygon);
  const offCanvas = [0, 1].some((axis) => rect[axis] < -0.01 || rect[axis] + rect[axis + 2] > sheet.size[axis] + 0.01);
  const { box, side } = polygon;
  return { part, box, side, sheet: polygon.sheet, rect, offCanvas, opaque: opaqueFraction(rect, sheet) };
}

/** Of the pixels that a face is drawn with, so a rectangle thinner than a pixel counts the one that it lies in. */
function opaqueFraction(rect: Face["rect"], { alpha, pixels, size }: LoadedSheet): number | null {
  if (!alpha) return null;
  const [[left, right], [top, bottom]] = [0, 1].map((axis) => {
    const [from, to] = [rect[axis], rect[axis] + rect[axis + 2]].map((texels) => (texels * pixels[axis]) / size[axis]);
    const first = Math.floor(from + 0.02);
    return [first, Math.max(first + 1, Math.ceil(to - 0.02))].map((pixel) => clamp(pixel, 0, pixels[axis]));
  });
  let opaque = 0;
  for (let y = top; y < bottom; y++)
    for (let x = left; x < right; x++) opaque += Number(alpha[y * pixels[0] + x] >= OPAQUE);
  return right > left && bottom > top ? opaque / ((right - left) * (bottom - top)) : null;
}
