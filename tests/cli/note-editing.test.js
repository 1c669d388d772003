import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { attachFile, readNote, removeNote, renameNote, saveNote } from "../../cli/notes/editing.ts";
import { tempFolder } from "../support/temp.js";

const filesIn = (root) =>
  readdirSync(root, { recursive: true })
    .map((name) => name.replaceAll("\\", "/"))
    .sort();

test.each([
  ["UTF-8", (text) => Buffer.from(text)],
  ["CRLF", (text) => Buffer.from(text.replaceAll("\n", "\r\n"))],
  ["a BOM", (text) => Buffer.from(`\uFEFF${text}`)],
  ["UTF-16 and CRLF", (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le")],
  ["big-endian UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16()],
])("a note saved with %s reads the same, and stays so", async (_, encode) => {
  const root = tempFolder({ "notes/a.md": encode("# Été\n\n歩く\n") });
  expect(readNote(root, "a.md")).toBe("# Été\n\n歩く\n");
  expect(await saveNote(root, "a.md", "# Été\n\n走る\n", "# Été\n\n歩く\n")).toBe(true);
  expect(readFileSync(join(root, "notes", "a.md"))).toEqual(encode("# Été\n\n走る\n"));
});

test("a note in a code page is refused rather than garbled", () => {
  const root = tempFolder({ "notes/a.md": Buffer.from("# Été", "latin1") });
  expect(() => readNote(root, "a.md")).toThrow(/notes\/a\.md is not UTF-8/);
});

test("nothing is written over a text that the page has not seen", async () => {
  const root = tempFolder({ "notes/a.md": "theirs", "notes/b.md": "b" });
  expect(await saveNote(root, "a.md", "mine", "old")).toBe(false);
  expect(await saveNote(root, "a.md", "mine", null)).toBe(false);
  expect(await renameNote(root, "a.md", "c.md", "mine", "old")).toBe(false);
  expect(removeNote(root, "a.md", "old")).toBe(false);
  await expect(renameNote(root, "a.md", "b.md", "mine", "theirs")).rejects.toThrow(/"b.md" already/);
  await expect(saveNote(root, "B.md", "mine", null)).rejects.toThrow(/"b.md" already/);
  expect([filesIn(root), readNote(root, "a.md")]).toEqual([["notes", "notes/a.md", "notes/b.md"], "theirs"]);
});

test.each([
  "../a.md",
  "sub/../../a.md",
  "..\\a.md",
  "/a.md",
  "C:a.md",
  "a.md:b.md",
  ".hidden.md",
  "a.js",
  "CON.md",
  "nul.tar.md",
  "aux/a.md",
  "sub./a.md",
  "a?.md",
  "a\0.md",
  `${"長".repeat(70)}.md`,
  "old/a.md",
])("no note is made as %j", async (name) => {
  const root = tempFolder({ "gaitbench.json": '{ "ignore": ["notes/old"] }' });
  await expect(saveNote(root, name, "text", null)).rejects.toThrow(/not the name of a note|Not every system|ignores/);
  expect(filesIn(root)).toEqual(["gaitbench.json"]);
});

test("a note that is too large is refused", async () => {
  const root = tempFolder({ "notes/big.md": "a".repeat(2 ** 20 + 1) });
  await expect(saveNote(root, "a.md", "é".repeat(2 ** 19 + 1), null)).rejects.toThrow("1 MB at most");
  expect(() => readNote(root, "big.md")).toThrow("1 MB at most");
});

test.skipIf(process.platform === "win32")("nothing is read or written through a link", async () => {
  const outside = tempFolder({ "a.md": "secret" });
  const [root, linked] = [tempFolder({ "notes/b.md": "" }), tempFolder()];
  symlinkSync(join(outside, "a.md"), join(root, "notes", "a.md"));
  symlinkSync(join(outside, "new.md"), join(root, "notes", "dangling.md"));
  symlinkSync(outside, join(root, "notes", "sub"));
  symlinkSync(outside, join(linked, "notes"));
  for (const [folder, name] of [
    [root, "a.md"],
    [root, "dangling.md"],
    [root, "sub/a.md"],
    [root, "sub/new.md"],
    [linked, "new.md"],
  ]) {
    expect(() => readNote(folder, name)).toThrow("through a link");
    expect(() => removeNote(folder, name, "secret")).toThrow("through a link");
    await expect(saveNote(folder, name, "mine", null)).rejects.toThrow("through a link");
  }
  expect(() => attachFile(root, "sub/run.csv", "a")).toThrow("through a link");
  expect(filesIn(outside)).toEqual(["a.md"]);
});

test("other notes' links follow a rename, even one of letter case alone", async () => {
  const root = tempFolder({ "notes/sub/a.md": "# A", "notes/b.md": "[x](sub/a.md#top) [y](a.md)\r\n" });
  expect(await renameNote(root, "sub/a.md", "sub/A.md", "# A", "# A")).toBe(true);
  expect(await renameNote(root, "sub/A.md", "sub/C (1).md", "# C (1)", "# A")).toBe(true);
  expect(filesIn(join(root, "notes"))).toEqual(["b.md", "sub", "sub/C (1).md"]);
  expect(readFileSync(join(root, "notes", "b.md"), "utf8")).toBe("[x](sub/C%20%281%29.md#top) [y](a.md)\r\n");
});

test("a recording is attached once, and never over another file", () => {
  const root = tempFolder();
  expect(["a", "a", "b"].map((text) => attachFile(root, "recordings/run.csv", text))).toEqual([true, true, false]);
  expect(() => attachFile(root, "run.js", "a")).toThrow("not the name");
});

test("a deleted note comes back under a name that a new one may not have", async () => {
  const root = tempFolder({ "notes/Why?.md": "A\n" });
  expect(removeNote(root, "Why?.md", "A\n")).toBe(true);
  expect(await saveNote(root, "Why?.md", "A\n", null)).toBe(true);
  expect(readNote(root, "Why?.md")).toBe("A\n");
  await expect(saveNote(root, "How?.md", "A\n", null)).rejects.toThrow(/Not every system/);
});
