import { range } from "../../../math/numbers.ts";

/**
 * FBXLoader gives a vertex for each corner of each triangle. This sorts them by the file's own `points`, so that a
 * sculpted copy of the mesh in another format still lines up with it. Corners that were moved on loading keep their order.
 */
export function cornerOrder(corners: ArrayLike<number>, points: Float64Array): number[] {
  const keyOf = (numbers: ArrayLike<number>, i: number): string =>
    `${Math.fround(numbers[3 * i])} ${Math.fround(numbers[3 * i + 1])} ${Math.fround(numbers[3 * i + 2])}`;
  const placeOf = new Map(range(Math.floor(points.length / 3)).map((i) => [keyOf(points, i), i]));
  const order = range(corners.length / 3);
  const places = order.map((i) => placeOf.get(keyOf(corners, i)) ?? -1);
  return places.includes(-1) ? order : order.sort((a, b) => places[a] - places[b]);
}

/** A copy of an attribute of `size` numbers for each vertex, with the vertices in `order`. */
export function inOrder(numbers: Float32Array, size: number, order: readonly number[]): Float32Array<ArrayBuffer> {
  return numbers.map((_, i) => numbers[order[Math.floor(i / size)] * size + (i % size)]);
}
