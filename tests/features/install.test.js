import { beforeEach, expect, test, vi } from "vitest";

// Each test is an entry point of its own, without what the tests' setup installs.
beforeEach(() => vi.resetModules());

test("a project file is not read without the features, whose keys would be dropped", async () => {
  const { parseProject } = await import("../../project/file/parse.ts");
  const text = JSON.stringify({
    encounters: { "director.rule": "sight" },
    characters: { Pip: { face: { blink: false } } },
  });
  expect(() => parseProject(text)).toThrow("must import features/install/");
  await import("../../features/install/project.ts");
  expect(parseProject(text)).toMatchObject({ project: JSON.parse(text), warnings: [] });
});

test("files are not sorted or baked without the features, whose files would be passed over", async () => {
  const { isClipFile } = await import("../../loaders/bake/formats.ts");
  const { bakeFile } = await import("../../loaders/bake/bake-file.ts");
  expect(() => isClipFile("moth.bbmodel")).toThrow("No file formats are installed");
  await expect(bakeFile("moth.bbmodel", new Uint8Array(), async () => null)).rejects.toThrow("No file formats");
  await import("../../features/install/formats.ts");
  expect(isClipFile("moth.bbmodel")).toBe(true);
});

test("the runtime's entry brings the role animator and every parameter that an export may hold", async () => {
  const { ANIMATORS } = await import("../../locomotion/controller/puppet.ts");
  const { checkSettings } = await import("../../locomotion/parameters/parameters.ts");
  const values = { "creature.swing": 20, "hits.physicality": 1 };
  expect(() => checkSettings(values)).toThrow("is not a parameter");
  await import("../../runtime.ts");
  expect(checkSettings(values)).toEqual(values);
  expect(ANIMATORS.all).toHaveLength(1);
});
