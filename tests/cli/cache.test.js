import { existsSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { openProject } from "../../cli/baking/open-project.ts";
import { pruneCache, pruneDaily, readCached, writeCached } from "../../cli/cache/bake-cache.ts";
import { locate } from "../../cli/files/locate.ts";
import { loadMoveset } from "../../cli/support/load-moveset.ts";
import { pack, unpack } from "../../core/pack.ts";
import { bakeFile } from "../../loaders/bake/bake-file.ts";
import { simulate } from "../../locomotion/course/simulate.ts";
import { gltf, gltfParts } from "../loaders/build-gltf.js";
import { copyDemo, tempFolder } from "../support/temp.js";

vi.mock("../../loaders/bake/bake-file.ts", { spy: true });

const WALK = readFileSync(join(locate().root, "clips/walk.glb"));
const DAY = 24 * 3600 * 1000;
let cache;

beforeEach(() => {
  vi.stubEnv("XDG_CACHE_HOME", tempFolder());
  cache = join(process.env.XDG_CACHE_HOME, "gaitbench", "bakes");
  bakeFile.mockClear();
});
afterEach(() => vi.unstubAllEnvs());

const bake = async (folder) => (await openProject(locate(folder))).bake;
const entries = () => readdirSync(cache).filter((name) => !name.startsWith("."));
const posesOf = ({ files }) => Buffer.from(files[0].clips[0].poses.slice().buffer).toString("base64");

test("a file is baked once, and again when its corrections change", async () => {
  const folder = tempFolder({ "walk.glb": WALK });
  const first = await bake(folder);
  expect(posesOf(await bake(folder))).toBe(posesOf(first));
  expect(bakeFile).toHaveBeenCalledTimes(1);
  writeFileSync(join(folder, "gaitbench.json"), JSON.stringify({ files: { "walk.glb": { rig: { up: "y" } } } }));
  await bake(folder);
  expect(bakeFile).toHaveBeenCalledTimes(2);
});

test("a sidecar that appears, changes or goes is noticed", async () => {
  const folder = tempFolder({ "a.gltf": gltf({ uri: "a.bin" }) });
  const message = async () => (await bake(folder)).problems[0].message;
  expect(await message()).toMatch(/is missing/);
  writeFileSync(join(folder, "a.bin"), gltfParts().data);
  expect(await message()).toMatch(/No legs/);
  writeFileSync(join(folder, "a.bin"), gltfParts({ values: [0, 0, 0, Number.NaN, 0, 0] }).data);
  expect(await message()).toMatch(/NaN/);
  rmSync(join(folder, "a.bin"));
  expect(await message()).toMatch(/is missing/);
});

test.each([
  ["empty", () => ""],
  ["cut short", (bytes) => bytes.subarray(0, bytes.length >> 1)],
  ["zeroed in part", (bytes) => bytes.fill(0, bytes.length >> 1, bytes.length - 30)],
])("entries that are %s are made again, and mended", async (_, damage) => {
  const folder = tempFolder({ "walk.glb": WALK });
  const first = posesOf(await bake(folder));
  for (const name of entries()) writeFileSync(join(cache, name), damage(readFileSync(join(cache, name))));
  expect(posesOf(await bake(folder))).toBe(first);
  bakeFile.mockClear();
  expect(posesOf(await bake(folder))).toBe(first);
  expect(bakeFile).not.toHaveBeenCalled();
});

test("frames that turn out to be damaged only when they are used are baked again", async () => {
  const folder = tempFolder({ "walk.glb": WALK });
  const first = await bake(folder);
  const [poses, { id }] = [posesOf(first), first.files[0].stored.clips[0].blob];
  const whole = readFileSync(join(cache, id));
  writeFileSync(join(cache, id), Buffer.alloc(whole.length));
  expect(posesOf(await bake(folder))).toBe(poses);
  expect(readFileSync(join(cache, id)).equals(whole)).toBe(true);
});

test("a cache that cannot be written only costs time", async () => {
  // A file in the folder's place stops even the superuser, as permissions would not.
  vi.stubEnv("XDG_CACHE_HOME", tempFolder({ gaitbench: "" }));
  const baked = await bake(tempFolder({ "walk.glb": WALK }));
  expect(baked.problems).toEqual([]);
  expect(posesOf(baked)).not.toBe("");
});

describe("pruning", () => {
  const age = (name, days) => utimesSync(join(cache, name), new Date(), new Date(Date.now() - days * DAY));

  test("entries unused for 30 days go, at most once a day", () => {
    pruneDaily();
    for (const name of ["old", "old but used", "recent"]) writeCached(name, name);
    age("old", 31);
    age("old but used", 31);
    age("recent", 29);
    expect(readCached("old but used")).toBe("old but used");
    pruneDaily();
    expect(existsSync(join(cache, "old"))).toBe(true);
    age(".pruned", 2);
    pruneDaily();
    expect(entries().sort()).toEqual(["old but used", "recent"]);
  });

  test("beyond its size, the least recently used go", () => {
    for (const days of [2, 3, 1]) {
      writeCached(`${days}`, new Uint8Array(1000));
      age(`${days}`, days);
    }
    pruneCache({ age: Infinity, bytes: 2500 });
    expect(entries().sort()).toEqual(["1", "2"]);
  });
});

test("packed data comes back whole, from bytes at any alignment", () => {
  const value = {
    name: "歩く",
    numbers: [Number.NaN, -Infinity, -0, 0.1],
    bytes: Uint8Array.of(1, 2, 3),
    clips: [{ poses: Float32Array.of(0, 1.5, -2).subarray(1) }],
  };
  expect(unpack(Uint8Array.of(0, ...pack(value)).subarray(1))).toEqual(value);
  expect(() => unpack(pack(value).subarray(0, -4))).toThrow(RangeError);
});

test("what is shared is packed once, and comes back shared", () => {
  const names = ["hips"];
  const { first, rest } = unpack(pack({ first: { names }, rest: [[], names] }));
  expect(rest[1]).toBe(first.names);
});

test("a moveset is made once, and again when a threshold, a role or a clip changes", async () => {
  const folder = copyDemo(tempFolder());
  const load = async (settings = {}) => {
    const [character] = (await openProject(locate(folder))).library.characters;
    const made = vi.spyOn(character, "requireMoveset");
    const moveset = loadMoveset({ character, settings });
    return { made: made.mock.calls.length > 0, results: simulate(moveset, settings) };
  };
  const first = await load();
  expect(await load()).toEqual({ ...first, made: false });
  expect((await load({ "move.runSpeed": 3 })).made).toBe(false);
  expect((await load({ "measure.contactHeight": 0.02 })).made).toBe(true);
  writeFileSync(join(folder, "gaitbench.json"), JSON.stringify({ characters: { Pip: { roles: { run: null } } } }));
  expect((await load()).made).toBe(true);
  writeFileSync(join(folder, "clips/walk.glb"), readFileSync(join(folder, "clips/run.glb")));
  expect((await load()).made).toBe(true);
});
