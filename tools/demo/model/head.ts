import { type BufferGeometry, Vector3 } from "three";
import { loft, spread } from "./shapes.ts";

export const HEAD_CENTRE = new Vector3(0, 0.71, 0.008);
const HALF_HEIGHT = 0.14;

/** Half the head's width and depth at a height of -1 (chin) to 1 (crown). */
function section(height: number): [number, number] {
  // Squaring off the lower half gives full cheeks and a small chin.
  const power = 2 + 0.75 * Math.max(0, -height) ** 0.8;
  const round = Math.max(0, 1 - Math.abs(height) ** power) ** (1 / power);
  return [0.162 * round * (1 - 0.04 * height), 0.144 * round];
}

/** The point of the face at `x` and `y` from the head's centre, as seen from the front. */
export function facePoint(x: number, y: number): Vector3 {
  const [width, depth] = section(y / HALF_HEIGHT);
  return new Vector3(x, y, depth * Math.sqrt(1 - (x / width) ** 2)).add(HEAD_CENTRE);
}

export function faceNormal(x: number, y: number): Vector3 {
  const point = facePoint(x, y);
  const [across, up] = [facePoint(x + 1e-4, y).sub(point), facePoint(x, y + 1e-4).sub(point)];
  return across.cross(up).normalize();
}

export function head(): BufferGeometry {
  return loft(spread(22, -Math.PI / 2, Math.PI / 2), 32, (latitude, angle) => {
    const [width, depth] = section(Math.sin(latitude));
    // The hair hides the back, so most of the vertices go to the face.
    const around = angle - 0.45 * Math.sin(angle);
    return new Vector3(width * Math.sin(around), HALF_HEIGHT * Math.sin(latitude), depth * Math.cos(around)).add(
      HEAD_CENTRE,
    );
  });
}
