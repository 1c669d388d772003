import { lerp, range } from "../../../../math/numbers.ts";
import { seededRandom } from "../../../../math/random.ts";
import type { EncounterTuning } from "../parameters/parameters.ts";
import { Carver } from "./carver.ts";
import { AIR, Cave, LOOSE, STONE, WATER } from "./cave.ts";
import type { Point } from "./ray.ts";

const BITS = 8;
const HEIGHT = 80;
/** Junctions along each side of a tile, on each of three levels. */
const GRID = 6;
const LEVELS = [13, 28, 43];
const SURFACE = { y: 63, hills: 3, soil: 3 };
/** How many times each wave of the hills repeats along a tile's x and z. */
const WAVES = [
  [1, 1],
  [2, -1],
  [-1, 3],
];
/** Fractions of the junctions with a ramp to the next level, and of the top level's with a way out. */
const RAMPS = 0.25;
const ENTRANCES = 0.2;
const GRAVEL_BEDS = 900;

/** Three levels of junctions joined by winding tunnels, with caverns, lakes, blind branches and sealed pockets, under hills. */
export function generateCave(seed: number, tuning: EncounterTuning): Cave {
  const cave = new Cave(BITS, HEIGHT);
  const random = seededRandom(seed);
  const between = (low: number, high: number): number => lerp(low, high, random());
  const carver = new Carver(cave, random);
  const anywhere = (): Point => ({ x: between(0, cave.size), y: between(4, 52), z: between(0, cave.size) });
  const dig = (from: Point, to: Point): void =>
    carver.tunnel(from, to, tuning["cave.radius"] * between(0.85, 1.15), tuning["cave.winding"]);
  const away = ({ x, z }: Point, distance: number, y: number): Point => {
    const angle = between(0, 2 * Math.PI);
    return { x: x + distance * Math.cos(angle), y, z: z + distance * Math.sin(angle) };
  };

  raiseLand(cave, random);
  for (let i = 0; i < GRAVEL_BEDS; i++) carver.gravel(anywhere(), between(3, 6));

  const spacing = cave.size / GRID;
  const shifts = range(LEVELS.length * GRID * GRID).map(() => [between(-9, 9), between(-4, 4), between(-9, 9)]);
  // Each level is shifted against the last, so that ramps are long enough to walk.
  const junction = (level: number, i: number, k: number): Point => {
    const [x, y, z] = shifts[(level * GRID + (i % GRID)) * GRID + (k % GRID)];
    return { x: (i + level / 3) * spacing + x, y: LEVELS[level] + y, z: (k + level / 3) * spacing + z };
  };
  const lakes: [Point, number][] = [];
  for (const level of LEVELS.keys())
    for (const i of range(GRID))
      for (const k of range(GRID)) {
        const here = junction(level, i, k);
        for (const next of [junction(level, i + 1, k), junction(level, i, k + 1)])
          if (random() < tuning["cave.links"]) dig(here, next);
        if (level < LEVELS.length - 1 && random() < RAMPS) dig(here, junction(level + 1, i + 1, k));
        if (level === LEVELS.length - 1 && random() < ENTRANCES)
          dig(here, away(here, 75, SURFACE.y + 3 * SURFACE.hills));
        if (random() < tuning["cave.deadEnds"]) dig(here, away(here, between(14, 30), here.y + between(-4, 4)));
        if (random() >= tuning["cave.caverns"]) continue;
        const radius = between(7, 11);
        for (const at of [here, away(here, radius / 2, here.y)])
          carver.room(at, radius * between(0.8, 1), between(6, 9), AIR);
        if (random() < tuning["cave.lakes"]) lakes.push([away(here, 0.4 * radius, here.y), 0.55 * radius]);
      }
  for (const [at, radius] of lakes) carver.lake(at, radius, 3.5);
  for (let i = 0; i < tuning["cave.pockets"]; i++)
    carver.pocket(anywhere(), between(3, 6.5), between(3.5, 5), random() < tuning["cave.flooded"] ? WATER : AIR);
  return cave.findSurface();
}

/** Whole waves to a tile, so that its edges meet. */
function raiseLand(cave: Cave, random: () => number): void {
  const { size } = cave;
  const waves = WAVES.map(([alongX, alongZ]) => {
    const phase = random();
    const heights = Float64Array.from(range(size), (i) => SURFACE.hills * Math.sin(2 * Math.PI * (i / size + phase)));
    return { alongX, alongZ, heights };
  });
  const columns = range(cave.height).map((top) => new Uint8Array(top).fill(STONE).fill(LOOSE, -SURFACE.soil));
  for (let x = 0; x < size; x++)
    for (let z = 0; z < size; z++) {
      let top = SURFACE.y;
      for (const { alongX, alongZ, heights } of waves) top += heights[(alongX * x + alongZ * z) & (size - 1)];
      cave.blocks.set(columns[Math.round(top)], cave.columnOf(x, z) * cave.height);
    }
}
