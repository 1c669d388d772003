import { Matrix4, Vector3 } from "three";
import { curve } from "../rig/curve.ts";
import { bindPosition } from "../rig/skeleton.ts";
import { bothSides, chain, fade, type Part } from "./part.ts";
import { loft, type Sweep, spread, sweep } from "./shapes.ts";

const EAR_LENGTH = 0.135;
const earWidth = curve([-0.15, 0.7], [0, 0.88], [0.25, 1], [0.85, 0.36], [1, 0, -5]);

export function ears(): Part[] {
  const place = new Matrix4()
    .makeRotationZ(-0.58)
    .multiply(new Matrix4().makeRotationY(0.3))
    .setPosition(bindPosition("leftEar").add(new Vector3(-0.006, -0.012, 0)));
  const unplace = place.clone().invert();
  const along = (position: Vector3) => position.clone().applyMatrix4(unplace).y / EAR_LENGTH;
  const skin = (position: Vector3) => chain(along(position), "head", ["leftEar", 0.1, 0.55]);
  const cone = (width: number, length: number, front: number, back: number, z: number) =>
    loft([-0.15, 0.02, 0.2, 0.38, 0.55, 0.68, 0.8, 0.9, 0.97, 1], 12, (row, angle) => {
      const depth = Math.cos(angle) * (Math.cos(angle) > 0 ? front : back);
      return new Vector3(width * earWidth(row) * Math.sin(angle), length * row, z + depth * earWidth(row));
    }).applyMatrix4(place);
  return bothSides(
    {
      material: "hair",
      geometry: cone(0.06, EAR_LENGTH, 0.008, 0.04, 0.008),
      skin,
      tint: (position) => fade(along(position), 0.6, 0.85, "#ffffff", "#66606e"),
    },
    {
      material: "cream",
      geometry: cone(0.04, EAR_LENGTH * 0.78, 0.007, 0.004, 0.0135),
      skin,
      tint: (position) => fade(along(position), 0.25, 0.65, "#ffffff", "#ffb4b4"),
    },
  );
}

const tailGirth = curve([0, 0.018], [0.15, 0.03], [0.55, 0.064], [0.85, 0.036], [1, 0, -0.35]);
/** Where along the tail the ginger gives way to the cream tip. */
const TIP = 0.68;

export function tail(): Part[] {
  const sides = 16;
  const shape: Omit<Sweep, "rows"> = {
    path: [
      [0, 0.38, -0.05],
      [0, 0.345, -0.14],
      [0, 0.365, -0.225],
      [0, 0.455, -0.29],
    ],
    sides,
    across: [1, 0, 0],
    size: (along) => [tailGirth(along), tailGirth(along)],
    shift: (row, angle) => (Math.abs(row - TIP) < 1e-6 ? 0.045 * Math.cos((angle * sides) / 2) : 0),
  };
  const skin = ({ y, z }: Vector3) =>
    chain(-z + 0.4 * Math.max(0, y - 0.38), "hips", ["tail1", 0, 0.05], ["tail2", 0.1, 0.19], ["tail3", 0.19, 0.28]);
  return [
    { material: "hair", geometry: sweep({ ...shape, rows: [...spread(9, 0, 0.6), TIP] }), skin },
    { material: "cream", geometry: sweep({ ...shape, rows: [TIP, 0.76, 0.84, 0.91, 0.96, 1] }), skin },
  ];
}
