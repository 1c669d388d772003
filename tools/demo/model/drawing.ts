import { type BufferGeometry, MathUtils, PlaneGeometry, Vector2, Vector3 } from "three";
import { faceNormal, facePoint } from "./head.ts";
import type { MaterialName, Part } from "./part.ts";
import { loft, smooth, spread } from "./shapes.ts";

// The features are thin shapes laid on the head, so they stay crisp at any zoom. They are drawn in metres from the
// head's centre, as seen from the front.

/** How large the drawing is on the head. */
export const SCALE = 1.13;
/** Metres between stacked shapes: enough for a depth buffer, too little to see from the side. */
const LAYER = 0.0005;

export function feature(material: MaterialName, geometry: BufferGeometry): Part {
  return { material, geometry, skin: "head" };
}

/** A brush stroke along `path`, with both it and the half-width given over 0 to 1. */
export function stroke(path: (u: number) => Vector2, halfWidth: (u: number) => number, layer: number, steps = 12) {
  const ribbon = new PlaneGeometry(1, 2, steps, 1).translate(0.5, 0, 0);
  const { position } = ribbon.attributes;
  for (let i = 0; i < position.count; i++) {
    const u = MathUtils.clamp(position.getX(i), 0, 1);
    const tangent = path(Math.min(1, u + 0.01))
      .sub(path(Math.max(0, u - 0.01)))
      .normalize();
    const point = path(u).addScaledVector(new Vector2(-tangent.y, tangent.x), halfWidth(u) * position.getY(i));
    position.setXYZ(i, point.x, point.y, 0);
  }
  return layOnFace(smooth(ribbon), layer);
}

/** A filled shape, from its points by radius (0 to 1) and angle. Inner rings let it follow the head's curve. */
export function patch(layer: number, sides: number, rings: number, at: (radius: number, angle: number) => Vector2) {
  const flat = loft(spread(rings, 1, 0), sides, (radius, angle) => new Vector3(...at(radius, angle), 0));
  return layOnFace(flat, layer);
}

export function layOnFace(flat: BufferGeometry, layer: number): BufferGeometry {
  const { position, normal } = flat.attributes;
  for (let i = 0; i < position.count; i++) {
    const [x, y] = [SCALE * position.getX(i), SCALE * position.getY(i)];
    const outward = faceNormal(x, y);
    const point = facePoint(x, y).addScaledVector(outward, layer * LAYER);
    position.setXYZ(i, ...point.toArray());
    normal.setXYZ(i, ...outward.toArray());
  }
  return flat;
}
