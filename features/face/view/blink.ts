import { ramp, smooth } from "../../../math/numbers.ts";
import { seededRandom } from "../../../math/random.ts";

/** Seconds into a blink at which the lids are shut, start to lift, and are open again. */
const [SHUT, LIFTING, OPEN] = [0.06, 0.11, 0.22];

/** Gives how far the lids are shut, from 0 to 1. The waits vary about `every` seconds, but are the same on every run. */
export function blinker(): (seconds: number, every: number) => number {
  const random = seededRandom(1);
  // Seconds since the last blink ended, and the present wait as a fraction of the mean.
  let [time, wait] = [0, 0.5];
  return (seconds, every) => {
    time += seconds;
    const into = time - wait * every;
    if (into >= OPEN) [time, wait] = [0, 0.5 + random()];
    return smooth(ramp(into, 0, SHUT)) - smooth(ramp(into, LIFTING, OPEN));
  };
}
