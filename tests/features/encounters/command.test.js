import { expect, test } from "vitest";
import { runCli } from "../../support/cli.js";
import { tempFolder } from "../../support/temp.js";

const projectWith = (encounters) =>
  tempFolder({ "gaitbench.json": JSON.stringify({ version: 1, encounters: { "cave.count": 1, ...encounters } }) });
const rowsOf = async (...args) => JSON.parse((await runCli([...args, "--hours", "12", "--format", "json"])).stdout);

test("it needs no clips, its tables agree, and a sweep of the same values gives the same summary", async () => {
  const folder = projectWith({ "director.wakeRange": 8 });
  const [[summary], outcomes, swept] = await Promise.all([
    rowsOf("encounters", folder),
    rowsOf("encounters", folder, "--table", "outcomes"),
    rowsOf("sweep", folder, "--vary", "director.wakeRange=2:8:2"),
  ]);
  expect(summary).toMatchObject({ hours: 12, placements: outcomes.length });
  expect(summary.hits).toBe(outcomes.filter(({ hit }) => hit).length);
  expect(swept[1]).toEqual({ "director.wakeRange": 8, ...summary });
  expect(swept[0].hit_rate).toBeLessThan(summary.hit_rate);
});

test("contradictory values are refused by name, and by where they were given", async () => {
  const [flag, file] = await Promise.all([
    runCli(["encounters", "--set", "director.bandMax=40"]),
    runCli(["encounters", projectWith({ "director.thresholdMin": 4000 })]),
  ]);
  expect(flag).toMatchObject({ status: 2, stdout: "" });
  expect(flag.stderr).toMatch(/--set: director\.bandMax \(40\) is above director\.fillDepth \(32\)/);
  expect(file).toMatchObject({ status: 1, stdout: "" });
  expect(file.stderr).toMatch(/gaitbench\.json.*director\.thresholdMin \(4000\) is above director\.thresholdMax/);
});
