import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { runCli } from "../support/cli.js";
import { copyDemo, tempFolder } from "../support/temp.js";

const rowsOf = async (args) => {
  const { status, stdout, stderr } = await runCli([...args, "--format", "json"]);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
};

describe("sweep", { timeout: 120_000 }, () => {
  test("prints a row per combination, which agrees with simulate", async () => {
    const set = ["--set", "feet.lock=false", "--course", "slopes"];
    const rows = await rowsOf(["sweep", "--vary", "jump.boost=0:1:3", "--vary", "blend.clock", ...set]);
    expect(rows.map((row) => [row["jump.boost"], row["blend.clock"]])).toEqual(
      [0, 0.5, 1].flatMap((boost) => ["distance", "time"].map((clock) => [boost, clock])),
    );
    const segments = await rowsOf(["simulate", "--set", "jump.boost=0.5", "--set", "blend.clock=time", ...set]);
    const named = (name) => segments.find(({ segment }) => segment === name);
    expect(rows[3]).toMatchObject({ rise_m: named("jump").rise_m, slide_pivot_mps: named("pivot").slide_mps });
  });

  test("gives the same rows on threads as on one", async () => {
    const course = join(
      tempFolder({ "c.json": '{ "segments": [{ "name": "go", "duration_s": 1, "move": "run" }] }' }),
      "c.json",
    );
    const sweep = (count) => rowsOf(["sweep", "--course", course, "--vary", `move.accel=2:10:${count}`]);
    const [many, few] = [await sweep(401), await sweep(5)];
    expect(many.filter((_, i) => i % 100 === 0)).toEqual(few);
  });
});

test.each([
  [["sweep"], /--vary/],
  [["sweep", "--vary", "turn.tim=0:1:2"], /--vary: .*nearest is "turn.time"/],
  [["tune", "--pin", "move.acel"], /--pin: .*nearest is "move.accel"/],
  [["tune", "--run-speed", "-1"], /above 0/],
  [["tune", "--write"], /--write needs a PATH/],
  [["simulate", "--preset", "none"], /Pip has no preset "none"/],
])("%j is a wrong call", async (args, message) => {
  expect(await runCli(args)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
});

test("tune --write saves what it printed to the preset, and keeps the rest", { timeout: 240_000 }, async () => {
  const folder = copyDemo(tempFolder());
  const path = join(folder, "gaitbench.json");
  const pip = { tuning: { "jump.coyote": 0.2 }, presets: { heavy: { "turn.time": 0.3 } } };
  writeFileSync(path, `// ours\n${JSON.stringify({ version: 1, characters: { Pip: pip } })}`);
  const rows = await rowsOf([
    "tune",
    folder,
    "--preset",
    "heavy",
    "--run-speed",
    "2.5",
    "--pin",
    "turn.time",
    "--write",
  ]);
  const named = (name) => rows.find((row) => row.name === name);
  expect(named("run_mps")).toMatchObject({ before: expect.closeTo(2.1, 2), after: 2.5, target: 2.5 });
  const saved = JSON.parse(readFileSync(path, "utf8").replace("// ours", "")).characters.Pip;
  expect(readFileSync(path, "utf8")).toContain("// ours");
  expect(saved.tuning).toEqual(pip.tuning);
  expect(saved.presets.heavy).toMatchObject({ "turn.time": 0.3, "move.runSpeed": 2.5 });
  expect(saved.file).toBe("Pip.glb");
  const [now] = await rowsOf(["sweep", folder, "--preset", "heavy", "--vary", "feet.lock=false"]);
  expect(now.slide_mps).toBe(named("unlocked_mps").after);
});
