import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { figures, percent } from "../support/accuracy.js";
import { CORPUS } from "../support/characters.js";
import { runCli } from "../support/cli.js";
import { tempFolder } from "../support/temp.js";
import { lockMetrics, readTrace } from "./trace-figures.js";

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

const over = (metrics, limit) => Object.entries(metrics).filter(([, value]) => !(value <= limit));

function figuresOf(metrics) {
  const { offSlide, slide, wideSlide, planted, kneePeak, toePeak } = metrics;
  const most = (...lists) => Math.max(...lists.flatMap(Object.values));
  return figures({
    "slide without": [percent(offSlide.walk), percent(offSlide.sprint)],
    with: percent(most(slide, wideSlide), 3),
    "whole course": percent(metrics.courseSlide),
    "planted time": [[planted.walk, planted.sprint], Object.values(planted)].map((all) => percent(Math.min(...all), 0)),
    "peak acceleration": [most(kneePeak).toFixed(2), most(toePeak).toFixed(2)],
    "pelvis drop": percent(metrics.drop),
    stop: percent(metrics.stopOffset),
    "planted turn": `${metrics.plantedTurn.toFixed(0)}°`,
    "sink and float": [percent(metrics.sink), percent(metrics.float)],
  });
}

for (const name of CHARACTERS) {
  describe.skipIf(name !== "demo" && !CORPUS)(`the foot lock on ${name}`, () => {
    let metrics;

    beforeAll(async () => {
      metrics = lockMetrics(
        await traceOf(name, "standard", false),
        await traceOf(name, "standard", true),
        await traceOf(name, "slopes", true),
      );
    }, 180_000);

    test("slide is at most 1.3% of ground speed, in both bands, and a tenth of lock-off's overall", async ({
      annotate,
    }) => {
      await annotate(figuresOf(metrics));
      expect(over(metrics.slide, 0.013)).toEqual([]);
      expect(over(metrics.wideSlide, 0.013)).toEqual([]);
      expect(metrics.courseSlide).toBeLessThanOrEqual(0.1);
    });

    test("it does not hover", () => {
      const least = (segment) => (segment === "walk" || segment === "sprint" ? 0.8 : 0.7);
      expect(Object.entries(metrics.planted).filter(([segment, fraction]) => !(fraction >= least(segment)))).toEqual(
        [],
      );
    });

    test("it does not snap, stretch or crouch", () => {
      expect(over(metrics.kneePeak, 2)).toEqual([]);
      expect(over(metrics.toePeak, 2)).toEqual([]);
      expect(metrics.stretch).toBeLessThanOrEqual(0.02);
      expect(metrics.drop).toBeLessThanOrEqual(0.12);
    });

    test("a stop ends in the idle's stance, and a planted foot steps before it has turned far", () => {
      expect(metrics.stopOffset).toBeLessThanOrEqual(0.15);
      expect(metrics.plantedTurn).toBeLessThanOrEqual(30);
    });

    test("on slopes no toe sinks, and no standing foot floats", () => {
      expect(metrics.sink).toBeLessThanOrEqual(0.02);
      expect(metrics.float).toBeLessThanOrEqual(0.02);
    });
  });
}
