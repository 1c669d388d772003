import {
  BufferGeometry,
  CatmullRomCurve3,
  LatheGeometry,
  PlaneGeometry,
  SphereGeometry,
  Vector2,
  Vector3,
} from "three";
import { mergeVertices } from "three/addons/utils/BufferGeometryUtils.js";

export type Point = readonly [x: number, y: number, z: number];

/** `count + 1` evenly spaced values, both ends included. */
export function spread(count: number, from = 0, to = 1): number[] {
  return Array.from({ length: count + 1 }, (_, i) => from + ((to - from) * i) / count);
}

/**
 * A smooth tube through one ring for each of `rows`. Its outside is the side from which angles run anticlockwise
 * around the last ring. A ring of no size closes an end.
 */
export function loft(
  rows: readonly number[],
  sides: number,
  at: (row: number, angle: number) => Vector3,
): BufferGeometry {
  const angles = spread(sides, 0, 2 * Math.PI).slice(0, -1);
  const points = rows.flatMap((row) => angles.map((angle) => at(row, angle)));
  const index: number[] = [];
  for (let a = 0; a < points.length - sides; a++) {
    const b = a % sides === sides - 1 ? a + 1 - sides : a + 1;
    index.push(a, b, b + sides, a, b + sides, a + sides);
  }
  return smooth(new BufferGeometry().setFromPoints(points).setIndex(index));
}

/** An open grid over 0 to 1 each way. It is not welded, so any two of one size have matching vertices. */
export function sheet(columns: number, rows: number, at: (u: number, v: number) => Vector3): BufferGeometry {
  const grid = new PlaneGeometry(1, 1, columns, rows);
  return grid.setFromPoints(spread(rows, 1, 0).flatMap((v) => spread(columns).map((u) => at(u, v))));
}

/** A solid of revolution about Y, from pairs of radius and height listed bottom to top. */
export function turned(sides: number, ...profile: [radius: number, y: number][]): BufferGeometry {
  const points = profile.map(([radius, y]) => new Vector2(radius, y));
  return smooth(new LatheGeometry(points, sides));
}

export function ellipsoid(radii: Point, centre: Point, sides = 10): BufferGeometry {
  return smooth(new SphereGeometry(1, sides, Math.ceil(sides * 0.7)).scale(...radii).translate(...centre));
}

export interface Sweep {
  path: readonly Point[];
  rows: readonly number[];
  sides: number;
  /** Roughly the direction of the section's width. */
  across: Point;
  /** Half the width and half the thickness, at 0 to 1 along the path. */
  size: (along: number) => readonly [number, number];
  /** Moves a vertex along the path, for a jagged edge. */
  shift?: (row: number, angle: number) => number;
}

/** An elliptical section carried along a smooth path. */
export function sweep({ path, rows, sides, across, size, shift }: Sweep): BufferGeometry {
  const spine = new CatmullRomCurve3(path.map((point) => new Vector3(...point)));
  return loft(rows, sides, (row, angle) => {
    const along = row + (shift?.(row, angle) ?? 0);
    const tangent = spine.getTangentAt(along);
    const side = new Vector3(...across).projectOnPlane(tangent).normalize();
    const [width, thickness] = size(along);
    return spine
      .getPointAt(along)
      .addScaledVector(side, width * Math.cos(angle))
      .addScaledVector(tangent.cross(side), thickness * Math.sin(angle));
  });
}

/** Welds seams and poles, so that shading has no crease, and drops the triangles that this collapses. */
export function smooth(source: BufferGeometry): BufferGeometry {
  const geometry = mergeVertices(source.deleteAttribute("normal").deleteAttribute("uv"), 1e-5);
  const corners = geometry.index?.array ?? [];
  const index: number[] = [];
  for (let i = 0; i < corners.length; i += 3) {
    const triangle = [corners[i], corners[i + 1], corners[i + 2]];
    if (new Set(triangle).size === 3) index.push(...triangle);
  }
  geometry.setIndex(index).computeVertexNormals();
  return geometry;
}
