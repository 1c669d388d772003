// What three.js's Matrix4 does in compose, multiply and decompose, on flat arrays. Every node of every frame goes
// through these, and Matrix4's fourth row, copies and callbacks take several times as long.
import type { Pose } from "../../animation/pose.ts";

/** Numbers per transform: its x, y and z axes, and its origin. */
export const AFFINE = 12;

export const NO_TRANSFORM = [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0];

/** Writes at `at` the transform at `parent`, followed by the translation, rotation and scale at `locals[from]`. */
export function placeChild(
  affines: Float64Array,
  at: number,
  parent: number,
  locals: Float64Array,
  from: number,
): void {
  const x = locals[from + 3];
  const y = locals[from + 4];
  const z = locals[from + 5];
  const w = locals[from + 6];
  // This makes the quaternion a unit one, and one of all zeros no rotation.
  const squared = x * x + y * y + z * z + w * w;
  const k = squared === 0 ? 0 : 2 / squared;
  const xx = (1 - k * (y * y + z * z)) * locals[from + 7];
  const xy = k * (x * y + w * z) * locals[from + 7];
  const xz = k * (x * z - w * y) * locals[from + 7];
  const yx = k * (x * y - w * z) * locals[from + 8];
  const yy = (1 - k * (x * x + z * z)) * locals[from + 8];
  const yz = k * (y * z + w * x) * locals[from + 8];
  const zx = k * (x * z + w * y) * locals[from + 9];
  const zy = k * (y * z - w * x) * locals[from + 9];
  const zz = (1 - k * (x * x + y * y)) * locals[from + 9];
  for (let row = 0; row < 3; row++) {
    const a = affines[parent + row];
    const b = affines[parent + 3 + row];
    const c = affines[parent + 6 + row];
    affines[at + row] = a * xx + b * xy + c * xz;
    affines[at + 3 + row] = a * yx + b * yy + c * yz;
    affines[at + 6 + row] = a * zx + b * zy + c * zz;
    affines[at + 9 + row] = a * locals[from] + b * locals[from + 1] + c * locals[from + 2] + affines[parent + 9 + row];
  }
}

/** Writes the position and rotation of the transform at `at` to `out[to]`. A mirrored one has its x axis turned back. */
export function writeJoint(out: Pose, to: number, affines: Float64Array, at: number): void {
  let xx = affines[at];
  let xy = affines[at + 1];
  let xz = affines[at + 2];
  let yx = affines[at + 3];
  let yy = affines[at + 4];
  let yz = affines[at + 5];
  let zx = affines[at + 6];
  let zy = affines[at + 7];
  let zz = affines[at + 8];
  out[to] = affines[at + 9];
  out[to + 1] = affines[at + 10];
  out[to + 2] = affines[at + 11];
  const volume = xx * (yy * zz - yz * zy) + xy * (yz * zx - yx * zz) + xz * (yx * zy - yy * zx);
  // A node scaled to nothing, as hidden props are, has no rotation.
  if (volume === 0) {
    writeUnit(out, to + 3, 0, 0, 0, 1);
    return;
  }
  const kx = (volume < 0 ? -1 : 1) / Math.sqrt(xx * xx + xy * xy + xz * xz);
  const ky = 1 / Math.sqrt(yx * yx + yy * yy + yz * yz);
  const kz = 1 / Math.sqrt(zx * zx + zy * zy + zz * zz);
  xx *= kx;
  xy *= kx;
  xz *= kx;
  yx *= ky;
  yy *= ky;
  yz *= ky;
  zx *= kz;
  zy *= kz;
  zz *= kz;
  // Each case is the quaternion times four times one of its parts, which is chosen to be far from zero.
  if (xx + yy + zz > 0) writeUnit(out, to + 3, yz - zy, zx - xz, xy - yx, 1 + xx + yy + zz);
  else if (xx > yy && xx > zz) writeUnit(out, to + 3, 1 + xx - yy - zz, yx + xy, zx + xz, yz - zy);
  else if (yy > zz) writeUnit(out, to + 3, yx + xy, 1 + yy - xx - zz, zy + yz, zx - xz);
  else writeUnit(out, to + 3, zx + xz, zy + yz, 1 + zz - xx - yy, xy - yx);
}

function writeUnit(out: Pose, to: number, x: number, y: number, z: number, w: number): void {
  const k = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
  out[to] = k * x;
  out[to + 1] = k * y;
  out[to + 2] = k * z;
  out[to + 3] = k * w;
}
