import { AIR, type Cave } from "./cave.ts";

/** Straight ones first, so that a search by steps keeps to them where it can. */
export const WAYS = [
  { dx: 1, dz: 0 },
  { dx: -1, dz: 0 },
  { dx: 0, dz: 1 },
  { dx: 0, dz: -1 },
  { dx: 1, dz: 1 },
  { dx: 1, dz: -1 },
  { dx: -1, dz: 1 },
  { dx: -1, dz: -1 },
];

/** The floor cells under a roof in one tile of a cave, and the steps between them. */
export class Floors {
  readonly x: number[] = [];
  readonly y: number[] = [];
  readonly z: number[] = [];
  /** For each cell and way, the cell that a step leads to, or −1. */
  readonly next: Int32Array;
  /** Whether a step from the cell leads under the open sky. */
  readonly mouth: Uint8Array;
  /** For each column, its first cell. */
  private readonly first: Int32Array;

  constructor(private readonly cave: Cave) {
    this.first = new Int32Array(cave.size ** 2 + 1);
    for (let x = 0; x < cave.size; x++) for (let z = 0; z < cave.size; z++) this.scan(x, z);
    this.next = new Int32Array(WAYS.length * this.count).fill(-1);
    this.mouth = new Uint8Array(this.count);
    for (let cell = 0; cell < this.count; cell++) this.link(cell);
  }

  get count(): number {
    return this.x.length;
  }

  /** −1 where there is none. */
  cellAt(x: number, y: number, z: number): number {
    const column = this.cave.columnOf(x, z);
    for (let cell = this.first[column]; cell < this.first[column + 1]; cell++) if (this.y[cell] === y) return cell;
    return -1;
  }

  private scan(x: number, z: number): void {
    const { cave } = this;
    const { blocks } = cave;
    const column = cave.columnOf(x, z);
    for (let y = 1, at = column * cave.height + 1, top = cave.surfaceAt(x, z); y < top; y++, at++) {
      if (blocks[at] !== AIR || !cave.isFloor(x, y, z)) continue;
      this.x.push(x);
      this.y.push(y);
      this.z.push(z);
    }
    this.first[column + 1] = this.x.length;
  }

  private link(cell: number): void {
    const { cave } = this;
    const x = this.x[cell];
    const y = this.y[cell];
    const z = this.z[cell];
    for (let way = 0; way < WAYS.length; way++) {
      const { dx, dz } = WAYS[way];
      const to = dx !== 0 && dz !== 0 ? this.diagonalTo(x, y, z, dx, dz) : cave.stepTo(x, y, z, dx, dz);
      if (to < 0) continue;
      this.next[WAYS.length * cell + way] = this.cellAt(x + dx, to, z + dz);
      if (to >= cave.surfaceAt(x + dx, z + dz)) this.mouth[cell] = 1;
    }
  }

  /** A diagonal step is level, and cuts no corner. */
  private diagonalTo(x: number, y: number, z: number, dx: number, dz: number): number {
    const { cave } = this;
    return cave.isFloor(x + dx, y, z + dz) && cave.isFloor(x + dx, y, z) && cave.isFloor(x, y, z + dz) ? y : -1;
  }
}
