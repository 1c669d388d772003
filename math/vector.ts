// Small immutable vectors and quaternions, for work done once per clip or rig.
// They allocate, so code that runs every step uses the flat arrays of animation/pose.ts instead.

export type Vec3 = readonly [x: number, y: number, z: number];
export type Quat = readonly [x: number, y: number, z: number, w: number];

export const ZERO: Vec3 = [0, 0, 0];
export const UP: Vec3 = [0, 1, 0];
export const LEFT: Vec3 = [1, 0, 0];
export const FORWARD: Vec3 = [0, 0, 1];
export const IDENTITY: Quat = [0, 0, 0, 1];
export const DEGREES = 180 / Math.PI;

export const add = (a: Vec3, b: Vec3): Vec3 => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
export const subtract = (a: Vec3, b: Vec3): Vec3 => [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
export const scale = (a: Vec3, k: number): Vec3 => [a[0] * k, a[1] * k, a[2] * k];
export const dot = (a: Vec3, b: Vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const length = (a: Vec3): number => Math.sqrt(dot(a, a));
export const distance = (a: Vec3, b: Vec3): number => length(subtract(a, b));
export const mix = (a: Vec3, b: Vec3, t: number): Vec3 => add(a, scale(subtract(b, a), t));
/** The unit vector along `a`; the zero vector stays zero. */
export const normalize = (a: Vec3): Vec3 => scale(a, 1 / (length(a) || 1));
/** `a` without its part along the unit vector `axis`. */
export const reject = (a: Vec3, axis: Vec3): Vec3 => subtract(a, scale(axis, dot(a, axis)));
export const centroid = (points: readonly Vec3[]): Vec3 => scale(points.reduce(add, ZERO), 1 / (points.length || 1));
export const conjugate = (q: Quat): Quat => [-q[0], -q[1], -q[2], q[3]];
/** Radians about +Y from +Z to `a`, positive towards +X. */
export const yawOf = (a: Vec3): number => Math.atan2(a[0], a[2]);

export function cross(a: Vec3, b: Vec3): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** Radians, 0 to π. */
export function angleBetween(a: Vec3, b: Vec3): number {
  return Math.atan2(length(cross(a, b)), dot(a, b));
}

/** The rotation `b`, then `a`. */
export function multiply(a: Quat, b: Quat): Quat {
  return [
    a[3] * b[0] + a[0] * b[3] + a[1] * b[2] - a[2] * b[1],
    a[3] * b[1] - a[0] * b[2] + a[1] * b[3] + a[2] * b[0],
    a[3] * b[2] + a[0] * b[1] - a[1] * b[0] + a[2] * b[3],
    a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2],
  ];
}

export function rotate(q: Quat, v: Vec3): Vec3 {
  const x = 2 * (q[1] * v[2] - q[2] * v[1]);
  const y = 2 * (q[2] * v[0] - q[0] * v[2]);
  const z = 2 * (q[0] * v[1] - q[1] * v[0]);
  return [
    v[0] + q[3] * x + q[1] * z - q[2] * y,
    v[1] + q[3] * y + q[2] * x - q[0] * z,
    v[2] + q[3] * z + q[0] * y - q[1] * x,
  ];
}

/** A rotation of `radians` about the unit vector `axis`. */
export function axisAngle(axis: Vec3, radians: number): Quat {
  const sine = Math.sin(radians / 2);
  return [axis[0] * sine, axis[1] * sine, axis[2] * sine, Math.cos(radians / 2)];
}

/** The shortest rotation that points `from` along `to`; none if either is zero. */
export function swing(from: Vec3, to: Vec3): Quat {
  const [a, b] = [normalize(from), normalize(to)];
  const axis = cross(a, b);
  if (length(axis) > 1e-8) return axisAngle(normalize(axis), angleBetween(a, b));
  if (dot(a, b) >= 0) return IDENTITY;
  return axisAngle(normalize(cross(a, Math.abs(a[0]) < 0.9 ? LEFT : UP)), Math.PI);
}

/** The rotation that points `from` along `to`, and then brings `fromSide` as near to `toSide` as it can. */
export function align(from: Vec3, fromSide: Vec3, to: Vec3, toSide: Vec3): Quat {
  const first = swing(from, to);
  const axis = normalize(to);
  const [a, b] = [reject(rotate(first, fromSide), axis), reject(toSide, axis)];
  return multiply(axisAngle(axis, Math.atan2(dot(cross(a, b), axis), dot(a, b))), first);
}

/** Radians between two orientations, 0 to π. */
export function rotationAngle(a: Quat, b: Quat): number {
  const quaternion = multiply(conjugate(a), b);
  return (
    2 * Math.atan2(Math.sqrt(quaternion[0] ** 2 + quaternion[1] ** 2 + quaternion[2] ** 2), Math.abs(quaternion[3]))
  );
}
