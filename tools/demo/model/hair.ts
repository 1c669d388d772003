import { MathUtils, Vector3 } from "three";
import { curve } from "../rig/curve.ts";
import { HEAD_CENTRE } from "./head.ts";
import { bothSides, chain, fade, type Part } from "./part.ts";
import { loft, spread, sweep } from "./shapes.ts";

/** Degrees: `around` from the face towards the left, `down` from the crown. */
export interface Lock {
  around: readonly [root: number, tip: number];
  down: number;
  /** How far down its root is, if not at the crown. */
  from?: number;
  /** Half its greatest width, in metres. */
  width: number;
  /** How far it stands off its neighbours, and how far the tip curls outward, in metres. */
  lift?: number;
  flick?: number;
}

export const FRINGE: Lock[] = [
  { around: [12, -5], down: 87, width: 0.036, lift: 0.004 },
  { around: [-12, -33], down: 77, width: 0.036, lift: 0.001 },
  { around: [32, 25], down: 75, width: 0.034, lift: 0.002 },
  { around: [-42, -53], down: 90, width: 0.03 },
  { around: [54, 50], down: 89, width: 0.032 },
];

export const LEFT_SIDE: Lock[] = [
  { around: [72, 69], down: 133, width: 0.034, lift: 0.003, flick: -0.004 },
  { around: [93, 93], down: 132, width: 0.04, flick: 0.032 },
  { around: [118, 120], down: 136, width: 0.043, lift: 0.002, flick: 0.03 },
  { around: [142, 148], down: 138, width: 0.045, flick: 0.028 },
];

export const NAPE: Lock = { around: [180, 180], down: 141, width: 0.048, lift: 0.003, flick: 0.026 };

const lockWidth = curve([0, 0.12, 2], [0.55, 1], [0.85, 0.68], [1, 0, -7]);
const hairline = curve([0, 58], [42, 64], [58, 86], [75, 120], [110, 136], [180, 142]);
export const shade = (position: Vector3) => fade(position.y, 0.78, 0.58, "#ffffff", "#f0c8b4");

/** What lies under the locks, so that no scalp shows between them. */
export function cap(): Part {
  const geometry = loft(spread(9, 1, 0), 28, (row, angle) => {
    const around = MathUtils.radToDeg(angle);
    return scalp(around, row * hairline(Math.min(around, 360 - around)), -0.002);
  });
  return { material: "hair", geometry, skin: "head", tint: (position) => shade(position).multiplyScalar(0.85) };
}

export function hair(): Part[] {
  const tuft = sweep({
    path: [
      [0, 0.855, 0.025],
      [-0.008, 0.892, 0.02],
      [0.008, 0.917, 0.034],
      [0.04, 0.91, 0.056],
    ],
    rows: spread(10),
    sides: 6,
    across: [0.6, 0, -0.8],
    size: (along) => [0.012 * lockWidth(0.15 + 0.85 * along), 0.009 * lockWidth(0.15 + 0.85 * along)],
  });
  return [
    cap(),
    ...[...FRINGE, NAPE].map(lock),
    ...bothSides(...LEFT_SIDE.map(lock)),
    { material: "hair", geometry: tuft, skin: ({ y }) => chain(y, "head", ["tuft", 0.867, 0.905]) },
  ];
}

export function lock({ around, down, from = 2, width, lift = 0, flick = 0 }: Lock): Part {
  const centre = (along: number) => ({
    around: MathUtils.lerp(...around, along ** 1.5),
    down: MathUtils.lerp(from, down, along),
  });
  const geometry = loft([...spread(12, 0, 0.87), 0.925, 0.97, 1], 8, (along, angle) => {
    const at = centre(along);
    const size = lockWidth(along);
    // Width is taken around the head, so that a broad lock hugs it instead of standing off like a plank.
    const girth = 0.15 * Math.max(0.3, Math.sin(MathUtils.degToRad(at.down)));
    const sideways = MathUtils.radToDeg((width * size * Math.cos(angle)) / girth);
    const height = lift + 0.002 + 0.013 * size * Math.sin(angle) + flick * along ** 6;
    return scalp(at.around + sideways, at.down, height);
  });
  return { material: "hair", geometry, skin: "head", tint: shade };
}

/** A point `height` metres above the surface that the hair lies on. */
export function scalp(around: number, down: number, height: number): Vector3 {
  const polar = MathUtils.degToRad(down);
  // Below the temples the hair hangs rather than following the sphere, which keeps it outside the cheeks.
  const fullness = 1 + 0.16 * MathUtils.smoothstep(down, 90, 140);
  return new Vector3()
    .setFromSphericalCoords(1, polar, MathUtils.degToRad(around))
    .multiply(new Vector3(0.169 * fullness + height, 0.152 + height, 0.152 * fullness + height))
    .add(HEAD_CENTRE);
}
