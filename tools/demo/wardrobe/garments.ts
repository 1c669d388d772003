import type { Vector3 } from "three";
import { bandRegion, bodyField, downArm, fromCollar, topRegion } from "../model/anatomy.ts";
import { cut, paint } from "../model/cut.ts";
import { type Field, gradient, surface } from "../model/field.ts";
import type { Piece } from "../model/part.ts";
import { curve } from "../rig/curve.ts";

const WAIST = 0.412;

/** Metres off the skin by height. Tops are loosest and bottoms tightest at the waist, where they overlap. */
const topGap = curve([0.43, 0.0115], [0.5, 0.0098], [0.535, 0.008], [0.565, 0.0045]);
const bottomGap = curve([0.1, 0.005], [0.125, 0.006], [0.16, 0.011], [0.29, 0.01], [0.355, 0.0068]);

/** The surface that stands `gap` off the skin, within `region`. */
function cloth(gap: (y: number) => number, region: Field) {
  const offset = (point: Vector3) => {
    const distance = bodyField(point);
    // In a fillet the field rises more slowly than the true distance does.
    const slope = Math.abs(distance - 0.01) < 0.02 ? Math.max(0.65, gradient(bodyField, point).length()) : 1;
    return distance / slope - gap(point.y);
  };
  return cut(surface(offset, 0.0135, [0, 0.33, 0], [0.28, 0.28, 0.11]), region);
}

const above =
  (height: number): Field =>
  ({ y }) =>
    height - y;
const below =
  (height: number): Field =>
  ({ y }) =>
    y - height;

export function sweater(): Piece[] {
  return paint(
    cloth(topGap, topRegion(0.378, 0.172, 0.044)),
    "sweater",
    ["cream", (point) => 0.154 - downArm(point)],
    ["cream", (point) => fromCollar(point) - 0.055],
    ["sweater", (point) => -bandRegion(0, 0.472)(point)],
    // One edge at a time, since a stripe is hardly wider than a triangle.
    ["cream", above(0.456)],
    ["sweater", above(0.441)],
    ["cream", above(0.425)],
  );
}

export function tunic(): Piece[] {
  const buckle = ({ x, y, z }: Vector3) => Math.hypot(x, y - 0.42, Math.min(0, z)) - 0.018;
  return paint(
    cloth(topGap, topRegion(0.374, 0.072, 0.048)),
    "tunic",
    ["cream", (point) => 0.059 - downArm(point)],
    ["cream", (point) => fromCollar(point) - 0.063],
    ["cream", below(0.385)],
    ["scarf", buckle],
    ["tunic", above(0.43)],
    ["leather", above(0.41)],
  );
}

export function shorts(): Piece[] {
  return paint(cloth(bottomGap, bandRegion(0.262, WAIST)), "shorts", ["sweater", below(0.274)]);
}

export function trousers(): Piece[] {
  return paint(
    cloth(bottomGap, bandRegion(0.104, WAIST)),
    "trousers",
    ["leather", below(0.122)],
    ["leather", above(0.398)],
  );
}
