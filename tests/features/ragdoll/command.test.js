import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli } from "../../support/cli.js";
import { tempFolder } from "../../support/temp.js";

const COURSE = { version: 1, segments: [{ name: "kick", duration_s: 1.5, throws: [{ at_s: 0, part: "left-shin" }] }] };
const folder = tempFolder({ "kick.json": JSON.stringify(COURSE) });

test("simulate prints the hits, and its trace shows the struck leg", async () => {
  const trace = join(folder, "trace.csv");
  const course = ["--course", join(folder, "kick.json"), "--set", "hits.physicality=1", "--trace", trace];
  const { stdout } = await runCli(["simulate", ...course, "--table", "hits", "--format", "json"]);
  expect(JSON.parse(stdout)).toMatchObject([{ segment: "kick", aimed_at: "left-shin", part: "left-shin" }]);
  const rows = readFileSync(trace, "utf8")
    .split("\n")
    .map((line) => line.split(","));
  const travel = (joint) => {
    const along = rows.filter((row) => row[3] === joint).map((row) => Number(row[6]));
    return Math.max(...along) - Math.min(...along);
  };
  expect(travel("leftFoot")).toBeGreaterThan(0.03);
  expect(travel("rightFoot")).toBeLessThan(0.005);
});
