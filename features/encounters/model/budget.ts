import { lerp } from "../../../math/numbers.ts";
import { type EncounterTuning, TICKS } from "./parameters/parameters.ts";

/** Where a player's first threshold and head start lie in their ranges, each from 0 to 1. */
export type Opening = readonly [threshold: number, headStart: number];

/** When a player is next armed. All of it is in the player's counted ticks. */
export class Budget {
  armedAt: number;
  private threshold: number;

  constructor(
    private readonly tuning: EncounterTuning,
    private readonly random: () => number,
    [threshold, headStart]: Opening = [random(), random()],
  ) {
    this.threshold = this.thresholdAt(threshold);
    this.armedAt = Math.max(0, this.threshold - headStart * tuning["director.headStart"] * TICKS);
  }

  /** After a hit it starts from nothing, towards a new threshold. */
  spend(counted: number): void {
    this.threshold = this.thresholdAt(this.random());
    this.armedAt = counted + this.threshold;
  }

  /** After a miss it stands a little short of its threshold. */
  refund(counted: number): void {
    this.armedAt = counted + Math.min(this.threshold, this.tuning["director.refund"] * TICKS);
  }

  private thresholdAt(fraction: number): number {
    return lerp(this.tuning["director.thresholdMin"], this.tuning["director.thresholdMax"], fraction) * TICKS;
  }
}
