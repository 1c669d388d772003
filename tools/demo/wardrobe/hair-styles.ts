import { cap, FRINGE, LEFT_SIDE, type Lock, lock, NAPE, scalp, shade } from "../model/hair.ts";
import { mirrorPiece, type Piece } from "../model/part.ts";
import { ellipsoid, type Point, spread, sweep } from "../model/shapes.ts";
import { curve } from "../rig/curve.ts";
import type { Meshes } from "./documents.ts";

const pair = (...pieces: Piece[]) => [...pieces, ...pieces.map(mirrorPiece)];
const girth = curve([0, 0.4], [0.35, 1], [0.75, 0.62], [1, 0, -3]);

const SWEPT: Lock[] = [
  { around: [30, 6], down: 80, width: 0.038, lift: 0.004 },
  { around: [6, -24], down: 77, width: 0.04, lift: 0.002 },
  { around: [-26, -52], down: 90, width: 0.038 },
  { around: [46, 50], down: 86, width: 0.036, lift: 0.001 },
];
const BLUNT: Lock[] = [-48, -24, 0, 24, 48].map((angle) => ({
  around: [angle, angle * 1.05],
  down: 77 + Math.abs(angle) / 5,
  width: 0.037,
  lift: 0.003 - Math.abs(angle) / 16000,
}));

/** Locks that lie flat, to cover the left half of the back of the head. */
const COMBED: Lock[] = [92, 117, 142, 167].map((angle) => ({
  around: [angle, angle + (180 - angle) / 6],
  down: 138,
  width: 0.047,
  lift: -0.004,
}));

export function hairStyles(): Meshes {
  const underHat = (style: Lock) => lock({ ...style, from: Math.max(40, style.down - 70), lift: 0 });
  const base = () => [cap(), ...pair(...COMBED.map(lock))];
  const temples = (down: number) => pair(lock({ around: [72, 68], down, width: 0.03, lift: 0.002, flick: -0.004 }));
  const bobble = ellipsoid([0.036, 0.034, 0.02], scalp(180, 60, 0.018).toArray(), 12);
  return {
    Ponytail_base: base(),
    Ponytail_bangs: SWEPT.map(lock),
    Ponytail_back: [
      { material: "shoes", geometry: bobble },
      bunch(0.052, [0, 0.785, -0.12], [0, 0.83, -0.19], [0, 0.78, -0.26], [0, 0.67, -0.255], [0, 0.585, -0.29]),
      ...pair(
        bunch(
          0.034,
          [0, 0.785, -0.12],
          [0.025, 0.815, -0.19],
          [0.045, 0.76, -0.235],
          [0.045, 0.69, -0.23],
          [0.07, 0.63, -0.24],
        ),
      ),
    ],
    Ponytail_sides: temples(134),
    Pigtails_base: base(),
    Pigtails_bangs: BLUNT.map(lock),
    Pigtails_back: pair(
      { material: "scarf", geometry: ellipsoid([0.018, 0.03, 0.03], [0.178, 0.69, -0.06], 12) },
      bunch(
        0.042,
        [0.15, 0.68, -0.05],
        [0.215, 0.69, -0.07],
        [0.25, 0.63, -0.085],
        [0.235, 0.56, -0.09],
        [0.26, 0.505, -0.1],
      ),
      bunch(0.026, [0.15, 0.68, -0.05], [0.21, 0.68, -0.09], [0.22, 0.62, -0.115], [0.195, 0.55, -0.125]),
    ),
    Pigtails_sides: temples(122),
    HatHair_base: [cap()],
    HatHair_bangs: FRINGE.map(underHat),
    HatHair_back: [
      underHat(NAPE),
      ...pair(...[...LEFT_SIDE.slice(2), { ...NAPE, around: [162, 164] as const }].map(underHat)),
    ],
    HatHair_sides: pair(...LEFT_SIDE.slice(0, 2).map(underHat)),
  };
}

/** Tied hair that swells to `radius` and ends in a point. */
function bunch(radius: number, ...path: Point[]): Piece {
  const size = (along: number) => [radius * girth(along), 0.85 * radius * girth(along)] as const;
  const across: Point = path[0][0] === 0 ? [1, 0, 0] : [0.3, 0, 1];
  return { material: "hair", geometry: sweep({ path, rows: spread(14), sides: 10, across, size }), tint: shade };
}
