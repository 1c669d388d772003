import { type BufferGeometry, Vector3 } from "three";
import { SOLE } from "../rig/answers.ts";
import { curve } from "../rig/curve.ts";
import { KNEE, legSkin, footSkin as skin } from "./anatomy.ts";
import { bothSides, type Part } from "./part.ts";
import { ellipsoid, loft, turned } from "./shapes.ts";

const TOE_Z = 0.098;
const SOLE_HEIGHT = 0.015;

// The shoe is a stack of outlines, each given by its back, its front and half its width at a height.
// The flat of the sole ends exactly at the heel's pivot, and is bevelled behind it, so that rocking back cannot sink it.
const back = curve([0, SOLE.heelZ, -2], [0.007, -0.039], [0.03, -0.04], [0.08, -0.032]);
const front = curve(
  [0, TOE_Z - 0.007, 2],
  [0.007, TOE_Z],
  [0.024, TOE_Z - 0.002],
  [0.044, 0.08],
  [0.056, 0.048],
  [0.066, 0.035],
  [0.08, 0.032],
);
const width = curve([0, 0.035, 1.2], [0.007, 0.04], [0.028, 0.039], [0.06, 0.032], [0.08, 0.032]);

/** Moves a shape from the Y axis to the left leg. */
export const onLeg = (geometry: BufferGeometry) => geometry.translate(KNEE.x, 0, 0);

export function shoes(): Part[] {
  const stack = (heights: number[], margin: number) =>
    loft(heights, 22, (height, angle) => {
      // A height below the floor stands for the middle of the sole, which closes the underside.
      const size = height < 0 ? 0 : 1;
      const y = Math.max(0, height);
      const halfLength = (front(y) - back(y)) / 2 + margin;
      const boxy = Math.sign(Math.sin(angle)) * Math.abs(Math.sin(angle)) ** 0.85;
      const x = boxy * (width(y) + margin) * (1 + 0.07 * Math.cos(angle));
      return new Vector3(size * x, y, (front(y) + back(y)) / 2 + size * halfLength * Math.cos(angle));
    });
  const collar = turned(14, [0.03, 0.058], [0.036, 0.07], [0.036, 0.082], [0.026, 0.087]);
  const lace = (y: number, z: number) => ellipsoid([0.019, 0.0045, 0.0055], [0, y, z], 6);
  return bothSides(
    { material: "cream", geometry: onLeg(stack([-1, 0, 0.006, SOLE_HEIGHT], 0)), skin },
    { material: "shoes", geometry: onLeg(stack([0.01, 0.024, 0.035, 0.044, 0.051, 0.058, 0.072], -0.001)), skin },
    { material: "shoes", geometry: onLeg(collar), skin: legSkin },
    { material: "cream", geometry: onLeg(lace(0.0515, 0.058)), skin },
    { material: "cream", geometry: onLeg(lace(0.058, 0.043)), skin },
  );
}
