import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { gltf, gltfParts } from "../loaders/build-gltf.js";
import { runCli } from "../support/cli.js";
import { copyDemo, tempFolder } from "../support/temp.js";

const folder = copyDemo(tempFolder({ "a.gltf": gltf({ uri: "a.bin" }), "gaitbench.json": '{ "ignore": ["old"] }' }));
const env = { XDG_CACHE_HOME: tempFolder() };

async function measure(...args) {
  // Files that have only just been written are read again in any case.
  await sleep(100);
  return runCli(["measure", folder, ...args], { env });
}

test("a new clip, an edit to the project file and a sidecar found by its name each show in the next run", async () => {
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
