import type { Vec3 } from "../../../math/vector.ts";
import type { Polygon, Texel } from "./box-model.ts";

export const SIDES = ["top", "bottom", "right", "front", "left", "back"] as const;

export type Side = (typeof SIDES)[number];

/** The texels at a face's top left and bottom right corners, as Blockbench has them. A reversed pair flips the image. */
export type FaceUv = readonly [u1: number, v1: number, u2: number, v2: number];

/** Each face's top left, bottom left, bottom right and top right, as which end of x, y and z. */
const CORNERS: Record<Side, string> = {
  top: "010 011 111 110",
  bottom: "001 000 100 101",
  right: "111 101 100 110",
  front: "110 100 000 010",
  left: "010 000 001 011",
  back: "011 001 101 111",
};

/** Texels. The two faces of a flat box would fight for the same pixels without some room between them. */
const THINNEST = 0.02;

/** The faces of a box of `size` that is unfolded at `at`. */
export function unfold([w, h, d]: Vec3, [u, v]: Texel, mirror: boolean): Record<Side, FaceUv> {
  const faces: Record<Side, FaceUv> = {
    top: [u + d + w, v + d, u + d, v],
    bottom: [u + d + 2 * w, v, u + d + w, v + d],
    right: [u, v + d, u + d, v + d + h],
    front: [u + d, v + d, u + d + w, v + d + h],
    left: [u + d + w, v + d, u + 2 * d + w, v + d + h],
    back: [u + 2 * d + w, v + d, u + 2 * d + 2 * w, v + d + h],
  };
  if (!mirror) return faces;
  const swapped = { ...faces, right: faces.left, left: faces.right };
  const reversed = ([u1, v1, u2, v2]: FaceUv): FaceUv => [u2, v1, u1, v2];
  return Object.fromEntries(SIDES.map((side) => [side, reversed(swapped[side])])) as Record<Side, FaceUv>;
}

/**
 * One face of the box from `from` to `to`, grown by `inflate` on every side; null where it has no area.
 * `turns` rotates its image clockwise by quarters.
 */
export function cubeFace(
  from: Vec3,
  to: Vec3,
  inflate: number,
  side: Side,
  [u1, v1, u2, v2]: FaceUv,
  turns = 0,
): Pick<Polygon, "corners" | "uv" | "side"> | null {
  const ends = CORNERS[side].split(" ");
  const flat = [0, 1, 2].map((axis) => Math.abs(to[axis] - from[axis] + 2 * inflate) < THINNEST);
  if (flat.some((is, axis) => is && ends.some((end) => end[axis] !== ends[0][axis]))) return null;
  const along = (end: string, axis: number): number => {
    const margin = inflate + (flat[axis] ? THINNEST / 2 : 0);
    return end[axis] === "1" ? to[axis] + margin : from[axis] - margin;
  };
  const uv: Texel[] = [
    [u1, v1],
    [u1, v2],
    [u2, v2],
    [u2, v1],
  ];
  return {
    corners: ends.map((end) => [along(end, 0), along(end, 1), along(end, 2)]),
    uv: uv.map((_, i) => uv[(i + turns) % 4]),
    side,
  };
}
