import { type BufferGeometry, Color, MathUtils, Ray, Sphere, Vector2, Vector3 } from "three";
import { cut } from "./cut.ts";
import { feature, layOnFace, SCALE, stroke } from "./drawing.ts";
import { expressive } from "./face.ts";
import { faceNormal, facePoint, HEAD_CENTRE, head } from "./head.ts";
import { bothSides, fade, mirrorPiece, type Part, type Piece } from "./part.ts";
import { loft, sheet, spread } from "./shapes.ts";

// Each eye is a ball behind a hole in the head. The iris slides over the ball, and the lids close over the hole.

/** The left hole, in the drawing's metres. */
const EYE = { x: 0.061, y: -0.026, width: 0.031, height: 0.039 };
const RADIUS = 0.058;
const OUTWARD = faceNormal(SCALE * EYE.x, SCALE * EYE.y);
/** The centre of the left ball. */
export const EYE_CENTRE = facePoint(SCALE * EYE.x, SCALE * EYE.y).addScaledVector(OUTWARD, -RADIUS - 0.0018);

type Oval = readonly [x: number, y: number, width: number, height: number];

const around = ([x, y, width, height]: Oval, angle: number) =>
  new Vector2(EYE.x + x + width * Math.cos(angle), EYE.y + y + height * Math.sin(angle));

/** The point of the ball, or so many metres above it, that lies under a point of the drawing. */
function onBall({ x, y }: Vector2, height: number): Vector3 {
  const from = facePoint(SCALE * x, SCALE * y).addScaledVector(OUTWARD, 0.01);
  const ray = new Ray(from, OUTWARD.clone().negate());
  return ray.intersectSphere(new Sphere(EYE_CENTRE, RADIUS + height), new Vector3()) ?? from;
}

/** The band of the ball between two ovals. It is lit as the face around it is, so that it does not look sunken. */
function band(outer: Oval, inner: Oval, rows: number, height = 0, sides = 20): BufferGeometry {
  return litAsFace(
    loft(spread(rows), sides, (row, angle) => onBall(around(outer, angle).lerp(around(inner, angle), row), height)),
  );
}

function litAsFace(geometry: BufferGeometry): BufferGeometry {
  const { normal } = geometry.attributes;
  for (let i = 0; i < normal.count; i++) normal.setXYZ(i, ...OUTWARD.toArray());
  return geometry;
}

export function skull(): BufferGeometry {
  return cut(head(), ({ x, y, z }) => {
    const [across, up] = [Math.abs(x) / SCALE - EYE.x, (y - HEAD_CENTRE.y) / SCALE - EYE.y];
    return z < 0 ? -1 : 1.04 - Math.hypot(across / EYE.width, up / EYE.height);
  });
}

export function whites(): Part[] {
  const ball = loft([1.2, 1, 0.7, 0.35, 0], 16, (row, angle) => {
    const size = Math.min(1, row) * 1.08;
    const point = around([0, 0, size * EYE.width, size * EYE.height], angle);
    return row > 1
      ? facePoint(SCALE * point.x, SCALE * point.y).addScaledVector(OUTWARD, -0.001)
      : onBall(point, -0.0015);
  });
  const glint = (x: number, y: number, size: number) =>
    feature("glint", band([x, y, size, 1.1 * size], [x, y, 0, 0], 1, 0.0007, 12));
  // Both eyes catch the same light, so the highlights are not mirror images.
  const glints = (side: number) => [
    glint(-0.003 - 0.0075 * side, 0.012, 0.0075),
    glint(-0.003 + 0.009 * side, -0.013, 0.0035),
  ];
  return [
    ...bothSides(feature("sclera", litAsFace(ball))),
    ...glints(1),
    ...glints(-1).map((part) => ({ ...part, ...mirrorPiece(part) })),
  ];
}

/** The left iris, as a cap of a sphere about the origin. */
export function iris(): Piece[] {
  const rim: Oval = [-0.003, -0.0005, 0.0228, 0.0305];
  const colour: Oval = [-0.003, -0.002, 0.0198, 0.0265];
  const pupil: Oval = [-0.003, 0.001, 0.011, 0.0155];
  const ink = () => new Color("#3a1d1c");
  const teal = ({ y }: Vector3) =>
    fade((y + EYE_CENTRE.y - HEAD_CENTRE.y) / SCALE - EYE.y, 0.018, -0.03, "#22304a", "#35d6c0");
  const ring = (outer: Oval, inner: Oval, rows: number, tint: Piece["tint"]): Piece => ({
    material: "painted",
    geometry: band(outer, inner, rows).translate(...EYE_CENTRE.clone().negate().toArray()),
    tint,
  });
  return [ring(rim, colour, 1, ink), ring(colour, pupil, 2, teal), ring(pupil, [-0.003, 0.001, 0, 0], 2, ink)];
}

/** Each lid's edge is given by its height at the middle. A `power` of 1 makes it half an oval, and 2 a parabola. */
export const lids = () =>
  expressive(
    ({ upper, lower, corners, power, width }) => {
      const edge = (height: number, angle: number) =>
        new Vector2(EYE.x + width * Math.cos(angle), EYE.y + corners + height * Math.abs(Math.sin(angle)) ** power);
      const lid = (height: number, start: number) =>
        sheet(14, 4, (u, v) => {
          const angle = start + Math.PI * u;
          const outer = around([0, 0, EYE.width + 0.007, EYE.height + 0.007], angle);
          return new Vector3(...outer.lerp(edge(height, angle), v).toArray(), 0);
        });
      const lash = (u: number) => edge(upper, MathUtils.lerp(2.9, 0.15, u));
      const flick = (u: number) => edge(upper, 0.7).add(new Vector2(0.016 * u - 0.001, 0.006 * u * u - 0.001));
      const skin = [lid(upper, 0), lid(lower, Math.PI)].map((flat) => feature("skin", layOnFace(flat, 1.2)));
      const lashes = [
        stroke(lash, (u) => 0.004 * Math.sin(Math.PI * u ** 1.2) ** 0.6, 3.5, 14),
        stroke(flick, (u) => 0.0034 * (1 - u), 3.5, 4),
      ];
      return bothSides(...skin, ...lashes.map((line) => feature("ink", line)));
    },
    { upper: 0.0315, lower: -0.0315, corners: 0, power: 1, width: 0.0275 },
    {
      eye_blink: { upper: -0.01, lower: -0.01, corners: -0.002, power: 2 },
      eye_happy: { upper: 0.019, lower: 0.019, corners: -0.008, power: 1.7 },
      eye_wide: { upper: 0.038, lower: -0.036, width: 0.03 },
      eye_sleepy: { upper: 0.004, lower: -0.028 },
    },
  );
