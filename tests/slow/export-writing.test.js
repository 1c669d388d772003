import { appendFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { measure, read } from "../../index.ts";
import { runCli } from "../support/cli.js";
import { glb } from "../support/rigs/files.js";
import { run, walk } from "../support/rigs/moves.js";
import { contentsOf, tempFolder } from "../support/temp.js";

const model = (detail) => glb({ mesh: "skin", takes: { Walk: walk(), Run: run() }, detail });
const [first, second] = [await model(1), await model(2)];

async function succeed(...args) {
  const result = await runCli(args);
  expect(result.status, result.stderr).toBe(0);
  return result;
}

async function refuse(folder, message, ...args) {
  const before = contentsOf(folder);
  expect(await runCli(args)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
  expect(contentsOf(folder)).toEqual(before);
}

test.each([
  ["godot", "Player.tscn"],
  ["unity", "PlayerLocomotion.cs"],
  ["gltf", "Player.glb"],
])("an export to %s leaves the game's own %s", async (format, file) => {
  const [clips, game] = [tempFolder({ "Player.glb": first }), tempFolder({ [file]: "mine" })];
  await refuse(game, new RegExp(`${file} is not from.*--force`, "s"), "export", clips, "--to", format, "--out", game);
});

test("not even --force replaces a source, with an export or a trace", async () => {
  const clips = tempFolder({
    "Player.glb": first,
    "course.json": '{ "segments": [{ "name": "go", "duration_s": 1 }] }',
  });
  const [source, course] = [join(clips, "Player.glb"), join(clips, "course.json")];
  await refuse(clips, /Player.glb is one of the files/, "export", clips, "--to", "gltf", "--out", clips, "--force");
  await refuse(clips, /Player.glb is one of the files/, "simulate", source, "--trace", source, "--force");
  await refuse(
    clips,
    /course.json is one of the files/,
    "simulate",
    clips,
    "--course",
    course,
    "--trace",
    course,
    "--force",
  );
});

test("a trace replaces an earlier one, and no other file", async () => {
  const [clips, out] = [tempFolder({ "Player.glb": first }), tempFolder({ "mine.csv": "mine" })];
  await refuse(out, /mine.csv is not from/, "simulate", clips, "--trace", join(out, "mine.csv"));
  await succeed("simulate", clips, "--trace", join(out, "run.csv"));
  const before = contentsOf(out);
  await succeed("simulate", clips, "--trace", join(out, "run.csv"), "--set", "move.runSpeed=5");
  expect(contentsOf(out)["run.csv"]).not.toBe(before["run.csv"]);
});

test("a second export brings new tuning, and keeps the edited scene", async () => {
  const [clips, game] = [tempFolder({ "Player.glb": first }), tempFolder()];
  await succeed("export", clips, "--to", "godot", "--out", game);
  appendFileSync(join(game, "Player.tscn"), '\n[node name="Sword" type="Node3D" parent="."]\n');
  const before = contentsOf(game);
  const { stderr } = await succeed("export", clips, "--to", "godot", "--out", game, "--set", "move.runSpeed=4.321");
  expect(stderr).toMatch(/Kept .*Player.tscn/);
  expect(contentsOf(game)["Player.tscn"]).toBe(before["Player.tscn"]);
  expect(Object.keys(before).some((path) => readFileSync(join(game, path), "utf8").includes("4.321"))).toBe(true);
});

test.each(["godot", "unity"])("Hero 1 and Hero_1 each keep their own files for %s", async (format) => {
  const [clips, game] = [tempFolder({ "Hero 1.glb": first, "Hero_1.glb": second }), tempFolder()];
  const exported = async (name) => {
    await succeed("export", clips, "--to", format, "--out", game, "--character", name);
    const { ".gaitbench-output": _, ...files } = contentsOf(game);
    return files;
  };
  const [one, both] = [await exported("Hero 1"), await exported("Hero_1")];
  expect(both).toMatchObject(one);
  expect(readdirSync(game).filter((name) => name.endsWith(".glb"))).toEqual(["Hero_1.glb", "Hero_1_2.glb"]);
  expect(await exported("Hero_1")).toEqual(both);
});

test("an export follows its model when that is edited or moved, and is not another's to replace", async () => {
  const [clips, moved, game] = [tempFolder({ "Player.glb": first }), tempFolder(), tempFolder()];
  const args = ["--to", "gltf", "--out", game];
  await succeed("export", clips, ...args);
  await refuse(game, /from another model called Player/, "export", tempFolder({ "Player.glb": second }), ...args);
  writeFileSync(join(clips, "Player.glb"), second);
  await succeed("export", clips, ...args);
  cpSync(clips, moved, { recursive: true });
  await succeed("export", moved, ...args, "--in-place");
});

test.each([".", "art", "new"])("an export to %s among the clips is not read as one, nor hides them", async (out) => {
  const clips = tempFolder({ "models/Player.glb": first, "art/other.glb": await glb() });
  for (const flags of [[], ["--in-place"]])
    await succeed("export", clips, "--to", "gltf", "--out", join(clips, out), ...flags);
  expect(measure(await read(clips)).map(({ file }) => file)).toEqual([
    "art/other.glb",
    "models/Player.glb",
    "models/Player.glb",
  ]);
});
