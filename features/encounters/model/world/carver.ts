import { lerp, norm } from "../../../../math/numbers.ts";
import { AIR, type Cave, LOOSE, STONE, WATER } from "./cave.ts";
import type { Point } from "./ray.ts";

/** Stone that is left round a sealed pocket, in blocks. */
const SEAL = 2;

/** Cuts the shapes of a cave. A shape's point is the middle of its floor. */
export class Carver {
  constructor(
    private readonly cave: Cave,
    private readonly random: () => number,
  ) {}

  /** It swings to the sides by `winding`, and climbs evenly, so that it can be walked. */
  tunnel(from: Point, to: Point, radius: number, winding: number): void {
    const [dx, dz] = [to.x - from.x, to.z - from.z];
    const length = norm(dx, dz);
    const wave = (shortest: number, longest: number): ((fraction: number) => number) => {
      const [turns, phase] = [length / lerp(shortest, longest, this.random()), this.random()];
      return (fraction) => Math.sin(2 * Math.PI * (turns * fraction + phase));
    };
    const [bend, wiggle, swell, dip] = [wave(40, 70), wave(18, 28), wave(14, 30), wave(35, 60)];
    const steps = Math.ceil(length * (1.2 + winding / 3));
    for (let step = 0; step <= steps; step++) {
      const fraction = step / steps;
      const free = Math.min(1, 1.6 * Math.sin(Math.PI * fraction));
      const aside = (free * winding * (bend(fraction) + 0.8 * wiggle(fraction))) / length;
      const floor = lerp(from.y, to.y, fraction) + 1.2 * free * dip(fraction);
      const width = Math.max(1.5, radius * (1 + 0.25 * swell(fraction)));
      const at = { x: from.x + fraction * dx - aside * dz, y: floor, z: from.z + fraction * dz + aside * dx };
      this.room(at, width, 1.2 * width + 1.8, AIR);
    }
  }

  /** A dome on a flat floor. */
  room({ x, y, z }: Point, radius: number, height: number, block: number): void {
    const floor = Math.max(1, Math.round(y));
    this.within({ x, y: floor + 0.25 * height, z }, radius, 0.75 * height - 0.5, (i, k, low, high) =>
      this.cave.setSpan(i, k, Math.max(low, floor), high, block),
    );
  }

  /** A bowl of water under a floor. It leaves stone wherever the water would run out. */
  lake(centre: Point, radius: number, depth: number): void {
    const { cave } = this;
    const floor = Math.round(centre.y);
    this.within({ ...centre, y: floor - 0.5 }, radius, depth, (x, z, low, high) => {
      for (let y = Math.max(1, low); y <= high && y < floor; y++) {
        const around = [cave.at(x - 1, y, z), cave.at(x + 1, y, z), cave.at(x, y, z - 1), cave.at(x, y, z + 1)];
        if (![...around, cave.at(x, y, z), cave.at(x, y - 1, z)].includes(AIR)) cave.set(x, y, z, WATER);
      }
    });
  }

  /** A room that touches no other, if there is space for one. */
  pocket(at: Point, radius: number, height: number, block: number): void {
    let sealed = true;
    this.within({ ...at, y: at.y + 0.25 * height }, radius + SEAL, 0.75 * height + SEAL, (x, z, low, high) => {
      for (let y = low; sealed && y <= high; y++) sealed = this.cave.at(x, y, z) >= STONE;
    });
    if (sealed) this.room(at, radius, height, block);
  }

  gravel(centre: Point, radius: number): void {
    this.within(centre, radius, 0.7 * radius, (x, z, low, high) => {
      for (let y = low; y <= high; y++) if (this.cave.at(x, y, z) === STONE) this.cave.set(x, y, z, LOOSE);
    });
  }

  /** Visits the columns of an ellipsoid, each with the least and the greatest y that is inside. */
  private within(
    centre: Point,
    across: number,
    up: number,
    visit: (x: number, z: number, low: number, high: number) => void,
  ): void {
    for (let x = Math.ceil(centre.x - across); x <= centre.x + across; x++)
      for (let z = Math.ceil(centre.z - across); z <= centre.z + across; z++) {
        const dx = x - centre.x;
        const dz = z - centre.z;
        const left = 1 - (dx * dx + dz * dz) / (across * across);
        if (left <= 0) continue;
        const reach = up * Math.sqrt(left);
        // `| 0` keeps them small integers, and so spares the call from boxing them.
        visit(x | 0, z | 0, Math.ceil(centre.y - reach) | 0, Math.floor(centre.y + reach) | 0);
      }
  }
}
