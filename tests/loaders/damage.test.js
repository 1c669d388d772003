import { describe, expect, test } from "vitest";
import { InputError } from "../../core/errors.ts";
import { sampleTakes } from "../../loaders/bake/sample.ts";
import { range } from "../../math/numbers.ts";
import { mutant } from "../fuzz/mutate.js";
import { bvh } from "./build-bvh.js";
import { collada, skinnedSquare } from "./build-collada.js";
import { asciiFbx, binaryFbx, FLAGS, withCurve } from "./build-fbx.js";
import { glb, gltf, PNG } from "./build-gltf.js";
import { bytesOf, read, refusalOf } from "./read.js";

const ROUNDS = Number(process.env.GAITBENCH_FUZZ_ROUNDS ?? 300);
const FBX = withCurve({ times: [0, 0.5, 1], values: [0, 1, 3], flags: FLAGS.auto });
const MESH = { ...FBX, texture: { path: "skin.png", content: PNG } };

/** What is wrong with how a file was dealt with; null for a sound scene or a clear refusal. */
async function faultIn(bytes) {
  try {
    const scene = await read(bytes);
    if (!scene.nodes.every(({ parent }, i) => parent >= -1 && parent < i)) return "a parent out of order";
    // Sampling a take that has only become very long would prove nothing, slowly.
    const takes = scene.takes.filter(({ start, end }) => !(end - start > 60 && end - start < 1e6));
    return sampleTakes({ ...scene, takes }).every(({ fps, frames }) => fps > 0 && fps < Infinity && frames >= 2)
      ? null
      : "a take without a frame rate";
  } catch (error) {
    return error instanceof InputError && /^\P{Cc}+\. [A-Z]\P{Cc}*\.$/u.test(error.message) ? null : String(error);
  }
}

describe.each([
  ["BVH", bvh()],
  ["glTF", gltf()],
  ["GLB", glb()],
  ["Collada", collada(skinnedSquare())],
  ["ASCII FBX", asciiFbx(FBX)],
  ["binary FBX", binaryFbx(FBX)],
  ["binary FBX 7700 with a mesh", binaryFbx({ ...MESH, version: 7700 })],
])("%s", (_, content) => {
  const whole = bytesOf(content);

  test("cut anywhere, it is read or refused with what to do", async () => {
    const faults = [];
    for (let length = 0; length < whole.length; length += Math.ceil(whole.length / ROUNDS))
      faults.push([length, await faultIn(whole.subarray(0, length))]);
    expect(faults.filter(([, fault]) => fault)).toEqual([]);
    expect(await refusalOf(whole.subarray(0, whole.length >> 1))).toMatch(/cut short/);
  });

  test("mutated, it is read or refused with what to do", async () => {
    const faults = [];
    for (const round of range(ROUNDS)) faults.push([round, await faultIn(mutant([{ content: whole }], round).content)]);
    expect(faults.filter(([, fault]) => fault)).toEqual([]);
  });
});

test.each([
  ["", /empty/],
  ["version https://git-lfs.github.com/spec/v1\n", /Git LFS pointer/],
  ["\n<!DOCTYPE html><title>Sign in</title>", /web page/],
  ["PK\x03\x04", /compressed archive/],
  ["\0".repeat(100), /not FBX, glTF, Collada or BVH/],
])("what a failed download leaves (%#)", async (content, message) => {
  expect(await refusalOf(content)).toMatch(message);
});
