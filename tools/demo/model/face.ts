import { Color, Vector2, type Vector3 } from "three";
import { feature, patch, SCALE, stroke } from "./drawing.ts";
import { HEAD_CENTRE } from "./head.ts";
import { bothSides, fade, type Part } from "./part.ts";

/** A feature at rest, and the same vertices in each of its expressions. */
export interface Expressive {
  rest: Part[];
  targets: Record<string, Part[]>;
}

export function expressive<Pose>(
  draw: (pose: Pose) => Part[],
  rest: Pose,
  poses: Record<string, Partial<Pose>>,
): Expressive {
  const targets = Object.entries(poses).map(([name, pose]) => [name, draw({ ...rest, ...pose })]);
  return { rest: draw(rest), targets: Object.fromEntries(targets) };
}

/** A brow is given by the heights of its ends, and by its arch between them. */
export const brows = () =>
  expressive(
    ({ inner, outer, arch, start, weight }) => {
      const path = (u: number) =>
        new Vector2(start + 0.038 * u, inner + (outer - inner) * u + arch * Math.sin(Math.PI * u));
      const halfWidth = (u: number) => weight * Math.sin(Math.PI * u ** 0.8) ** 0.5;
      return bothSides(feature("cocoa", stroke(path, halfWidth, 5, 8)));
    },
    { inner: 0.0225, outer: 0.0205, arch: 0.004, start: 0.042, weight: 0.0024 },
    {
      brow_angry: { inner: 0.005, outer: 0.025, arch: -0.001, start: 0.031, weight: 0.0036 },
      brow_sad: { inner: 0.029, outer: 0.014, arch: -0.003, start: 0.038, weight: 0.003 },
      brow_raised: { inner: 0.03, outer: 0.027, arch: 0.007, start: 0.039 },
    },
  );

/** A mouth is given by half its width, how far each lip is from its middle, and how far the corners rise. */
export const mouth = () =>
  expressive(
    ({ y, width, upper, lower, corners, tongue }) => {
      const at = (across: number, up: number) =>
        new Vector2(width * across, y + up * (up > 0 ? upper : lower) + corners * across ** 2);
      const lips = patch(2, 20, 2, (r, angle) => at(r * Math.cos(angle), r * Math.sin(angle)));
      const inside = patch(3, 12, 1, (r, angle) =>
        at(0.49 * tongue * r * Math.cos(angle), -0.62 + 0.31 * tongue * r * Math.sin(angle)),
      );
      return [
        { ...feature("painted", lips), tint: () => new Color("#7c2430") },
        { ...feature("painted", inside), tint: () => new Color("#ff8088") },
      ];
    },
    { y: -0.0675, width: 0.02, upper: 0.002, lower: 0.016, corners: 0.005, tongue: 1 },
    {
      mouth_smile: { width: 0.031, upper: 0.001, lower: 0.022, corners: 0.009 },
      mouth_open: { y: -0.076, width: 0.0135, upper: 0.013, lower: 0.016, corners: 0 },
      mouth_frown: { y: -0.071, width: 0.016, upper: 0.002, lower: 0.002, corners: -0.008, tongue: 0.02 },
      mouth_pout: { y: -0.073, width: 0.0065, upper: 0.0045, lower: 0.004, corners: -0.0015, tongue: 0.8 },
    },
  );

export function blush(): Part[] {
  const [x, y, width, height] = [0.086, -0.071, 0.026, 0.015];
  const radius = (p: Vector3) => Math.hypot((p.x / SCALE - x) / width, ((p.y - HEAD_CENTRE.y) / SCALE - y) / height);
  const oval = (r: number, angle: number) =>
    new Vector2(x + r * width * Math.cos(angle), y + r * height * Math.sin(angle));
  // Tinting the skin's own material lets the edge vanish whatever colour the skin is given.
  return bothSides({
    ...feature("skin", patch(2, 14, 3, oval)),
    tint: (position) => fade(radius(position), 0.15, 1, "#ffb0bc", "#ffffff"),
  });
}
