import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { locate } from "../../cli/files/locate.ts";
import { takeSnapshot } from "../../cli/live/snapshot.ts";
import { watchProject } from "../../cli/live/watch.ts";
import { tempFolder } from "../support/temp.js";

test.each([
  ["a.gltf", "changed", true],
  ["new.bvh", "", true],
  ["a.bin", "", true],
  ["textures/skin.PNG", "changed", true],
  ["notes.txt", "", false],
  ["gaitbench.json", '{ "ignore": ["a.gltf"] }', true],
  ["gaitbench.json", '{ "files": { "a.gltf": { "rig": { "up": "z" } } } }', true],
  ["gaitbench.json", '{ "files": { "a.gltf": { "clips": { "walk": { "loop": true } } } } }', false],
  ["gaitbench.json", '{ "characters": { "A": { "tuning": { "jump.boost": 2 } } } }', false],
])("writing %s as %j calls for a new bake: %s", async (file, content, rebake) => {
  const location = locate(tempFolder({ "a.gltf": "", "textures/skin.PNG": "" }));
  const before = await takeSnapshot(location);
  writeFileSync(join(location.root, file), content);
  expect((await takeSnapshot(location)).bake !== before.bake).toBe(rebake);
});

test("with one file open, its textures count and its neighbours do not", async () => {
  const root = tempFolder({ "a.fbx": "", "b.fbx": "", "a.fbm/skin.png": "" });
  const location = locate(join(root, "a.fbx"));
  const before = await takeSnapshot(location);
  writeFileSync(join(root, "b.fbx"), "changed");
  expect(await takeSnapshot(location)).toEqual(before);
  writeFileSync(join(root, "a.fbm", "skin.png"), "changed");
  expect(await takeSnapshot(location)).not.toEqual(before);
});

test("a file being copied is announced only once it is whole", async () => {
  const location = locate(tempFolder());
  const changes = watchProject(location, await takeSnapshot(location));
  const first = changes.next();
  for (let i = 0; i < 30; i++) {
    appendFileSync(join(location.root, "walk.fbx"), "part");
    await sleep(50);
  }
  expect((await first).value).toEqual(await takeSnapshot(location));
});
