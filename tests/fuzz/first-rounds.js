import { expect, test } from "vitest";
import { range } from "../../math/numbers.ts";
import { faultIn } from "./judge.js";
import { mutant } from "./mutate.js";
import { TARGETS } from "./targets.js";

/** The others go on to play or measure what they read. */
const QUICK = /syntax|binary|ascii|settings|recording/;

/** Tests the first rounds of `npm run fuzz`, for the quick targets or for the others. */
export function testFirstRounds(quick, rounds) {
  const names = Object.keys(TARGETS).filter((name) => QUICK.test(name) === quick);
  test.each(names)("%s, mutated, is read or refused with its cause", async (target) => {
    const seeds = await TARGETS[target]();
    const faults = [];
    for (const round of range(Number(process.env.GAITBENCH_FUZZ_ROUNDS ?? rounds)))
      faults.push([round, await faultIn(mutant(seeds, round))]);
    expect(faults.filter(([, fault]) => fault)).toEqual([]);
  });
}
