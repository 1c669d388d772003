import { symlinkSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { cacheFolder } from "../../cli/cache/cache-folder.ts";
import { diskFolder } from "../../cli/files/disk-folder.ts";
import { findFiles } from "../../cli/files/find-files.ts";
import { locate } from "../../cli/files/locate.ts";
import { MANIFEST } from "../../cli/files/manifest.ts";
import { takeSnapshot } from "../../cli/live/snapshot.ts";
import { UsageError } from "../../core/errors.ts";
import { wardrobeFiles } from "../../features/wardrobe/node/wardrobes.ts";
import { DEMO } from "../support/cli.js";
import { tempFolder } from "../support/temp.js";

const folderOf = (...names) => tempFolder(Object.fromEntries(names.map((name) => [name, ""])));

afterEach(() => vi.unstubAllEnvs());

test("locate takes a folder, a file or nothing, and refuses a missing path", () => {
  const root = folderOf("walk.fbx");
  expect(locate(root)).toEqual({ root, file: null, demo: false });
  expect(locate(join(root, "walk.fbx"))).toEqual({ root, file: "walk.fbx", demo: false });
  expect(locate()).toEqual({ root: DEMO, file: null, demo: true });
  expect(() => locate(join(root, "gone"))).toThrow(UsageError);
});

test("finds every format in any letter case, sorted", async () => {
  const clips = ["A.FBX", "b.Glb", "c/d é.gltf", "c/e/f.vrm", "g.vrma", "h.fbx/i.bvh"];
  const root = folderOf(...clips.toReversed(), "c/d.bin", "notes.txt", "A.FBX.meta", "glb");
  expect(await findFiles(locate(root), [])).toEqual(clips);
});

test("skips dot-folders, packages, the wardrobe, our output and macOS metadata", async () => {
  const skipped = [".git/a.glb", "x/node_modules/a.glb", "wardrobe/hat.glb", "out/a.glb", "out/b/c.glb", "._walk.glb"];
  const root = folderOf("walk.glb", ...skipped, `out/${MANIFEST}`, MANIFEST);
  expect(await findFiles(locate(root), [])).toEqual(["walk.glb"]);
});

test.each([
  [["old"], ["a (1).fbx", "b.bvh"]],
  [
    ["./old/", ""],
    ["a (1).fbx", "b.bvh"],
  ],
  [["old\\*.bvh"], ["a (1).fbx", "b.bvh"]],
  [["**/*.bvh"], ["a (1).fbx"]],
  [["a (1).fbx"], ["b.bvh", "old/c.bvh"]],
])("ignore %j leaves %j", async (ignore, left) => {
  expect(await findFiles(locate(folderOf("a (1).fbx", "b.bvh", "old/c.bvh")), ignore)).toEqual(left);
});

test("globs hold in any letter case, and through folders whose names look like globs", async () => {
  const root = folderOf("Pack (1)/a.glb", "[old]/b/c.glb", "Takes/D.FBX", "keep.glb");
  expect(await findFiles(locate(root), ["Pack (1)/**", "[old]/*", "takes/*.fbx"])).toEqual(["keep.glb"]);
});

test("globs hold for the wardrobe, the search for textures and the watcher", async () => {
  const root = folderOf("a.glb", "wardrobe/hat.glb", "wardrobe/old/cap.glb", "old/skin.png", "new/skin.png");
  const ignore = ["wardrobe/old", "old"];
  writeFileSync(join(root, "gaitbench.json"), JSON.stringify({ ignore }));
  expect(await wardrobeFiles(root, ["a.glb"], ignore)).toEqual(["wardrobe/hat.glb"]);
  expect(await diskFolder(locate(root)).list()).toEqual(["gaitbench.json", "new/skin.png"]);
  for (const path of [root, join(root, "a.glb")]) {
    const [watched] = JSON.parse((await takeSnapshot(locate(path))).bake);
    expect(watched).toEqual(["a.glb", "new/skin.png", "wardrobe/hat.glb"]);
  }
});

test("skips engines' caches, but not the user's folders of the same names", async () => {
  const kept = ["Library/a.glb", "Saved/a.glb", "unity/Assets/Library/a.glb", "unreal/Content/Saved/a.glb"];
  const caches = ["unity/Library", "unity/Temp", "unity/Logs", "unity/obj", "godot/.godot", "godot/.import"];
  caches.push("unreal/Saved", "unreal/Intermediate", "unreal/DerivedDataCache");
  const signs = ["unity/ProjectSettings/ProjectVersion.txt", "unreal/Game.uproject"];
  const root = folderOf(...kept, ...signs, ...caches.map((folder) => `${folder}/a.glb`));
  expect(await findFiles(locate(root), [])).toEqual(kept);
  expect(await findFiles(locate(join(root, "unity")), [])).toEqual(["Assets/Library/a.glb"]);
});

test("a file named by the user is taken alone, even if ignored", async () => {
  const root = folderOf("a.fbx", "b.fbx", "c.blend");
  expect(await findFiles(locate(join(root, "a.fbx")), ["*.fbx"])).toEqual(["a.fbx"]);
  expect(await findFiles(locate(join(root, "c.blend")), [])).toEqual([]);
});

test("follows linked folders once, whatever their loops", async () => {
  const root = folderOf("real/a.glb");
  symlinkSync(root, join(root, "real", "loop"), "junction");
  symlinkSync(join(root, "real"), join(root, "alias"), "junction");
  symlinkSync(folderOf("b.glb"), join(root, "library"), "junction");
  expect(await findFiles(locate(root), [])).toEqual(["library/b.glb", "real/a.glb"]);
});

test("the cache follows XDG_CACHE_HOME, unless that is relative", () => {
  expect(cacheFolder()).toBe(join(process.env.XDG_CACHE_HOME, "gaitbench"));
  vi.stubEnv("XDG_CACHE_HOME", "cache");
  expect(cacheFolder()).toContain(homedir());
});
