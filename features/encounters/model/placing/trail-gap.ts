import type { Trail } from "../play/trail.ts";

/** Consecutive cells are bounded together, in runs this long. */
const RUN = 16;

/** Answers, for many cells near a player, whether the player lately stood within some gap of them. */
export class TrailGap {
  /** x, y and z in turn, newest first. */
  private readonly cells: Int32Array;
  private count = 0;
  /** For each run, its least x, y and z and then its greatest. */
  private readonly boxes: Int32Array;
  /** Cells are asked about beside the last, so the cell of the trail that was near that one is tried first. */
  private hint = 0;
  private readonly squared: number;
  private readonly reach: number;

  /** No cell will be asked about that is more than `steps` from the player, nor `most` cells of the trail recalled. */
  constructor(
    gap: number,
    steps: number,
    private readonly most: number,
  ) {
    this.cells = new Int32Array(3 * most);
    this.boxes = new Int32Array(6 * Math.ceil(most / RUN));
    [this.squared, this.reach] = [Math.floor(gap ** 2), Math.ceil((gap + steps) ** 2)];
  }

  /** Takes the trail's cells from `first` to `last`, where the player is. */
  recall(trail: Trail, first: number, last: number): void {
    const { cells, boxes } = this;
    const here = trail.slotOf(last);
    this.count = this.hint = 0;
    for (let index = last; index >= first && this.count < this.most; index--) {
      const slot = trail.slotOf(index);
      let squared = 0;
      for (let axis = 0; axis < 3; axis++) {
        const apart = trail.cells[slot + axis] - trail.cells[here + axis];
        squared += apart * apart;
      }
      if (squared > this.reach) continue;
      const box = 6 * Math.floor(this.count / RUN);
      const opens = this.count % RUN === 0;
      for (let axis = 0; axis < 3; axis++) {
        const value = trail.cells[slot + axis];
        cells[3 * this.count + axis] = value;
        if (opens || value < boxes[box + axis]) boxes[box + axis] = value;
        if (opens || value > boxes[box + 3 + axis]) boxes[box + 3 + axis] = value;
      }
      this.count++;
    }
  }

  isNear(x: number, y: number, z: number): boolean {
    const { boxes, count } = this;
    if (this.touches(this.hint, x, y, z)) return true;
    for (let first = 0, box = 0; first < count; first += RUN, box += 6) {
      const dx = Math.max(boxes[box] - x, 0, x - boxes[box + 3]);
      const dy = Math.max(boxes[box + 1] - y, 0, y - boxes[box + 4]);
      const dz = Math.max(boxes[box + 2] - z, 0, z - boxes[box + 5]);
      if (dx * dx + dy * dy + dz * dz > this.squared) continue;
      for (let cell = first; cell < first + RUN && cell < count; cell++) {
        if (!this.touches(cell, x, y, z)) continue;
        this.hint = cell;
        return true;
      }
    }
    return false;
  }

  private touches(cell: number, x: number, y: number, z: number): boolean {
    const dx = this.cells[3 * cell] - x;
    const dy = this.cells[3 * cell + 1] - y;
    const dz = this.cells[3 * cell + 2] - z;
    return dx * dx + dy * dy + dz * dz <= this.squared;
  }
}
