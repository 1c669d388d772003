import type { EncounterTuning } from "../parameters/parameters.ts";
import { AIR, type Cave } from "../world/cave.ts";
import { type Search, UNCHECKED } from "./search.ts";

const [DX, DY, DZ] = [
  Int8Array.of(1, -1, 0, 0, 0, 0),
  Int8Array.of(0, 0, 0, 0, 1, -1),
  Int8Array.of(0, 0, 1, -1, 0, 0),
];
/** The mark of the grid's border. A cell that has been read has the mark of that fill, which is lower. */
const BORDER = 255;

/** A bounded breadth-first fill through cells with neither collision nor fluid. It allocates nothing. */
export class Fill {
  private readonly marks: Uint8Array;
  private mark = 0;
  /** For each admitted cell, its place in `marks`. */
  private readonly places: Int32Array;
  /** Cells to read next, each as its admitted neighbour and the way from that. */
  private readonly unread: Int32Array;
  private readonly strides: Int32Array;
  private readonly centre: number;
  private readonly most: number;
  private readonly deepest: number;

  constructor(
    private readonly cave: Cave,
    tuning: EncounterTuning,
  ) {
    [this.most, this.deepest] = [tuning["director.fillCells"], tuning["director.fillDepth"]];
    const [wide, high] = [2 * tuning["director.gridReach"] + 3, 2 * tuning["director.gridHeight"] + 3];
    this.marks = new Uint8Array(wide * wide * high).fill(BORDER);
    const slab = wide * high;
    for (let z = 1; z < wide - 1; z++) this.marks.fill(0, slab + z * high + 1, slab + (z + 1) * high - 1);
    for (let x = 2; x < wide - 1; x++) this.marks.copyWithin(x * slab, slab, 2 * slab);
    this.centre = (this.marks.length - 1) / 2;
    this.strides = Int32Array.from(DX, (dx, way) => (dx * wide + DZ[way]) * high + DY[way]);
    this.places = new Int32Array(this.most);
    this.unread = new Int32Array(6 * this.most);
  }

  /** Lists the cells in `search`, nearest first. It goes a depth at a time, which keeps its two loops tight. */
  run(search: Search, x: number, y: number, z: number): void {
    const { most, deepest } = this;
    const mark = this.nextMark();
    this.marks[this.centre] = mark;
    if (this.cave.at(x, y, z) === AIR) this.places[search.add(x, y, z, 0)] = this.centre;
    search.examined = 1;
    let first = 0;
    for (let depth = 1; depth <= deepest && first < search.count && search.count < most; depth++) {
      const unread = this.listUnread(first, search.count, mark);
      first = search.count;
      this.admit(search, unread, depth);
    }
    search.verdict.fill(UNCHECKED, 0, search.count);
    search.end = search.count === most ? "cap" : first < search.count ? "depth" : "volume";
  }

  /** Marks and lists the neighbours of some cells that are not yet marked, and says how many. */
  private listUnread(first: number, end: number, mark: number): number {
    const { marks, places, strides, unread } = this;
    const alongX = strides[0];
    const alongZ = strides[2];
    let count = 0;
    for (let cell = first; cell < end; cell++) {
      const from = places[cell];
      const entry = cell << 3;
      count = enqueue(marks, from + alongX, mark, unread, count, entry);
      count = enqueue(marks, from - alongX, mark, unread, count, entry | 1);
      count = enqueue(marks, from + alongZ, mark, unread, count, entry | 2);
      count = enqueue(marks, from - alongZ, mark, unread, count, entry | 3);
      count = enqueue(marks, from + 1, mark, unread, count, entry | 4);
      count = enqueue(marks, from - 1, mark, unread, count, entry | 5);
    }
    return count;
  }

  /** Reads the listed cells, up to the cap. Each is written in any case, and kept only if it is open. */
  private admit(search: Search, listed: number, depth: number): void {
    const { cave, places, strides, unread, most } = this;
    const { x: xs, y: ys, z: zs } = search;
    let { count } = search;
    let read = 0;
    for (; read < listed && count < most; read++) {
      const cell = unread[read] >> 3;
      const way = unread[read] & 7;
      const x = xs[cell] + DX[way];
      const y = ys[cell] + DY[way];
      const z = zs[cell] + DZ[way];
      xs[count] = x;
      ys[count] = y;
      zs[count] = z;
      places[count] = places[cell] + strides[way];
      count += Number(cave.at(x, y, z) === AIR);
    }
    search.depth.fill(depth, search.count, count);
    search.count = count;
    search.examined += read;
  }

  /** A new mark saves clearing the grid, until they run out. */
  private nextMark(): number {
    if (++this.mark < BORDER) return this.mark;
    const { marks } = this;
    for (let i = 0; i < marks.length; i++) if (marks[i] !== BORDER) marks[i] = 0;
    this.mark = 1;
    return 1;
  }
}

/** Marks a place and adds `entry` to the list, unless it is marked already. It gives the list's new length. */
function enqueue(
  marks: Uint8Array,
  place: number,
  mark: number,
  list: Int32Array,
  count: number,
  entry: number,
): number {
  if (marks[place] >= mark) return count;
  marks[place] = mark;
  list[count] = entry;
  return count + 1;
}
