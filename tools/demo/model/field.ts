import { BufferGeometry, Line3, MathUtils, Vector3 } from "three";
import type { Point } from "./shapes.ts";

/** Roughly the distance to a surface in metres, negative inside. */
export type Field = (point: Vector3) => number;

const AXES = [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];

/** A rod with round ends, whose radius is given from 0 to 1 along it. */
export function rod(from: Vector3, to: Vector3, radius: (along: number) => number): Field {
  const line = new Line3(from, to);
  const nearest = new Vector3();
  return (point) => {
    const along = line.closestPointToPointParameter(point, true);
    return line.at(along, nearest).distanceTo(point) - radius(along);
  };
}

export function egg([a, b, c]: Point, centre: Point): Field {
  return (point) => {
    const [x, y, z] = [(point.x - centre[0]) / a, (point.y - centre[1]) / b, (point.z - centre[2]) / c];
    const size = Math.hypot(x, y, z);
    return (size * (size - 1)) / Math.hypot(x / a, y / b, z / c);
  };
}

/** The union of two distances, with a fillet where they are within `width` of each other. */
export function blend(a: number, b: number, width: number): number {
  return Math.min(a, b) - Math.max(0, width - Math.abs(a - b)) ** 2 / (4 * width);
}

export function gradient(field: Field, point: Vector3, step = 0.002): Vector3 {
  const at = (axis: Vector3, distance: number) => field(point.clone().addScaledVector(axis, distance));
  return new Vector3(...AXES.map((axis) => (at(axis, step) - at(axis, -step)) / (2 * step)));
}

/**
 * An even mesh of a field's surface, by surface nets: a vertex in each grid cell that the surface crosses, and a quad
 * around each grid edge that it crosses. The grid is symmetric about X = 0, and reaches `size` from `centre`.
 */
export function surface(field: Field, cell: number, centre: Point, size: Point): BufferGeometry {
  const place = (node: Vector3) => new Vector3(...centre).addScaledVector(node, cell);
  const vertices = new Map<string, { index: number; sum: Vector3; count: number }>();
  const quads: number[][] = [];
  const [nx, ny, nz] = size.map((length) => Math.ceil(length / cell));
  const node = new Vector3();
  for (node.x = -nx; node.x < nx; node.x++)
    for (node.y = -ny; node.y < ny; node.y++)
      for (node.z = -nz; node.z < nz; node.z++) {
        const here = field(place(node));
        if (Math.abs(here) > 2 * cell) continue;
        AXES.forEach((axis, i) => {
          const there = field(place(node.clone().add(axis)));
          if (here < 0 === there < 0) return;
          const crossing = place(node.clone().addScaledVector(axis, MathUtils.inverseLerp(here, there, 0)));
          const [u, v] = [AXES[(i + 1) % 3], AXES[(i + 2) % 3]];
          const quad = [[], [u], [u, v], [v]].map((steps) => {
            const key = String(steps.reduce((corner, step) => corner.sub(step), node.clone()).toArray());
            const vertex = vertices.get(key) ?? { index: vertices.size, sum: new Vector3(), count: 0 };
            vertices.set(key, vertex);
            vertex.sum.add(crossing);
            vertex.count++;
            return vertex.index;
          });
          quads.push(here < 0 ? quad : quad.reverse());
        });
      }
  const points = [...vertices.values()].map(({ sum, count }) => settle(field, sum.divideScalar(count)));
  const index = quads.flatMap(([a, b, c, d]) =>
    points[a].distanceTo(points[c]) < points[b].distanceTo(points[d]) + 1e-9 ? [a, b, c, a, c, d] : [b, c, d, b, d, a],
  );
  const normals = new BufferGeometry().setFromPoints(points.map((point) => gradient(field, point, 0.005).normalize()));
  return new BufferGeometry().setFromPoints(points).setIndex(index).setAttribute("normal", normals.attributes.position);
}

/** Moves a point onto the surface. */
function settle(field: Field, point: Vector3): Vector3 {
  for (let i = 0; i < 4; i++) point.addScaledVector(gradient(field, point).normalize(), -field(point));
  return point;
}
