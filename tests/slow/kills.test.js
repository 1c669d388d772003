// Every command that writes, among the user's files, killed at random moments of its writing.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { seededRandom } from "../../math/random.ts";
import { parseProject } from "../../project/file/parse.ts";
import { runCli, startOpen } from "../support/cli.js";
import { glb } from "../support/rigs/files.js";
import { run, walk } from "../support/rigs/moves.js";
import { contentsOf, tempFolder } from "../support/temp.js";

const KILLS = Number(process.env.GAITBENCH_FUZZ_ROUNDS ?? 3);
const PRELOADS = ["offline", "kill-on-write"].map(
  (name) => `--import=${new URL(`../support/${name}.js`, import.meta.url)}`,
);
const PROJECT =
  '// Ours.\n{ "version": 1, "characters": { "Player": { "presets": { "heavy": { "turn.time": 0.3 } } } } }\n';

const FILES = {
  "clips/Player.glb": await glb({ mesh: "skin", takes: { Walk: walk(), Run: run() } }),
  "clips/gaitbench.json": PROJECT,
  "course.json": '{ "segments": [{ "name": "go", "duration_s": 1, "move": "run" }] }',
  "game/Enemy.tscn": "mine",
  "game/Enemy.cs": "mine",
  "game/art/Player.glb": "mine",
  "game/_file/logo.png": "mine",
  "game/notes.csv": "mine",
};

const killing = (folder, nth) => ({
  NODE_OPTIONS: PRELOADS.join(" "),
  GAITBENCH_KILL: JSON.stringify({ folder, nth }),
});
const changesIn = ({ stderr }) => Number(/changes: (\d+)/.exec(stderr)[1]);
const visible = (files) => Object.entries(files).filter(([path]) => !/\.gaitbench-/.test(path));

test.each([
  ...["godot", "unity", "unreal", "gltf", "json", "parquet"].map((to) => [
    ["export", "clips", "--to", to, "--out", "game"],
  ]),
  [["simulate", "clips", "--course", "course.json", "--trace", "game/run.csv"]],
  [["report", "clips", "--out", "game", "--force"]],
])("%j", async (command) => {
  const cwd = tempFolder(FILES);
  const [theirs, random] = [contentsOf(cwd), seededRandom(command.join().length)];
  const attempt = (speed, nth, args = command) =>
    runCli([...args, "--set", `move.runSpeed=${speed}`], { cwd, env: killing(cwd, nth) });
  const whole = async (speed, args) => {
    const result = await attempt(speed, 0, args);
    expect(result.status, result.stderr).toBe(0);
    return { changes: changesIn(result), files: contentsOf(cwd) };
  };
  const again = command.filter((arg) => arg !== "--force");
  const [first, second] = [await whole(3), await whole(4, again)];
  let killed = 0;
  for (let round = 0; round < KILLS; round++) {
    const { status } = await attempt(3 + (round % 2), 1 + Math.floor(random() * second.changes), again);
    if (status === null) killed++;
    const now = contentsOf(cwd);
    expect(now).toMatchObject(theirs);
    for (const [path, hash] of visible(now)) expect([first.files[path], second.files[path]], path).toContain(hash);
  }
  expect(killed).toBeGreaterThan(0);
  // No kill has cost it the record of what is its own, or left anything behind.
  expect((await whole(4, again)).files).toEqual(second.files);
});

const saveByTuning = (cwd, env) =>
  runCli(["tune", "clips", "--course", "course.json", "--run-speed", "3", "--write"], { cwd, env });

async function saveFromPage(cwd, env) {
  const { url, stop } = await startOpen(["clips"], { cwd, env });
  const edits = [{ path: ["characters", "Player", "tuning", "move.runSpeed"], value: 3 }];
  const headers = { "Content-Type": "application/json", Origin: new URL(url).origin };
  await fetch(`${url}_gaitbench/save`, { method: "POST", headers, body: JSON.stringify({ edits }) }).catch(() => {});
  await stop();
}

test.each([saveByTuning, saveFromPage])("a save by %o leaves the project file whole", async (save) => {
  const cwd = tempFolder(FILES);
  const { "clips/gaitbench.json": _, ...theirs } = contentsOf(cwd);
  const path = join(cwd, "clips/gaitbench.json");
  const speeds = [];
  const changes = changesIn(await saveByTuning(cwd, killing(cwd, 0)));
  // As it writes, as it renames, and as it tidies up.
  for (const nth of [2, changes - 2, changes]) {
    writeFileSync(path, PROJECT);
    await save(cwd, killing(cwd, nth));
    expect(contentsOf(cwd)).toMatchObject(theirs);
    const text = readFileSync(path, "utf8");
    const { presets, tuning } = parseProject(text).project.characters.Player;
    expect([text.startsWith("// Ours."), presets]).toEqual([true, { heavy: { "turn.time": 0.3 } }]);
    speeds.push(tuning?.["move.runSpeed"]);
  }
  expect(speeds).toEqual([undefined, undefined, 3]);
});
