/** What a cell holds. From `STONE` up, it has collision. */
export const AIR = 0;
export const WATER = 1;
export const STONE = 2;
/** Soil and gravel, which are not base stone. */
export const LOOSE = 3;
export const UNLOADED = 4;

/**
 * A square tile of voxels that repeats without end, so that an explorer never runs out of new ground.
 * A position's x and z are whole at the middle of a cell, and its y is whole at the cell's floor.
 */
export class Cave {
  readonly size: number;
  readonly blocks: Uint8Array;
  /** For each column, the y of the open sky's lowest cell. */
  private readonly surface: Uint8Array;
  private readonly mask: number;

  /** It is `2 ** bits` wide. */
  constructor(
    private readonly bits: number,
    readonly height: number,
  ) {
    this.size = 1 << bits;
    this.mask = this.size - 1;
    this.blocks = new Uint8Array(this.size * this.size * height);
    this.surface = new Uint8Array(this.size * this.size);
  }

  columnOf(x: number, z: number): number {
    return ((x & this.mask) << this.bits) | (z & this.mask);
  }

  at(x: number, y: number, z: number): number {
    return y < 0 ? STONE : y >= this.height ? AIR : this.blocks[this.columnOf(x, z) * this.height + y];
  }

  set(x: number, y: number, z: number, block: number): void {
    if (y >= 0 && y < this.height) this.blocks[this.columnOf(x, z) * this.height + y] = block;
  }

  /** Sets a column's cells from `low` to `high`, ends included. */
  setSpan(x: number, z: number, low: number, high: number, block: number): void {
    const { blocks, height } = this;
    const base = this.columnOf(x, z) * height;
    for (let y = Math.max(0, low); y <= high && y < height; y++) blocks[base + y] = block;
  }

  surfaceAt(x: number, z: number): number {
    return this.surface[this.columnOf(x, z)];
  }

  /** Whether the cell is dry, with a dry one overhead and a floor under it. */
  isFloor(x: number, y: number, z: number): boolean {
    return this.at(x, y, z) === AIR && this.at(x, y - 1, z) >= STONE && this.at(x, y + 1, z) === AIR;
  }

  /** The y at which a walker stands after a step into the next column, or −1. It needs headroom to climb a block. */
  stepTo(x: number, y: number, z: number, dx: number, dz: number): number {
    if (this.isFloor(x + dx, y, z + dz)) return y;
    if (this.isFloor(x + dx, y + 1, z + dz) && this.at(x, y + 2, z) === AIR) return y + 1;
    return this.isFloor(x + dx, y - 1, z + dz) && this.at(x + dx, y + 1, z + dz) === AIR ? y - 1 : -1;
  }

  /** Call it once the blocks are set. */
  findSurface(): this {
    const { blocks, surface, height } = this;
    for (let column = 0; column < surface.length; column++) {
      let y = height;
      while (y > 0 && blocks[column * height + y - 1] === AIR) y--;
      surface[column] = y;
    }
    return this;
  }
}
