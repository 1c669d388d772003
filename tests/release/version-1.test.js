// What users stored with the first release. These files never change: a later format must open them, or migrate them.

import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { expect, test } from "vitest";
import { exportJson } from "../../exporters/json.ts";
import { locomotionSchema } from "../../exporters/json-schema.ts";
import { parseCourse } from "../../project/file/course-file.ts";
import { parseProject } from "../../project/file/parse.ts";
import { Locomotion } from "../../runtimes/three/index.ts";
import { loadCharacter } from "../support/characters.js";
import { runCli } from "../support/cli.js";
import { copyDemo, tempFolder } from "../support/temp.js";

const pathOf = (name) => fileURLToPath(new URL(`./version-1/${name}`, import.meta.url));
const read = (name) => readFileSync(pathOf(name), "utf8");
const project = copyDemo(tempFolder());
cpSync(pathOf("gaitbench.json"), join(project, "gaitbench.json"));

test("a project file and a course open whole", () => {
  const text = read("gaitbench.json");
  expect(parseProject(text)).toEqual({ project: JSON.parse(text), warnings: [] });
  expect(parseCourse(read("course.json"), "course.json")).toMatchObject(JSON.parse(read("course.json")));
});

test("the course runs on the project's values", async () => {
  const args = ["simulate", project, "--course", pathOf("course.json"), "--format", "json"];
  const { status, stdout, stderr } = await runCli(args);
  expect(status, stderr).toBe(0);
  expect(stderr).not.toContain("warning");
  const rows = JSON.parse(stdout);
  expect(rows.map(({ segment }) => segment)).toEqual(JSON.parse(read("course.json")).segments.map(({ name }) => name));
  expect(rows.find(({ segment }) => segment === "pelted").travel_m).toBeCloseTo(3 * 0.8, 0);
});

test("a baseline is compared, and the project's budgets and mutes apply", async () => {
  const args = ["check", project, "--baseline", pathOf("baseline.json"), "--muted", "--format", "json"];
  const { status, stdout, stderr } = await runCli(args);
  expect(status, stdout + stderr).toBe(0);
  const findings = JSON.parse(stdout);
  expect(findings).toContainEqual(expect.objectContaining({ id: "clip-new", clip: "hello" }));
  expect(findings).toContainEqual(expect.objectContaining({ id: "slow-wind-up", muted: "It is meant to be heavy." }));
});

test("a JSON export is still valid, and today's has all its keys", async () => {
  const old = JSON.parse(read("Pip.locomotion.json"));
  expect(locomotionSchema.safeParse(old).error).toBeUndefined();
  const now = JSON.parse(Object.values(exportJson({ character: await loadCharacter(), settings: {} }))[0]);
  const keysOf = (value, path = "") =>
    Object.entries(typeof value === "object" ? (value ?? {}) : {}).flatMap(([key, inner]) => {
      const to = `${path}.${Array.isArray(value) ? "*" : key}`;
      return [to, ...keysOf(inner, to)];
    });
  const present = new Set(keysOf(now));
  expect(keysOf(old).filter((key) => !present.has(key))).toEqual([]);
});

test("the runtime plays the exports", async () => {
  const gltf = await new GLTFLoader().parseAsync(new Uint8Array(readFileSync(pathOf("Pip.glb"))).buffer, "");
  const json = JSON.parse(read("Pip.locomotion.json"));
  const hero = new Locomotion(gltf, json);
  for (let frame = 0; frame < 120; frame++) hero.update(1 / 60, { z: 1, sprint: true });
  expect(hero.speed).toBeCloseTo(json.tuning["move.runSpeed"], 6);
  expect(gltf.scene.position.z).toBeGreaterThan(1.5 * hero.speed);
});
