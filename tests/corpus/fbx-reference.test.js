import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { read } from "../loaders/read.js";
import { percent } from "../support/accuracy.js";
import { CORPUS, corpusBytes, corpusText } from "./corpus.js";
import { poseError } from "./fbx-poses.js";

// Test files of ufbx, each with ufbx's own world matrices at nine times of each take.
const FOLDER = "../cases/fbx-reference";
const files = CORPUS ? readdirSync(join(CORPUS, FOLDER)).filter((name) => name.endsWith(".fbx")) : ["a file"];

test.skipIf(!CORPUS).for(files)("%s is within 0.1% of the scene's size of ufbx's poses", async (name, { annotate }) => {
  const scene = await read(corpusBytes(join(FOLDER, name)));
  const reference = JSON.parse(corpusText(join(FOLDER, name.replace(/fbx$/, "poses.json"))));
  const error = poseError(scene, reference);
  await annotate(percent(error, 4));
  expect(error).toBeLessThan(0.001);
  expect(scene.metresPerUnit).toBeCloseTo(reference.metresPerUnit, 6);
  expect(scene.notices.filter((notice) => /mesh/.test(notice))).toEqual([]);
});
