import { Euler, Quaternion } from "three";
import { damaged } from "../../../loaders/scene/scene.ts";
import { best } from "../../../math/numbers.ts";
import { add, cross, DEGREES, length, rotate, subtract, type Vec3 } from "../../../math/vector.ts";
import { type Polygon, rotationFrom } from "../boxes/box-model.ts";
import { cubeFace, SIDES, type Side, unfold } from "../boxes/cube.ts";
import type { Bone } from "./bones.ts";
import { type Element, type Project, parseCube, parseMesh, type TextureReference } from "./project.ts";
import { textureIndex } from "./sheets.ts";

type Shape = Pick<Polygon, "corners" | "uv" | "side"> & { texture: TextureReference };

const FACES: Record<Side, string> = {
  top: "up",
  bottom: "down",
  right: "east",
  front: "north",
  left: "west",
  back: "south",
};

/** A quad's fourth corner may belong on any edge of the triangle that the first three make. */
const QUAD_ORDERS = [
  [0, 1, 2, 3],
  [0, 1, 3, 2],
  [0, 3, 1, 2],
];

/** The faces of a bone's cubes and meshes, from its pivot. Each `sheet` is as `textureIndex` gives it. */
export function polygonsOf(bone: Bone, project: Project): Polygon[] {
  return bone.elements.flatMap((element, box) => {
    const shapes =
      element.type === "cube" ? cubeShapes(element, project) : element.type === "mesh" ? meshShapes(element) : [];
    const offset = subtract(element.origin, bone.origin);
    return shapes
      .filter(({ texture }) => texture !== null)
      .map(({ corners, uv, side, texture }) => ({
        corners: corners.map((corner) => add(corner, offset)),
        uv,
        side,
        box,
        sheet: textureIndex(texture, project),
      }));
  });
}

function cubeShapes(element: Element, project: Project): Shape[] {
  const { from, to, inflate, faces, box_uv, uv_offset, mirror_uv, shade } = parseCube(element);
  // Box UV takes whole texels.
  const [w, h, d] = subtract(to, from).map((size) => Math.floor(size + 1e-7));
  const mirror = Boolean(mirror_uv) || (shade === false && project.before(4, 5));
  const unfolded = (box_uv ?? project.meta.box_uv) ? unfold([w, h, d], uv_offset, mirror) : null;
  const turn = rotationFrom(element.rotation);
  return SIDES.flatMap((side) => {
    const face = faces[FACES[side]];
    const uv = unfolded?.[side] ?? face?.uv;
    const turns = unfolded || !face ? 0 : Math.round(face.rotation / 90) & 3;
    const shape = uv && cubeFace(from, to, inflate, side, uv, turns);
    if (!shape) return [];
    const corners = shape.corners.map((corner) => rotate(turn, subtract(corner, element.origin)));
    return { ...shape, corners, texture: face?.texture };
  });
}

function meshShapes(element: Element): Shape[] {
  const { vertices, faces } = parseMesh(element);
  // Meshes turn in the opposite order to cubes and groups.
  const [x, y, z] = element.rotation.map((degrees) => degrees / DEGREES);
  const turn = new Quaternion().setFromEuler(new Euler(x, y, z, "XYZ")).toArray();
  const at = (key: string): Vec3 => {
    if (!Object.hasOwn(vertices, key)) throw damaged(`a face of the mesh "${element.name}" has a missing vertex`);
    return vertices[key];
  };
  const area = ([a, b, c, d]: string[]): number => length(cross(subtract(at(c), at(a)), subtract(at(d), at(b))));
  return Object.values(faces)
    .filter((face) => face.vertices.length >= 3)
    .map(({ vertices: listed, uv, texture }) => {
      const orders = listed.length === 4 ? QUAD_ORDERS.map((order) => order.map((i) => listed[i])) : [];
      const keys = best(orders, area) ?? listed;
      return {
        corners: keys.map((key) => rotate(turn, at(key))),
        uv: keys.map((key) => uv[key] ?? [0, 0]),
        side: "mesh",
        texture,
      };
    });
}
