import { chmodSync, lstatSync, openSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { readProjectText, saveProject } from "../../cli/files/project-file.ts";
import { tempFolder } from "../support/temp.js";

vi.mock("node:fs", async (original) => {
  const real = await original();
  return { ...real, openSync: vi.fn(real.openSync) };
});
afterEach(() => openSync.mockReset());

const FILE = "gaitbench.json";
const CHOOSE = [{ path: ["character"], value: "Zoë", was: undefined }];
const utf16 = (text) => Buffer.from(text, "utf16le");

test("a folder needs no project file, and a save makes one", async () => {
  const root = tempFolder();
  expect(await readProjectText(root)).toBeNull();
  const text = await saveProject(root, CHOOSE);
  expect(JSON.parse(text)).toEqual({ version: 2, character: "Zoë" });
  expect(await readProjectText(root)).toBe(text);
  expect(readdirSync(root)).toEqual([FILE]);
});

test.each([
  ["UTF-8 with a BOM", (text) => Buffer.from(`\uFEFF${text}`)],
  ["UTF-16", (text) => utf16(`\uFEFF${text}`)],
  ["big-endian UTF-16", (text) => utf16(`\uFEFF${text}`).swap16()],
])("%s is read, and kept by a save", async (_, encode) => {
  const root = tempFolder({ [FILE]: encode('{ "version": 1 }') });
  await saveProject(root, CHOOSE);
  expect(readFileSync(join(root, FILE))).toEqual(encode('{ "version": 1, "character": "Zoë" }'));
});

test.each([
  ['{ "version": 3 }', /version 3/],
  ['{ "version": 1, "ignore": [', /line 1/],
  ['{ "character": "Bob" }', /changed meanwhile/],
  [Buffer.from('{ "character": "Zoë" }', "latin1"), /Save it again as UTF-8/],
  [utf16("{}"), /Save it again as UTF-8/],
])("a save leaves %s alone", async (content, message) => {
  const root = tempFolder({ [FILE]: content });
  await expect(saveProject(root, CHOOSE)).rejects.toThrow(message);
  expect(readFileSync(join(root, FILE))).toEqual(Buffer.from(content));
});

test("saves made at once all land", async () => {
  const root = tempFolder();
  const keys = [..."abcdefgh"];
  await Promise.all(keys.map((key) => saveProject(root, [{ path: ["characters", "A", "tuning", key], value: 1 }])));
  expect(Object.keys(JSON.parse(await readProjectText(root)).characters.A.tuning)).toEqual(keys);
});

test("an edit that lands in the middle of a save is merged", async () => {
  const root = tempFolder({ [FILE]: "{}" });
  const real = await vi.importActual("node:fs");
  openSync.mockImplementationOnce((...args) => {
    real.writeFileSync(join(root, FILE), '{ "ignore": ["old"] }');
    return real.openSync(...args);
  });
  expect(JSON.parse(await saveProject(root, CHOOSE))).toEqual({ ignore: ["old"], character: "Zoë" });
  expect(readdirSync(root)).toEqual([FILE]);
});

// Mocked, because permissions do not bind root, which CI runs as.
test("a read-only folder gives a clear message", async () => {
  openSync.mockImplementationOnce(() => {
    throw Object.assign(new Error("EACCES"), { code: "EACCES" });
  });
  await expect(saveProject(tempFolder(), CHOOSE)).rejects.toThrow("Cannot save gaitbench.json: permission is denied.");
});

test.skipIf(process.platform === "win32")("a save goes through a link, and keeps the file's mode", async () => {
  const root = tempFolder({ "shared.json": "{}" });
  chmodSync(join(root, "shared.json"), 0o660);
  symlinkSync("shared.json", join(root, FILE));
  await saveProject(root, CHOOSE);
  expect(lstatSync(join(root, FILE)).isSymbolicLink()).toBe(true);
  expect(readFileSync(join(root, "shared.json"), "utf8")).toContain("Zoë");
  expect(statSync(join(root, "shared.json")).mode & 0o777).toBe(0o660);
});
