import { InputError } from "../../../../core/errors.ts";
import { norm, range, sum } from "../../../../math/numbers.ts";
import type { Cave } from "./cave.ts";
import { Floors, WAYS } from "./floors.ts";
import type { Point } from "./ray.ts";

/** A walk over floor cells from one waypoint to a neighbour. */
export interface Stretch {
  to: number;
  /** Its cells after the first lie in `Routes.steps`, from `first` up to `end`. */
  first: number;
  end: number;
  length: number;
  /** Where it ends, from the start. */
  dx: number;
  dz: number;
  /** The level distance to there. */
  span: number;
}

export interface Waypoint extends Point {
  stretches: Stretch[];
  /** The stretch towards the nearest entrance: null at one, and undefined in a cave that has none. */
  out?: Stretch | null;
}

/** A step between floor cells that belong to different waypoints. */
type Crossing = { from: number; to: number };

/** Waypoints lie more than this many steps apart. */
const SPACING = 7;

/** The largest set of floors that can be walked between, as waypoints and the stretches that join them. */
export class Routes {
  readonly waypoints: Waypoint[];
  /** For each cell of each stretch: x, y and z from the stretch's start, and the distance walked. */
  readonly steps: Float32Array;
  private readonly floors: Floors;
  /** For each floor cell, its nearest waypoint or −1, the steps to that, and the cell one step nearer. */
  private readonly owner: Int32Array;
  private readonly away: Uint8Array;
  private readonly parent: Int32Array;

  constructor(readonly cave: Cave) {
    const floors = new Floors(cave);
    this.floors = floors;
    this.owner = new Int32Array(floors.count).fill(-1);
    this.away = new Uint8Array(floors.count).fill(SPACING + 1);
    this.parent = new Int32Array(floors.count).fill(-1);
    this.waypoints = this.spread(this.largestPart()).map((cell) => ({
      x: floors.x[cell],
      y: floors.y[cell],
      z: floors.z[cell],
      stretches: [],
      out: undefined,
    }));
    this.steps = this.join(this.crossings());
    if (this.waypoints.length < 2) throw new InputError("The cave.* values leave no tunnel to walk in.");
    this.findWaysOut();
  }

  /** Whether the explorer could walk to a cell. */
  reaches(x: number, y: number, z: number): boolean {
    return (this.owner[this.floors.cellAt(x, y, z)] ?? -1) >= 0;
  }

  private largestPart(): number[] {
    const { count, next } = this.floors;
    const seen = new Uint8Array(count);
    let largest: number[] = [];
    for (let start = 0; start < count; start++) {
      if (seen[start]) continue;
      const part = [start];
      seen[start] = 1;
      for (let i = 0; i < part.length; i++)
        for (let way = 0; way < WAYS.length; way++) {
          const to = next[WAYS.length * part[i] + way];
          if (to < 0 || seen[to]) continue;
          seen[to] = 1;
          part.push(to);
        }
      if (part.length > largest.length) largest = part;
    }
    return largest;
  }

  /** Picks the waypoints' cells, those clear of the walls first, and gives every cell to its nearest. */
  private spread(cells: number[]): number[] {
    const byWalls = range(WAYS.length + 1).map((): number[] => []);
    for (const cell of cells) byWalls[this.wallsAround(cell)].push(cell);
    const picked: number[] = [];
    for (const group of byWalls)
      for (const cell of group) if (this.away[cell] > SPACING) this.claim(cell, picked.push(cell) - 1);
    return picked;
  }

  private wallsAround(cell: number): number {
    let walls = 0;
    for (let way = 0; way < WAYS.length; way++) if (this.floors.next[WAYS.length * cell + way] < 0) walls++;
    return walls;
  }

  /** Gives a new waypoint the cells that are nearer to it than to any other. */
  private claim(start: number, waypoint: number): void {
    const { owner, away, parent } = this;
    const { next } = this.floors;
    [owner[start], away[start], parent[start]] = [waypoint, 0, -1];
    const queue = [start];
    for (let i = 0; i < queue.length; i++)
      for (let way = 0, cell = queue[i]; way < WAYS.length; way++) {
        const to = next[WAYS.length * cell + way];
        if (to < 0 || away[to] <= away[cell] + 1) continue;
        owner[to] = waypoint;
        away[to] = away[cell] + 1;
        parent[to] = cell;
        queue.push(to);
      }
  }

  /** For each waypoint, the shortest crossing to each other whose cells touch its own. */
  private crossings(): Crossing[][] {
    const { owner, away } = this;
    const { next } = this.floors;
    const all = this.waypoints.map((): Crossing[] => []);
    for (let from = 0; from < owner.length; from++)
      for (let way = 0; way < WAYS.length && owner[from] >= 0; way++) {
        const to = next[WAYS.length * from + way];
        if (to < 0 || owner[to] === owner[from]) continue;
        const known = all[owner[from]];
        let i = 0;
        while (i < known.length && owner[known[i].to] !== owner[to]) i++;
        if (i === known.length || away[from] + away[to] < away[known[i].from] + away[known[i].to])
          known[i] = { from, to };
      }
    return all;
  }

  /** Gives each waypoint a stretch over each of its crossings, and returns the steps of them all. */
  private join(crossings: Crossing[][]): Float32Array {
    const { away, parent } = this;
    const steps = new Float32Array(4 * sum(crossings.flat().map(({ from, to }) => away[from] + away[to] + 1)));
    let first = 0;
    for (const [index, waypoint] of this.waypoints.entries())
      for (const { from, to } of crossings[index]) {
        const cells: number[] = [];
        for (let cell = from; cell >= 0; cell = parent[cell]) cells.push(cell);
        cells.reverse();
        for (let cell = to; cell >= 0; cell = parent[cell]) cells.push(cell);
        const stretch = this.stretchOf(cells, steps, first);
        waypoint.stretches.push(stretch);
        first = stretch.end;
      }
    return steps;
  }

  private stretchOf(cells: number[], steps: Float32Array, first: number): Stretch {
    const { x, y, z } = this.floors;
    const { size } = this.cave;
    let [dx, dz, length, end] = [0, 0, 0, first];
    for (let i = 1; i < cells.length; i++) {
      // A step may cross the tile's edge.
      const byX = ((x[cells[i]] - x[cells[i - 1]] + size + 1) % size) - 1;
      const byZ = ((z[cells[i]] - z[cells[i - 1]] + size + 1) % size) - 1;
      dx = (dx + byX) | 0;
      dz = (dz + byZ) | 0;
      length = Math.fround(length + norm(byX, y[cells[i]] - y[cells[i - 1]], byZ));
      steps[end++] = dx;
      steps[end++] = y[cells[i]] - y[cells[0]];
      steps[end++] = dz;
      steps[end++] = length;
    }
    return { to: this.owner[cells[cells.length - 1]], first, end, length, dx, dz, span: norm(dx, dz) };
  }

  private findWaysOut(): void {
    const { waypoints, owner, floors } = this;
    const queue = [...new Set(owner.filter((each, cell) => each >= 0 && floors.mouth[cell] === 1))];
    for (const index of queue) waypoints[index].out = null;
    for (const index of queue)
      for (const { to } of waypoints[index].stretches) {
        if (waypoints[to].out !== undefined) continue;
        waypoints[to].out = waypoints[to].stretches.find((back) => back.to === index);
        queue.push(to);
      }
  }
}
