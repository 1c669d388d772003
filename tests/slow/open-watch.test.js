import { copyFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tableFromIPC } from "apache-arrow";
import { unzipSync } from "fflate";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startOpen } from "../support/cli.js";
import { copyDemo, tempFolder } from "../support/temp.js";

const root = tempFolder();
const writeProject = (text) => writeFileSync(join(root, "gaitbench.json"), text);

let server;

beforeAll(async () => {
  copyDemo(root);
  server = await startOpen([root]);
});
afterAll(() => server?.stop());

async function data(name) {
  const response = await fetch(`${server.url}_file/data/${name}`);
  expect(response.status, name).toBe(200);
  return { tag: response.headers.get("etag"), bytes: Buffer.from(await response.arrayBuffer()) };
}

const files = async () => [
  ...tableFromIPC(unzipSync((await data("tables.zip")).bytes)["clips.arrow"]).getChild("file"),
];
const projectJson = async () => (await data("project.json")).bytes.toString();

test("picks up a file that is added, and then removed", async () => {
  expect(await files()).not.toContain("stroll.glb");
  const before = await data("bake.bin");
  copyFileSync(join(root, "clips", "walk.glb"), join(root, "stroll.glb"));
  await expect.poll(files).toContain("stroll.glb");
  expect((await data("bake.bin")).tag).not.toBe(before.tag);
  rmSync(join(root, "stroll.glb"));
  await expect.poll(files).not.toContain("stroll.glb");
});

test("a change of tuning reloads the project and not the bake", async () => {
  const before = await data("bake.bin");
  writeProject('{ "version": 1, "characters": { "Pip": { "tuning": { "jump.boost": 1.234 } } } }');
  await expect.poll(projectJson).toContain("1.234");
  expect((await data("bake.bin")).tag).toBe(before.tag);
});

test("a project file broken mid-edit is reported, and what changed meanwhile is not lost", async () => {
  expect(await files()).toContain("clips/run.glb");
  writeProject('{ "version": 1,\n"ignore": [');
  await expect.poll(() => server.output.stderr).toContain("gaitbench.json, line 2");
  copyFileSync(join(root, "clips", "walk.glb"), join(root, "amble.glb"));
  expect(await files()).toContain("clips/run.glb");
  writeProject('{ "version": 1, "ignore": ["clips/run.glb"] }');
  await expect.poll(files).toContain("amble.glb");
  expect(await files()).not.toContain("clips/run.glb");
});
