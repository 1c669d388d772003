// Euler angles turned into a quaternion in place, since that is done for every bone of every frame.

/** Makes the quaternion at `out[at]` no rotation. */
export function clearRotation(out: Float64Array, at: number): void {
  out[at] = out[at + 1] = out[at + 2] = 0;
  out[at + 3] = 1;
}

/** Turns the quaternion at `out[at]` about its own x, y or z axis: 0, 1 or 2. */
export function rotateAbout(out: Float64Array, at: number, axis: number, radians: number): void {
  if (radians === 0) return;
  const sine = Math.sin(radians / 2);
  const cosine = Math.cos(radians / 2);
  const second = at + (axis === 2 ? 0 : axis + 1);
  const third = at + (axis === 0 ? 2 : axis - 1);
  const a = out[at + axis];
  const b = out[second];
  const c = out[third];
  const w = out[at + 3];
  out[at + axis] = a * cosine + w * sine;
  out[second] = b * cosine + c * sine;
  out[third] = c * cosine - b * sine;
  out[at + 3] = w * cosine - a * sine;
}
