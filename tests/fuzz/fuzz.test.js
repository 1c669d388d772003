// The first rounds of `npm run fuzz`.

import { expect, test } from "vitest";
import { range } from "../../math/numbers.ts";
import { faultIn } from "./judge.js";
import { mutant } from "./mutate.js";
import { TARGETS } from "./targets.js";

/** These go on to play or measure what they read. */
const SLOW = /unity-yaml|godot-text|scenes|csharp$|gdscript$|creature|resource|blockbench/;

test.each(Object.keys(TARGETS))("%s, mutated, is read or refused with its cause", async (target) => {
  const seeds = await TARGETS[target]();
  const faults = [];
  for (const round of range(Number(process.env.GAITBENCH_FUZZ_ROUNDS ?? (SLOW.test(target) ? 6 : 80))))
    faults.push([round, await faultIn(mutant(seeds, round))]);
  expect(faults.filter(([, fault]) => fault)).toEqual([]);
});
