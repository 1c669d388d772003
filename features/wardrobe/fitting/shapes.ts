import type { Material } from "@gltf-transform/core";
import { Box3, type BufferGeometry, Matrix4, Quaternion, Vector3 } from "three";
import { InputError } from "../../../core/errors.ts";
import { restMatrices } from "../../../loaders/bake/sample.ts";
import { readScene } from "../../../loaders/formats/read-scene.ts";
import { uprightRotation } from "../../../loaders/rig/up-axis.ts";
import { stemOf } from "../../../loaders/scene/file-types.ts";
import { damaged, type Sidecars } from "../../../loaders/scene/scene.ts";
import { range } from "../../../math/numbers.ts";
import { readObj } from "./obj.ts";
import { choiceNamed, slotNamed } from "./slots.ts";
import { deform, geometryOf } from "./surfaces.ts";

/** One mesh of a wardrobe file, with a sheet for each of its materials. */
export interface Shape {
  name: string;
  sheets: { geometry: BufferGeometry; material: Material | null }[];
}

/** The meshes of one choice. */
export interface Item {
  name: string;
  shapes: Shape[];
}

export interface ShapeFile {
  /** In the file's own units and axes. */
  shapes: Shape[];
  /** To metres and +Y up, by what the file says of itself. */
  declared: Matrix4;
  notices: string[];
}

export const isObj = (file: string): boolean => /\.obj$/i.test(file);

/** Any rig in the file is left behind, with its meshes as they were bound. */
export async function readShapes(file: string, bytes: Uint8Array, sidecars: Sidecars): Promise<ShapeFile> {
  const notices: string[] = [];
  if (isObj(file))
    return { shapes: await readObj(bytes, sidecars, `${stemOf(file)}.png`, notices), declared: new Matrix4(), notices };
  const scene = await readScene(bytes, sidecars);
  const matrices = restMatrices(scene, true);
  const shapes = (scene.model?.parts ?? []).map(({ name, mesh, node, skin }) => {
    const bound = skin?.joints.map((joint, i) => matrices[joint].clone().multiply(skin.inverseBind[i]));
    const sheets = mesh.listPrimitives().flatMap((primitive) => {
      const geometry = geometryOf(primitive);
      if (!geometry) return [];
      if (bound && geometry.hasAttribute("skinIndex")) deform(geometry, geometry, bound);
      else move(geometry, matrices[node]);
      geometry.deleteAttribute("skinIndex").deleteAttribute("skinWeight");
      return { geometry, material: primitive.getMaterial() };
    });
    return { name, sheets };
  });
  const sheets = shapes.flatMap((shape) => shape.sheets);
  if (sheets.length === 0) throw new InputError("It holds no mesh, so there is nothing to wear.");
  if (!sheets.every(({ geometry }) => geometry.attributes.position.array.every(Number.isFinite)))
    throw damaged("some of its vertices are not numbers");
  const declared = new Matrix4()
    .makeRotationFromQuaternion(new Quaternion(...uprightRotation(scene.up ?? "y")))
    .scale(new Vector3().setScalar(scene.metresPerUnit ?? 1));
  return { shapes: shapes.filter((shape) => shape.sheets.length > 0), declared, notices: scene.notices };
}

/** As `applyMatrix4`, but a mirrored mesh keeps its faces outward. */
function move(geometry: BufferGeometry, matrix: Matrix4): void {
  geometry.applyMatrix4(matrix);
  if (matrix.determinant() < 0) geometry.index?.array.reverse();
}

export const geometriesOf = (shapes: readonly Shape[]): BufferGeometry[] =>
  shapes.flatMap(({ sheets }) => sheets.map(({ geometry }) => geometry));

export function place(shapes: readonly Shape[], matrix: Matrix4): void {
  for (const geometry of geometriesOf(shapes)) move(geometry, matrix);
}

/** The triangles to the left of `middle`, or with a `sign` of −1 to its right. */
export function halfOf({ name, sheets }: Shape, middle: number, sign: 1 | -1): Shape {
  const halves = sheets.map(({ geometry, material }) => {
    const corners = Array.from(geometry.index?.array ?? []);
    const x = (at: number): number => geometry.attributes.position.getX(corners[at]);
    const isLeft = (at: number): boolean => x(at) + x(at + 1) + x(at + 2) >= 3 * middle;
    const half = corners.filter((_, at) => isLeft(at - (at % 3)) === sign > 0);
    return { geometry: geometry.clone().setIndex(half), material };
  });
  return { name, sheets: halves.filter(({ geometry }) => geometry.index?.count) };
}

export function pointsOf(shapes: readonly Shape[]): Vector3[] {
  return geometriesOf(shapes).flatMap(({ attributes }) =>
    range(attributes.position.count).map((i) => new Vector3().fromBufferAttribute(attributes.position, i)),
  );
}

export const boxOf = (shapes: readonly Shape[]): Box3 => new Box3().setFromPoints(pointsOf(shapes));

/**
 * A file holds either one thing in several meshes or several things. It is several where two or more groups of meshes
 * stand alone: each is named for what it is, comes in pieces of its own, or takes up the same room as another.
 */
export function itemsOf(file: string, shapes: readonly Shape[]): Item[] {
  const names = [...new Set(shapes.map(({ name }) => choiceNamed(name)))];
  const items = names.map((name) => ({ name, shapes: shapes.filter((shape) => choiceNamed(shape.name) === name) }));
  const boxes = items.map((item) => boxOf(item.shapes));
  const volume = (box: Box3): number => [...box.getSize(new Vector3())].reduce((a, b) => a * b);
  const overlaps = (i: number): boolean =>
    boxes.some(
      (other, j) => j !== i && volume(other.clone().intersect(boxes[i])) > 0.6 * volume(other.clone().union(boxes[i])),
    );
  const alone = items.filter((item, i) => slotNamed(item.name) || item.shapes.length > 2 || overlaps(i));
  return alone.length > 1 ? items : [{ name: stemOf(file), shapes: [...shapes] }];
}
