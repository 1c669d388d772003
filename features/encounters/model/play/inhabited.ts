const CHUNK_BITS = 4;
export const CHUNK = 1 << CHUNK_BITS;
/** The map wraps at 4,096 blocks, further than a run strays. */
const BITS = 8;
const MASK = (1 << BITS) - 1;

/** The ticks that players have spent in or near each chunk. */
export class Inhabited {
  private readonly ticks = new Uint32Array(1 << (2 * BITS));

  /** `reach` is in chunks. */
  constructor(private readonly reach: number) {}

  at(x: number, z: number): number {
    return this.ticks[(((x >> CHUNK_BITS) & MASK) << BITS) | ((z >> CHUNK_BITS) & MASK)];
  }

  add(x: number, z: number, ticks: number): void {
    const { reach } = this;
    for (let i = (x >> CHUNK_BITS) - reach; i <= (x >> CHUNK_BITS) + reach; i++)
      for (let k = (z >> CHUNK_BITS) - reach; k <= (z >> CHUNK_BITS) + reach; k++)
        this.ticks[((i & MASK) << BITS) | (k & MASK)] += ticks;
  }
}
