import { BufferAttribute, type BufferGeometry, Triangle, Vector3 } from "three";

/** The attribute that says which way each vertex moves to make an outline, and how far, in line widths. */
export const SWELL = "swell";

/** A box's corner must move √3 widths for its faces to move one. Sharper points are held near that, or they would spike. */
const LONGEST = 1.8;
/** Vertices closer than this fraction of the mesh's size are one point. */
const WELD = 1e-5;

/**
 * Gives a geometry its `SWELL` attribute, unless it has one. A mesh's own normals part at hard edges and would
 * tear the hull open there, so all the vertices at one point take the mean of the faces round it, weighted by angle.
 * `index` lists its triangles' corners, hidden ones included.
 */
export function addSwell(geometry: BufferGeometry, index: BufferAttribute | null = geometry.index): void {
  if (geometry.hasAttribute(SWELL)) return;
  const position = geometry.getAttribute("position");
  const points = weld(geometry);
  const sums = Array.from(points, () => new Vector3());
  const angles = new Float64Array(position.count);
  const triangle = new Triangle();
  const corners = [triangle.a, triangle.b, triangle.c];
  const [normal, u, v] = [new Vector3(), new Vector3(), new Vector3()];
  const vertexAt = (i: number): number => (index ? index.getX(i) : i);

  for (let i = 0; i + 2 < (index ?? position).count; i += 3) {
    triangle.setFromAttributeAndIndices(position, vertexAt(i), vertexAt(i + 1), vertexAt(i + 2));
    if (triangle.getNormal(normal).lengthSq() === 0) continue;
    for (let k = 0; k < 3; k++) {
      const point = points[vertexAt(i + k)];
      u.subVectors(corners[(k + 1) % 3], corners[k]);
      v.subVectors(corners[(k + 2) % 3], corners[k]);
      const angle = u.angleTo(v);
      sums[point].addScaledVector(normal, angle);
      angles[point] += angle;
    }
  }

  const swell = new BufferAttribute(new Float32Array(3 * position.count), 3);
  points.forEach((point, vertex) => {
    // The mean normal is as long as the cosine of its angle to the faces. It is 0 where they cancel, as on a sheet.
    const cosine = u.copy(sums[point]).length() / (angles[point] || 1);
    u.setLength(cosine < 1e-3 ? 0 : Math.min(LONGEST, 1 / cosine));
    swell.setXYZ(vertex, u.x, u.y, u.z);
  });
  geometry.setAttribute(SWELL, swell);
}

/** For each vertex, the first one in the same place. Rigid parts that only touch at rest are kept apart. */
function weld(geometry: BufferGeometry): Uint32Array {
  const { position, skinIndex, skinWeight } = geometry.attributes;
  const point = new Vector3();
  if (!geometry.boundingBox) geometry.computeBoundingBox();
  const cell = WELD * (geometry.boundingBox?.getSize(point).length() || 1);
  const firsts = new Map<string, number>();
  return Uint32Array.from({ length: position.count }, (_, vertex) => {
    const { x, y, z } = point.fromBufferAttribute(position, vertex).divideScalar(cell).round();
    const key = `${x} ${y} ${z} ${skinWeight?.getX(vertex) === 1 ? skinIndex.getX(vertex) : ""}`;
    if (!firsts.has(key)) firsts.set(key, vertex);
    return firsts.get(key) as number;
  });
}
