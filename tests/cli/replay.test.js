import { copyFileSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { gltf, gltfParts } from "../loaders/build-gltf.js";
import { runCli } from "../support/cli.js";
import { copyDemo, tempFolder } from "../support/temp.js";

const folder = copyDemo(tempFolder({ "a.gltf": gltf({ uri: "a.bin" }), "gaitbench.json": '{ "ignore": ["old"] }' }));
const env = { XDG_CACHE_HOME: tempFolder() };
const cache = join(env.XDG_CACHE_HOME, "gaitbench", "bakes");

async function measure(...args) {
  // A run on files that have only just been written is not recorded.
  await sleep(100);
  return runCli(["measure", folder, ...args], { env });
}

test("a second run says the same from its record alone, and a damaged record is passed over", async () => {
  const first = await measure();
  expect(first).toMatchObject({ status: 1, stderr: expect.stringMatching(/a\.gltf.*is missing/) });
  const record = readdirSync(cache).find((name) => name.length === 64);
  for (const name of readdirSync(cache)) if (name !== record) rmSync(join(cache, name));
  expect(await measure()).toEqual(first);
  expect(readdirSync(cache)).toEqual([record]);
  writeFileSync(join(cache, record), "{}");
  expect(await measure()).toEqual(first);
  expect((await measure("--format", "json")).stdout).toMatch(/^\[/);
});

test("a new clip, an edit to the project file and a sidecar found by its name each outdate the record", async () => {
  await measure();
  mkdirSync(join(folder, "clips", "new"));
  copyFileSync(join(folder, "clips", "walk.glb"), join(folder, "clips", "new", "amble.glb"));
  expect((await measure()).stdout).toContain("amble.glb");
  mkdirSync(join(folder, "old"));
  writeFileSync(join(folder, "gaitbench.json"), '{ "ignore": ["old", "clips/new"] }');
  expect((await measure()).stdout).not.toContain("amble.glb");
  writeFileSync(join(folder, "old", "a.bin"), gltfParts().data);
  expect((await measure()).stderr).toMatch(/a\.gltf.*is missing/);
  writeFileSync(join(folder, "clips", "a.bin"), gltfParts().data);
  expect((await measure()).stderr).toMatch(/a\.gltf: No legs/);
});
