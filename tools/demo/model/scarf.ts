import { type BufferGeometry, TorusGeometry, type Vector3 } from "three";
import { curve } from "../rig/curve.ts";
import { chain, type Part } from "./part.ts";
import { ellipsoid, type Point, smooth, spread, sweep } from "./shapes.ts";

export function scarf(): Part[] {
  const wrap = smooth(new TorusGeometry(0.056, 0.025, 10, 20))
    .rotateX(Math.PI / 2 + 0.12)
    .translate(0, 0.559, 0.003);
  const width = curve([0, 0.012], [0.7, 0.025], [0.94, 0.02], [1, 0]);
  const end = (...path: Point[]): BufferGeometry =>
    sweep({
      path,
      rows: [...spread(5, 0, 0.85), 0.95, 1],
      sides: 8,
      across: [1, 0, 0],
      size: (along) => [width(along), 0.42 * width(along)],
    });
  const skin = ({ y }: Vector3) => chain(y, "scarf1", ["scarf2", 0.54, 0.49]);
  return [
    { material: "scarf", geometry: wrap, skin: "chest" },
    { material: "scarf", geometry: ellipsoid([0.02, 0.018, 0.017], [0.03, 0.56, -0.072], 8), skin: "chest" },
    { material: "scarf", geometry: end([0.03, 0.562, -0.072], [0.052, 0.515, -0.098], [0.072, 0.445, -0.112]), skin },
    { material: "scarf", geometry: end([0.028, 0.562, -0.072], [0.016, 0.522, -0.094], [0.008, 0.47, -0.104]), skin },
  ];
}
