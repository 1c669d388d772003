import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { CORPUS } from "../support/characters.js";
import { runCli } from "../support/cli.js";
import { tempFolder } from "../support/temp.js";
import { lockFigures, readTrace } from "./trace-figures.js";

const CHARACTERS = [
  "demo",
  "viverse-mannequin",
  "kaykit-adventurers/Knight.glb",
  "ozz-pab",
  "quaternius-fbx/Male_Casual.fbx",
];

async function traceOf(name, course, lock) {
  const trace = join(tempFolder(), "trace.csv");
  const path = name === "demo" ? [] : [join(CORPUS, name)];
  const { status, stderr } = await runCli([
    "simulate",
    ...path,
    "--course",
    course,
    "--set",
    `feet.lock=${lock}`,
    "--trace",
    trace,
  ]);
  expect(status, stderr).toBe(0);
  return readTrace(readFileSync(trace, "utf8"));
}

const over = (figures, limit) => Object.entries(figures).filter(([, value]) => !(value <= limit));

for (const name of CHARACTERS) {
  describe.skipIf(name !== "demo" && !CORPUS)(`the foot lock on ${name}`, () => {
    let figures;

    beforeAll(async () => {
      figures = lockFigures(
        await traceOf(name, "standard", false),
        await traceOf(name, "standard", true),
        await traceOf(name, "slopes", true),
      );
      const [least, most] = [Math.min, Math.max].map(
        (pick) =>
          (...lists) =>
            pick(...lists.flatMap(Object.values)),
      );
      const percent = (share, digits = 1) => `${(100 * share).toFixed(digits)}%`;
      const {
        offSlide,
        slide,
        wideSlide,
        courseSlide,
        planted,
        kneePeak,
        toePeak,
        drop,
        stopOffset,
        plantedTurn,
        sink,
        float,
      } = figures;
      const cells = [
        `${percent(offSlide.walk)} / ${percent(offSlide.sprint)}`,
        percent(most(slide, wideSlide), 2),
        percent(courseSlide),
        `${percent(Math.min(planted.walk, planted.sprint), 0)} / ${percent(least(planted), 0)}`,
        `${most(kneePeak).toFixed(2)} / ${most(toePeak).toFixed(2)}`,
        percent(drop),
        percent(stopOffset),
        `${plantedTurn.toFixed(0)}°`,
        `${percent(sink)} / ${percent(float)}`,
      ];
      console.info(`| ${name} | ${cells.join(" | ")} |`);
    }, 180_000);

    test("slide is at most 1.3% of ground speed, in both bands, and a tenth of lock-off's overall", () => {
      expect(over(figures.slide, 0.013)).toEqual([]);
      expect(over(figures.wideSlide, 0.013)).toEqual([]);
      expect(figures.courseSlide).toBeLessThanOrEqual(0.1);
    });

    test("it does not hover", () => {
      const least = (segment) => (segment === "walk" || segment === "sprint" ? 0.8 : 0.7);
      expect(Object.entries(figures.planted).filter(([segment, share]) => !(share >= least(segment)))).toEqual([]);
    });

    test("it does not snap, stretch or crouch", () => {
      expect(over(figures.kneePeak, 2)).toEqual([]);
      expect(over(figures.toePeak, 2)).toEqual([]);
      expect(figures.stretch).toBeLessThanOrEqual(0.02);
      expect(figures.drop).toBeLessThanOrEqual(0.12);
    });

    test("a stop ends in the idle's stance, and a planted foot steps before it has turned far", () => {
      expect(figures.stopOffset).toBeLessThanOrEqual(0.15);
      expect(figures.plantedTurn).toBeLessThanOrEqual(30);
    });

    test("on slopes no toe sinks, and no standing foot floats", () => {
      expect(figures.sink).toBeLessThanOrEqual(0.02);
      expect(figures.float).toBeLessThanOrEqual(0.02);
    });
  });
}
