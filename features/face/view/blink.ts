import { ramp, smooth } from "../../../math/numbers.ts";
import { seededRandom } from "../../../math/random.ts";

/** Seconds into a blink at which the lids are shut, start to lift, and are open again. */
const [SHUT, LIFTING, OPEN] = [0.06, 0.11, 0.22];

/** When the eyes blink. The waits vary, but are the same on every run. */
export class Blink {
  private readonly random = seededRandom(1);
  /** Seconds since the last blink ended. */
  private time = 0;
  /** The present wait, as a fraction of the mean. */
  private wait = 0.5;

  /** How far the lids are shut, from 0 to 1. `every` is the mean wait in seconds. */
  advance(seconds: number, every: number): number {
    this.time += seconds;
    const into = this.time - this.wait * every;
    if (into >= OPEN) [this.time, this.wait] = [0, 0.5 + this.random()];
    return smooth(ramp(into, 0, SHUT)) - smooth(ramp(into, LIFTING, OPEN));
  }
}
