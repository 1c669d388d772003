import { expect, test } from "vitest";
import { mean } from "../../math/numbers.ts";
import { CORPUS } from "./corpus.js";
import { TRIALS, timingErrors } from "./force-plates.js";

test.skipIf(!CORPUS).for([
  ["touch-down", "down", 14],
  ["lift-off", "up", 12],
])("%s is within 25 ms of the force plates on average", async ([, edge, events], { annotate }) => {
  const errors = TRIALS.flatMap((trial) => timingErrors(trial)[edge]).map((seconds) => 1000 * Math.abs(seconds));
  await annotate(`${mean(errors).toFixed(1)} ms on average, ${Math.max(...errors).toFixed(1)} ms at worst`);
  expect(errors).toHaveLength(events);
  expect(mean(errors)).toBeLessThan(25);
});
