import { type Clip, travelAt } from "../../../animation/clip.ts";
import type { Entry } from "../../../project/library/clip-asset.ts";

/** A place in a clip and the ground covered so far. Both carry on when a slider makes the clip again. */
export class GaitClock {
  /** Plays of the clip, with the fraction of the present one. */
  cycles = 0;
  /** Metres along x and z. */
  readonly covered = [0, 0];
  clip?: Clip;
  private entry?: Entry;

  /** From 0 to 1. */
  get phase(): number {
    return this.cycles - Math.floor(this.cycles);
  }

  play(entry: Entry | undefined): void {
    [this.entry, this.clip] = [entry, entry?.onBody()];
  }

  advance(seconds: number): void {
    if (this.clip?.duration) this.moveTo(this.cycles + seconds / this.clip.duration);
  }

  moveTo(cycles: number): void {
    for (const axis of [0, 1] as const) this.covered[axis] += this.reach(cycles, axis) - this.reach(this.cycles, axis);
    this.cycles = cycles;
  }

  /** By its root motion, or by what its planted feet were measured to give. */
  private reach(cycles: number, axis: 0 | 1): number {
    const { clip, entry } = this;
    if (!clip || !entry) return 0;
    const by = (time: number): number => travelAt(clip, time, axis) - entry.motion().ground[axis] * entry.scale * time;
    const laps = Math.floor(cycles);
    return laps * by(clip.duration) + by((cycles - laps) * clip.duration);
  }
}
