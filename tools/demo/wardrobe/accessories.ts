import { type BufferGeometry, MathUtils, Matrix4, Vector3 } from "three";
import { scalp } from "../model/hair.ts";
import { fade, mirrorPiece, type Piece } from "../model/part.ts";
import { ellipsoid, loft, spread, sweep, turned } from "../model/shapes.ts";
import { onLeg } from "../model/shoes.ts";
import { curve } from "../rig/curve.ts";
import type { Meshes } from "./documents.ts";

/** A bobble hat, pushed back, that the ears stand through. */
export function hat(): Piece[] {
  const at = (angle: number, fraction: number, extra: number, height: number) =>
    scalp(MathUtils.radToDeg(angle), fraction * (78 - 22 * Math.cos(angle)) + extra, height);
  const crown = loft(spread(10, 1, 0), 32, (row, angle) => at(angle, row, 0, 0.016 + 0.016 * (1 - row) ** 2));
  // Each of the cuff's rings: degrees below the crown's edge, and metres off the scalp.
  const drops = [6, 7, 3, -5, -9, -10];
  const heights = [0, 0.022, 0.031, 0.031, 0.025, 0.012];
  const cuff = loft(spread(5, 0, 5), 64, (row, angle) =>
    at(angle, 1, drops[row], heights[row] + 0.0012 * Math.cos(32 * angle)),
  );
  return [
    { material: "hat", geometry: crown },
    { material: "cream", geometry: cuff },
    { material: "cream", geometry: ellipsoid([0.036, 0.034, 0.036], scalp(180, 10, 0.055).toArray(), 14) },
  ];
}

/** They are rigid, so the toe turns up to clear the floor and the cuff is wide enough for the ankle to bend. */
export function boots(): Meshes {
  const front = curve([0, 0.088, 2], [0.012, 0.097], [0.03, 0.097], [0.052, 0.078], [0.064, 0.046], [0.085, 0.037]);
  const back = curve([0, -0.032, -2], [0.008, -0.04], [0.085, -0.037]);
  const width = curve([0, 0.036, 1.2], [0.01, 0.041], [0.035, 0.04], [0.07, 0.036]);
  const stack = (heights: number[], margin: number) =>
    loft(heights, 22, (height, angle) => {
      const [size, y] = [height < 0 ? 0 : 1, Math.max(0, height)];
      const z = (front(y) + back(y)) / 2 + size * ((front(y) - back(y)) / 2 + margin) * Math.cos(angle);
      const spring = 0.012 * MathUtils.smoothstep(z, 0.05, 0.11) * (1 - y / 0.085);
      return new Vector3(size * (width(y) + margin) * Math.sin(angle), y + spring, z);
    });
  // It is closed inside, so that no ground shows behind a bent ankle.
  const cuff = turned(
    16,
    [0.034, 0.068],
    [0.044, 0.072],
    [0.048, 0.085],
    [0.045, 0.099],
    [0.036, 0.103],
    [0.028, 0.088],
    [0, 0.08],
  );
  const left: Piece[] = [
    { material: "leather", geometry: onLeg(stack([0.01, 0.022, 0.034, 0.044, 0.052, 0.058, 0.065, 0.085], 0)) },
    { material: "ink", geometry: onLeg(stack([-1, 0, 0.006, 0.013], 0.001)) },
    { material: "cream", geometry: onLeg(cuff) },
    { material: "scarf", geometry: onLeg(ellipsoid([0.004, 0.008, 0.008], [0.039, 0.05, 0.002], 8)) },
  ];
  return { boots_left: left, boots_right: left.map(mirrorPiece) };
}

/** Rooted at the origin and three times too large, as a bought pair might be. */
export function wings(): Meshes {
  const place = new Matrix4().makeRotationY(0.55).scale(new Vector3(3, 3, 3));
  const blade = curve([0, 0.35], [0.6, 1], [0.9, 0.65], [1, 0, -12]);
  const arm = (along: number) => new Vector3(0.17 * along, 0.085 * along ** 1.4, 0);
  const feather = (along: number, length: number, thickness: number): BufferGeometry => {
    const root = arm(along);
    const angle = MathUtils.lerp(-1.3, 0.38, along ** 1.3);
    const point = (fraction: number, turn: number) =>
      new Vector3(Math.cos(angle + turn), Math.sin(angle + turn), 0)
        .multiplyScalar(fraction * length)
        .add(root)
        .toArray();
    return sweep({
      path: [point(0, 0), point(0.5, -0.08), point(1, 0.04)],
      rows: [0, 0.2, 0.4, 0.6, 0.78, 0.9, 0.97, 1],
      sides: 6,
      across: [0, 0, 1],
      size: (row) => [thickness * blade(row), 0.022 * blade(row)],
    });
  };
  const taper = curve([0, 0], [0.03, 0.75], [0.35, 1], [0.8, 0.7], [1, 0, -7]);
  const edge = sweep({
    path: spread(5, 0, 1.3).map((along) => arm(along).toArray()),
    rows: [0, 0.03, ...spread(8, 0.12, 0.95), 1],
    sides: 10,
    across: [0, 0, 1],
    size: (row) => [0.014 * taper(row), 0.018 * taper(row)],
  });
  const left = [
    edge,
    ...spread(6, 0.2, 1).map((along) => feather(along, 0.07 + 0.09 * along, 0.005)),
    ...spread(5, 0.15, 0.95).map((along) => feather(along, 0.045 + 0.04 * along, 0.012)),
  ].map(
    (geometry): Piece => ({
      material: "feather",
      geometry: geometry.applyMatrix4(place),
      tint: (position) => fade(position.length(), 0.45, 1.05, "#ffffff", "#a8ccff"),
    }),
  );
  return { wings_left: left, wings_right: left.map(mirrorPiece) };
}
