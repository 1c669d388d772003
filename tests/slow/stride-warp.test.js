import { expect, test } from "vitest";
import { STANDARD } from "../../locomotion/course/course.ts";
import { figures, percent } from "../support/accuracy.js";
import { CORPUS, loadCharacter } from "../support/characters.js";
import { traced } from "../support/trace.js";
import { judgeTrace } from "../support/trace-judge.js";

const CHARACTERS = [undefined, "viverse-mannequin", "kaykit-adventurers/Knight.glb", "ozz-pab"];

/** A gait's clip alone, held at `ratio` times its speed. Slide is a fraction of that, and planted time of the whole. */
function steady(moveset, move, ratio, balance, strafe_deg) {
  const segments = [
    { name: "stand", duration_s: 1 },
    { name: "settle", duration_s: 2, move, strafe_deg },
    { name: "steady", duration_s: (6 * moveset[move].period) / ratio ** (1 - balance), move, strafe_deg },
  ];
  const settings = { "move.speedScale": ratio, "blend.stride": balance, "move.facing": strafe_deg ? "aim" : "travel" };
  const { csv } = traced(moveset, settings, { ...STANDARD, segments });
  const figures = judgeTrace(csv).over("steady");
  return { ...figures, slide: figures.slide / figures.speed, planted: figures.planted / segments[2].duration_s };
}

for (const path of CHARACTERS) {
  test.skipIf(path && !CORPUS)(
    `${path ?? "the demo"} keeps its grip and its knees from 0.7 to 1.3 times`,
    async ({ annotate }) => {
      const runs = [];
      const moveset = (await loadCharacter(path)).moveset();
      for (const move of ["walk", "run"]) {
        // At exactly its own rate, every cycle is sampled at the same few moments, and a short stance is judged by luck.
        const own = steady(moveset, move, 1.004, 0);
        const hurried = steady(moveset, move, 1.3, 0);
        for (const [ratio, balance] of [
          [0.7, 1],
          [0.7, 0.5],
          [1.3, 0.5],
          [1.3, 1],
        ]) {
          const warped = steady(moveset, move, ratio, balance);
          const [label, unwarped] = [`${move} at ${ratio}, by ${balance}`, ratio > 1 ? hurried : own];
          runs.push({ own, warped, unwarped });
          expect(warped.slide, label).toBeLessThanOrEqual(own.slide + 0.02);
          expect(warped.planted, label).toBeGreaterThan(0.9 * own.planted);
          expect(warped.leastBend, label).toBeGreaterThan(Math.min(own.leastBend, 14) - 1.5);
          expect(warped.knee, label).toBeLessThan(1.1 * unwarped.knee);
          expect(warped.hips, label).toBeLessThan(2 * unwarped.hips);
          expect(own.lowest - warped.lowest, label).toBeLessThan(0.065);
        }
      }
      const straightened = runs.filter(({ own, warped }) => warped.leastBend < own.leastBend - 0.05);
      await annotate(
        figures({
          "slide over the clip's own": percent(Math.max(...runs.map(({ own, warped }) => warped.slide - own.slide))),
          "bend of knees that are straighter than the clip's": straightened.map(
            ({ warped }) => `${warped.leastBend.toFixed(0)}°`,
          ),
          "peak acceleration": Math.max(...runs.map(({ warped, unwarped }) => warped.knee / unwarped.knee)).toFixed(2),
        }),
      );
    },
  );
}

test("strafes, backpedals and generated diagonals keep their grip too", async () => {
  const moveset = (await loadCharacter(undefined, { moves: true })).moveset();
  for (const heading of [45, -90, 180])
    for (const ratio of [0.7, 1.3]) {
      const [byRate, warped] = [0, 1].map((balance) => steady(moveset, "walk", ratio, balance, heading));
      const label = `${heading}° at ${ratio}`;
      expect(warped.slide, label).toBeLessThanOrEqual(byRate.slide + 0.02);
      expect(warped.clearance, label).toBeGreaterThan(0.7 * byRate.clearance);
      expect(warped.leastBend, label).toBeGreaterThan(Math.min(byRate.leastBend, 14) - 1.5);
    }
});
