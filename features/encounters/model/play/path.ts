import { lerp } from "../../../../math/numbers.ts";
import type { Point } from "../world/ray.ts";
import type { Stretch } from "../world/routes.ts";
import { Trail } from "./trail.ts";

/** A walk is kept as these numbers: its span of the steps, where and at what tick it starts, and its ticks to a block. */
const [FIRST, END, X, Y, Z, START, PACE, FIELDS] = [0, 1, 2, 3, 4, 5, 6, 7];

/** The stretches that an explorer has walked. Few are ever looked back on, so they become a trail's cells only on demand. */
export class Path {
  private readonly cells: Trail;
  /** The latest walks, in a ring. Each has a cell or more, so `length` of them are enough. */
  private readonly walks: Float64Array;
  private count = 0;
  /** Walks that the trail has had, or has no need of. */
  private written = 0;

  /** `steps` are those of the routes, and `length` is how many cells the trail must hold. */
  constructor(
    private readonly steps: Float32Array,
    private readonly length: number,
    { x, y, z }: Point,
  ) {
    this.walks = new Float64Array(FIELDS * length);
    this.cells = new Trail(length);
    this.cells.add(x, y, z, 0);
  }

  add({ first, end }: Stretch, x: number, y: number, z: number, start: number, pace: number): void {
    const { walks } = this;
    const at = this.slotOf(this.count++);
    walks[at + FIRST] = first;
    walks[at + END] = end;
    walks[at + X] = x;
    walks[at + Y] = y;
    walks[at + Z] = z;
    walks[at + START] = start;
    walks[at + PACE] = pace;
  }

  /** Sets `point` to where the walker is at a tick of the latest walk, or after it. With no walk yet, it leaves it alone. */
  locate(tick: number, point: Point): void {
    if (this.count === 0) return;
    const { steps, walks } = this;
    const at = this.slotOf(this.count - 1);
    let x = 0;
    let y = 0;
    let z = 0;
    let left = walks[at + START];
    for (let i = walks[at + FIRST]; i < walks[at + END] && left < tick; i += 4) {
      const arrival = walks[at + START] + steps[i + 3] * walks[at + PACE];
      const fraction = arrival <= tick ? 1 : (tick - left) / (arrival - left);
      x = lerp(x, steps[i], fraction);
      y = lerp(y, steps[i + 1], fraction);
      z = lerp(z, steps[i + 2], fraction);
      left = arrival;
    }
    point.x = walks[at + X] + x;
    point.y = walks[at + Y] + y;
    point.z = walks[at + Z] + z;
  }

  trail(): Trail {
    const { steps, walks, cells } = this;
    let oldest = this.count;
    for (let wanted = this.length; oldest > this.written && wanted > 0; ) {
      const at = this.slotOf(--oldest);
      wanted -= (walks[at + END] - walks[at + FIRST]) / 4;
    }
    for (let walk = oldest; walk < this.count; walk++) {
      const at = this.slotOf(walk);
      for (let i = walks[at + FIRST]; i < walks[at + END]; i += 4) {
        const arrival = walks[at + START] + steps[i + 3] * walks[at + PACE];
        cells.add(walks[at + X] + steps[i], walks[at + Y] + steps[i + 1], walks[at + Z] + steps[i + 2], arrival);
      }
    }
    this.written = this.count;
    return cells;
  }

  private slotOf(walk: number): number {
    return FIELDS * (walk % this.length);
  }
}
