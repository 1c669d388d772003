import { BufferGeometry, Color, Float32BufferAttribute, Group, Mesh, MeshBasicMaterial } from "three";
import { add, scale, type Vec3 } from "../../../../math/vector.ts";
import type { Replay } from "../../model/study/replay.ts";
import { AIR, LOOSE, STONE, WATER } from "../../model/world/cave.ts";

/** Steps through open cells, from whatever the replay touches, that are drawn. The last few fade into the dark. */
const [REACH, FADE] = [7, 4];
const COLOURS: Record<number, Color> = { [STONE]: new Color("#9a9ca6"), [LOOSE]: new Color("#a08b70") };
const [WET, SHADOW] = [new Color("#2f7fd6"), new Color("#11151d")];

/** The way from an open cell to a face, two edges that wind it to look back into that cell, and its light. */
// biome-ignore format: one face to a line
const FACES: [way: Vec3, first: Vec3, second: Vec3, light: number][] = [
  [[0, -1, 0], [0, 0, 1], [1, 0, 0], 1],
  [[1, 0, 0], [0, 0, 1], [0, 1, 0], 0.42],
  [[-1, 0, 0], [0, 1, 0], [0, 0, 1], 0.42],
  [[0, 0, 1], [0, 1, 0], [1, 0, 0], 0.3],
  [[0, 0, -1], [1, 0, 0], [0, 1, 0], 0.3],
];
const WAYS: Vec3[] = [...FACES.map(([way]) => way), [0, 1, 0]];
const CORNERS = [-1, -1, 1, -1, 1, 1, -1, -1, 1, 1, -1, 1];

/** The cave's floors and walls. It has no roofs, and a wall shows only from inside, so the eye sees in from any side. */
export function cutAway({ rock, site, cells, frames }: Replay): Group {
  const { origin, size, blocks } = rock;
  const indexOf = (x: number, y: number, z: number): number =>
    x < 0 || y < 0 || z < 0 || x >= size.x || y >= size.y || z >= size.z ? -1 : (x * size.z + z) * size.y + y;
  const at = (x: number, y: number, z: number): number => blocks[indexOf(x, y, z)] ?? AIR;

  const steps = new Map<number, number>();
  const open: Vec3[] = [];
  const admit = (cell: Vec3, step: number): void => {
    const index = indexOf(...cell);
    if (index < 0 || blocks[index] >= STONE || steps.has(index)) return;
    steps.set(index, step);
    open.push(cell);
  };
  for (const { x, y, z } of [site, ...cells, ...frames.flatMap(({ player, creature }) => [player, creature])])
    admit([Math.round(x - origin.x), Math.round(y - origin.y), Math.round(z - origin.z)], 0);

  const [solid, water] = [new Quads(), new Quads()];
  const colour = new Color();
  for (const [x, y, z] of open) {
    const step = steps.get(indexOf(x, y, z)) ?? 0;
    const [middle, wet] = [[origin.x + x, origin.y + y + 0.5, origin.z + z] as const, at(x, y, z) === WATER];
    if (step < REACH) for (const [dx, dy, dz] of WAYS) admit([x + dx, y + dy, z + dz], step + 1);
    if (wet && at(x, y + 1, z) !== WATER) water.add([middle[0], middle[1] + 0.9, middle[2]], FACES[0], () => WET);
    for (const face of FACES) {
      const [[dx, dy, dz], first, second, light] = face;
      const block = at(x + dx, y + dy, z + dz);
      // The floor of a ledge under an overhang is drawn, and the walls of the roof's own steps are not.
      if (block < STONE || (dy === 0 && at(x + dx, y - 1, z + dz) < STONE && at(x, y - 1, z) < STONE)) continue;
      const grain =
        0.93 + 0.14 * (Math.abs(Math.sin(12.99 * middle[0] + 37.7 * middle[1] + 78.2 * middle[2]) * 437.5) % 1);
      solid.add(middle, face, (a, b) => {
        const blocked = (i: number, j: number): number =>
          Number(at(...add([x, y, z], add(scale(first, i), scale(second, j)))) >= STONE);
        const shade = 1 - 0.17 * (blocked(a, 0) + blocked(0, b) + blocked(a, b));
        colour
          .copy(COLOURS[block] ?? COLOURS[STONE])
          .lerp(WET, wet ? 0.5 : 0)
          .multiplyScalar(light * shade * grain);
        return colour.lerp(SHADOW, Math.max(0, step - REACH + FADE) / (FADE + 0.3));
      });
    }
  }
  return new Group().add(solid.mesh({}), water.mesh({ transparent: true, opacity: 0.45, depthWrite: false }));
}

class Quads {
  private readonly positions: number[] = [];
  private readonly colours: number[] = [];

  /** `colourAt` is given −1 or 1 along each of the face's edges. */
  add(middle: Vec3, [way, first, second]: (typeof FACES)[number], colourAt: (a: number, b: number) => Color): void {
    for (let i = 0; i < CORNERS.length; i += 2) {
      const [a, b] = [CORNERS[i], CORNERS[i + 1]];
      for (let axis = 0; axis < 3; axis++)
        this.positions.push(middle[axis] + (way[axis] + a * first[axis] + b * second[axis]) / 2);
      colourAt(a, b).toArray(this.colours, this.colours.length);
    }
  }

  mesh(options: ConstructorParameters<typeof MeshBasicMaterial>[0]): Mesh {
    const geometry = new BufferGeometry()
      .setAttribute("position", new Float32BufferAttribute(this.positions, 3))
      .setAttribute("color", new Float32BufferAttribute(this.colours, 3));
    return new Mesh(geometry, new MeshBasicMaterial({ vertexColors: true, fog: false, ...options }));
  }
}
