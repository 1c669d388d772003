import type { EncounterTuning } from "../parameters/parameters.ts";

/** More cells than a stretch has, since those are added before they are reached. */
const AHEAD = 32;
/** A step older than this many time constants has no say in the heading. */
const HEADING_SPAN = 6;

/** How many cells a trail must hold, for all that a search looks back on at the highest speed. */
export function trailLengthOf(tuning: EncounterTuning): number {
  const seconds = Math.max(tuning["director.trailTime"], HEADING_SPAN * tuning["director.headingTime"]);
  return Math.ceil((seconds + 1) * tuning["explorer.sprintSpeed"]) + AHEAD;
}

/** The cells that a player has stood in, and those that the present stretch will bring, each with its tick of arrival. */
export class Trail {
  /** x, y and z in turn. Cell `i` is at `slotOf(i)`. */
  readonly cells: Int32Array;
  private readonly ticks: Float64Array;
  private readonly mask: number;
  private count = 0;
  /** A level unit vector once `smoothHeading` has run, or zero before the first step. */
  readonly heading = new Float64Array(2);

  /** It remembers at least the last `length` cells. */
  constructor(length: number) {
    const size = 2 ** Math.ceil(Math.log2(length));
    this.cells = new Int32Array(3 * size);
    this.ticks = new Float64Array(size);
    this.mask = size - 1;
  }

  add(x: number, y: number, z: number, tick: number): void {
    const at = this.count++ & this.mask;
    this.cells[3 * at] = x;
    this.cells[3 * at + 1] = y;
    this.cells[3 * at + 2] = z;
    this.ticks[at] = tick;
  }

  slotOf(index: number): number {
    return 3 * (index & this.mask);
  }

  /** The cell that the player was last in at a tick, or else the oldest. */
  indexAt(tick: number): number {
    const oldest = Math.max(0, this.count - this.ticks.length);
    let index = this.count - 1;
    while (index > oldest && this.ticks[index & this.mask] > tick) index--;
    return index;
  }

  /** Sums the steps up to cell `last`, each fading with its age. A player who stands still keeps their heading. */
  smoothHeading(last: number, ticks: number): void {
    const { cells, heading } = this;
    const oldest = Math.max(0, this.count - this.ticks.length);
    let x = 0;
    let z = 0;
    for (let index = last; index > oldest; index--) {
      const age = (this.ticks[last & this.mask] - this.ticks[index & this.mask]) / ticks;
      if (age > HEADING_SPAN) break;
      const to = this.slotOf(index);
      const from = this.slotOf(index - 1);
      const weight = Math.exp(-age);
      x += weight * (cells[to] - cells[from]);
      z += weight * (cells[to + 2] - cells[from + 2]);
    }
    const length = Math.sqrt(x * x + z * z) || 1;
    heading[0] = x / length;
    heading[1] = z / length;
  }
}
