import { Color, SRGBColorSpace } from "three";
import { vectors } from "../model/mesh.ts";
import { PALETTE, type Piece } from "../model/part.ts";
import { ellipsoid, turned } from "../model/shapes.ts";
import { ARM_SPREAD } from "../rig/skeleton.ts";
import { LABEL } from "../rig/skeleton-document.ts";

/** The grip is at the origin, the blade lies along +Y, and its edges are upright once it is held. */
function sword(): Piece[] {
  const blade = turned(4, [0.02, 0.04], [0.025, 0.24], [0, 0.295]).scale(1, 1, 0.28).toNonIndexed();
  blade.computeVertexNormals();
  blade.setIndex([...Array(blade.attributes.position.count).keys()]);
  const pieces: Piece[] = [
    { material: "steel", geometry: blade },
    { material: "leather", geometry: turned(8, [0.009, -0.036], [0.011, 0], [0.009, 0.036]) },
    { material: "scarf", geometry: ellipsoid([0.048, 0.01, 0.014], [0, 0.038, 0]) },
    { material: "scarf", geometry: ellipsoid([0.014, 0.014, 0.014], [0, -0.043, 0], 8) },
    { material: "shoes", geometry: ellipsoid([0.009, 0.009, 0.018], [0, 0.039, 0], 8) },
  ];
  for (const { geometry } of pieces) geometry.rotateY(ARM_SPREAD - Math.PI / 2);
  return pieces;
}

/** The sword as OBJ and MTL, by their paths within `data/`. */
export function swordFiles(): [string, Uint8Array][] {
  const pieces = sword();
  const numbers = (values: Iterable<number>) => [...values].map((value) => Number(value.toFixed(4))).join(" ");
  const obj = ["mtllib sword.mtl", "o sword"];
  let first = 1;
  for (const piece of pieces) {
    obj.push(...vectors(piece, "position").map((point) => `v ${numbers(point)}`));
    obj.push(...vectors(piece, "normal").map((normal) => `vn ${numbers(normal)}`), `usemtl ${piece.material}`);
    const corners = Array.from(piece.geometry.index?.array ?? [], (corner) => `${first + corner}//${first + corner}`);
    for (let i = 0; i < corners.length; i += 3) obj.push(`f ${corners.slice(i, i + 3).join(" ")}`);
    first += piece.geometry.attributes.position.count;
  }
  const mtl = [...new Set(pieces.map((piece) => piece.material))].flatMap((name) => {
    const { r, g, b } = new Color(PALETTE[name]).getRGB(new Color(), SRGBColorSpace);
    return [`newmtl ${name}`, `Kd ${numbers([r, g, b])}`];
  });
  const text = (lines: string[]) => new TextEncoder().encode(`# ${LABEL}\n${lines.join("\n")}\n`);
  return [
    ["wardrobe/sword.obj", text(obj)],
    ["wardrobe/sword.mtl", text(mtl)],
  ];
}
