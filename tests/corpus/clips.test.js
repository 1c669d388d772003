import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { median } from "../../math/numbers.ts";
import { expectNear } from "../analysis/near.js";
import { percent } from "../support/accuracy.js";
import { CORPUS, expectedIn, expectToHold, measureSet, rowOf } from "./corpus.js";

const EXPECTED = expectedIn("");
const SETS = CORPUS ? readdirSync(CORPUS, { withFileTypes: true }).filter((entry) => entry.isDirectory()) : [];

describe.skipIf(!CORPUS)("the corpus", () => {
  test.each(EXPECTED)("$title holds", expectToHold);

  test("in-place speed is within 1% at the median and 3.3% at worst", async ({ annotate }) => {
    const errors = [];
    for (const { file, expect: known } of EXPECTED.filter(({ file }) => file.startsWith("in-place/")))
      errors.push(100 * Math.abs((await rowOf(file)).speed_mps / known.speed_mps[0] - 1));
    await annotate(`${median(errors).toFixed(2)}% at the median, ${Math.max(...errors).toFixed(2)}% at worst`);
    expect(errors).toHaveLength(10);
    expect(median(errors)).toBeLessThan(1);
    expect(Math.max(...errors)).toBeLessThan(3.3);
  });

  test.each([
    ["broken/cut-short.bvh", /cut short.*fetch it again/],
    ["broken/cut-short.fbx", /cut short.*fetch it again/],
    ["broken/cut-short.glb", /cut short.*fetch it again/],
    ["broken/empty.fbx", /empty.*fetch it again/],
    ["broken/lfs-pointer.glb", /Git LFS pointer.*git lfs pull/],
    ["broken/login-page.fbx", /web page.*download the file again/],
    ["broken/missing-bin.gltf", /"walk\.bin" is missing.*Put it beside/],
    ["ufbx/maya_game_sausage_6100_ascii_combined.fbx", /No legs or feet/],
    ["khronos/RiggedSimple.gltf", /No legs or feet.*gaitbench\.json/],
  ])("%s is refused with its cause and what to do", async (path, message) => {
    const [set, file] = path.split("/");
    expect((await measureSet(set)).bake.problems.filter((problem) => problem.file === file)).toMatchObject([
      { severity: "error", message: expect.stringMatching(message) },
    ]);
  });

  test.each(SETS.map(({ name }) => name))("every file in %s measures, or is refused for a reason", async (set) => {
    const { files, bake, subjects } = await measureSet(set);
    const accounted = new Set([...bake.files, ...bake.problems].map(({ file }) => file));
    expect([...accounted].sort()).toEqual(files);
    expect(bake.problems.filter(({ message }) => /could not be|does not decode/.test(message))).toEqual([]);
    // Tables turn NaN into null, so it is the measurements themselves that are searched.
    for (const { character } of subjects) {
      for (const asset of character.assets) {
        expect(notFinite(character.measure(asset)), asset.id).toEqual([]);
        expect(asset.clip().poses.every(Number.isFinite), asset.id).toBe(true);
      }
    }
  });

  test.each([
    ["cmu-bvh/01_01.bvh", "jumps"],
    ["cmu-bvh/10_03.bvh", "a run-up and a kick"],
    ["cmu-bvh/131_03.bvh", "a dance"],
  ])("%s, which is %s, gets no stride", async (path) => {
    expect(await rowOf(path)).toMatchObject({ gait: "other", stride_m: null, cadence_spm: null, duty: null });
  });

  test.each([
    ["kaykit-adventurers/Knight.glb", "Death_A"],
    ["kaykit-adventurers/Knight.glb", "Lie_Down"],
    ["kaykit-adventurers/Knight.glb", "Unarmed_Melee_Attack_Kick"],
    ["robot-expressive/RobotExpressive.glb", "Sitting"],
    ["quaternius-animals/Wolf.glb", "Death"],
    ["quaternius-animals/Horse.glb", "Jump_toIdle"],
  ])("%s %s claims no speed", async (path, clip) => {
    const row = await rowOf(path, clip);
    expect([0, null]).toContain(row.speed_mps);
    expect(row).toMatchObject({ gait: null, heading_deg: null });
  });

  test("a crawl in place, which its elbows drive, has a range that holds the speed of its twin with root motion", async ({
    annotate,
  }) => {
    const file = "mesh2motion/human-addon-animations.glb";
    const [still, travelling] = [await rowOf(file, "Crawl"), await rowOf(file, "Crawl RM")];
    for (const row of [still, travelling])
      expect(row).toMatchObject({ kind: "cycle", gait: "crawl", stance: "prone", loop: true });
    await annotate(percent(still.speed_mps / travelling.speed_mps - 1, 0));
    expect(still.speed_doubt).toBe("no-planted-feet");
    expectNear(still.heading_deg, 0, 10);
    expect(still.speed_low_mps).toBeLessThan(travelling.speed_mps);
    expect(still.speed_high_mps).toBeGreaterThan(travelling.speed_mps);
  });
});

function notFinite(value, path = "") {
  if (typeof value === "number") return Number.isFinite(value) ? [] : [path];
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, each]) => notFinite(each, `${path}.${key}`));
}
