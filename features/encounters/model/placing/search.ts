/** Why a cell is no site, in the order of the checks. The last is for the hidden and sight rules. */
export const REJECTS = [
  "trail",
  "inhabited",
  "overhead",
  "floor",
  "high",
  "shallow",
  "ground",
  "fluid",
  "view",
] as const;

/** A verdict on a cell is one of these, or else an index into `REJECTS`. */
export const CANDIDATE = -1;
export const UNCHECKED = -2;

export const [TRAIL, INHABITED, OVERHEAD, FLOOR, HIGH, SHALLOW, GROUND, FLUID, VIEW] = REJECTS.keys();

/** What a fill ended at: its most cells (an open cavern), its depth, or the end of the space (a sealed pocket). */
export type FillEnd = "cap" | "depth" | "volume";

/** What one search looked at. It is reused, so copy what is to be kept. */
export class Search {
  /** Cells admitted, or floors sampled. */
  count = 0;
  readonly x: Int32Array;
  readonly y: Int32Array;
  readonly z: Int32Array;
  /** Steps from the player. A sampled floor has its straight distance. */
  readonly depth: Int16Array;
  readonly verdict: Int8Array;
  /** Of candidates only. */
  readonly score: Float32Array;
  /** The cell that won, or −1. */
  site = -1;
  /** Cells read to find those. */
  examined = 0;
  candidates = 0;
  readonly rejects = new Int32Array(REJECTS.length);
  end: FillEnd | null = null;

  constructor(most: number) {
    [this.x, this.y, this.z] = [new Int32Array(most), new Int32Array(most), new Int32Array(most)];
    [this.depth, this.verdict, this.score] = [new Int16Array(most), new Int8Array(most), new Float32Array(most)];
  }

  reset(): void {
    this.count = this.examined = this.candidates = 0;
    this.site = -1;
    this.end = null;
    this.rejects.fill(0);
  }

  add(x: number, y: number, z: number, depth: number): number {
    const cell = this.count++;
    this.x[cell] = x;
    this.y[cell] = y;
    this.z[cell] = z;
    this.depth[cell] = depth;
    this.verdict[cell] = UNCHECKED;
    return cell;
  }

  judge(cell: number, verdict: number): void {
    this.verdict[cell] = verdict;
    if (verdict === CANDIDATE) this.candidates++;
    else this.rejects[verdict]++;
  }
}
