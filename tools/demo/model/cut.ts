import { BufferGeometry, Float32BufferAttribute, Vector3 } from "three";
import type { Field } from "./field.ts";
import type { MaterialName } from "./part.ts";

/** The part of a mesh where `field` is negative. Triangles are split along the edge, so that it is clean. */
export function cut(source: BufferGeometry, field: Field): BufferGeometry {
  const read = (name: string, i: number) => new Vector3().fromBufferAttribute(source.attributes[name], i);
  const values = Array.from({ length: source.attributes.position.count }, (_, i) => field(read("position", i)));
  const [positions, normals, index]: number[][] = [[], [], []];
  const made = new Map<string, number>();
  const between = (a: number, b: number) => {
    const key = String([Math.min(a, b), Math.max(a, b)]);
    if (made.has(key)) return made.get(key) as number;
    const fraction = a === b ? 0 : values[a] / (values[a] - values[b]);
    positions.push(...read("position", a).lerp(read("position", b), fraction));
    normals.push(...read("normal", a).lerp(read("normal", b), fraction).normalize());
    made.set(key, made.size);
    return made.size - 1;
  };
  const corners = source.index?.array ?? [];
  for (let i = 0; i < corners.length; i += 3) {
    const kept = [0, 1, 2].flatMap((k) => {
      const [a, b] = [corners[i + k], corners[i + ((k + 1) % 3)]];
      return [...(values[a] < 0 ? [between(a, a)] : []), ...(values[a] < 0 !== values[b] < 0 ? [between(a, b)] : [])];
    });
    for (let k = 2; k < kept.length; k++) index.push(kept[0], kept[k - 1], kept[k]);
  }
  return new BufferGeometry()
    .setIndex(index)
    .setAttribute("position", new Float32BufferAttribute(positions, 3))
    .setAttribute("normal", new Float32BufferAttribute(normals, 3));
}

/** A material, and where it goes: wherever the field is negative and no earlier region has claimed. */
export type Region = readonly [material: MaterialName, where: Field];

/** Splits a mesh into regions. What is left gets the material `rest`. */
export function paint(source: BufferGeometry, rest: MaterialName, ...regions: Region[]) {
  let left = source;
  const pieces = regions.map(([material, where]) => {
    const geometry = cut(left, where);
    left = cut(left, (point) => -where(point));
    return { material, geometry };
  });
  return [{ material: rest, geometry: left }, ...pieces];
}
