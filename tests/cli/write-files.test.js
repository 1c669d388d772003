import { chmodSync, existsSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { streamOf } from "../../cli/files/content.ts";
import { MANIFEST } from "../../cli/files/manifest.ts";
import { writeFiles } from "../../cli/files/write-files.ts";
import { UsageError } from "../../core/errors.ts";
import { contentsOf, tempFolder } from "../support/temp.js";

vi.mock("node:fs", async (original) => {
  const real = await original();
  return { ...real, renameSync: vi.fn(real.renameSync) };
});
afterEach(() => renameSync.mockReset());

/** Files that end in .gd are templates. */
function write(folder, files, options) {
  const outputs = Object.entries(files).map(([path, text]) => ({
    path,
    stream: streamOf(text),
    template: path.endsWith(".gd"),
  }));
  return writeFiles(folder, outputs, { owner: { kind: "export" }, ...options });
}

const read = (folder, path) => readFileSync(join(folder, path), "utf8");

function written(files) {
  const folder = tempFolder();
  write(folder, files);
  return folder;
}

function expectRefusal(folder, message, attempt) {
  const before = contentsOf(folder);
  expect(attempt).toThrow(UsageError);
  expect(attempt).toThrow(message);
  expect(contentsOf(folder)).toEqual(before);
}

test("replaces its own files", () => {
  const folder = written({ a: "1", "deep/b": "1" });
  write(folder, { a: "2", "deep/b": "2" });
  expect([read(folder, "a"), read(folder, "deep/b")]).toEqual(["2", "2"]);
  expect(Object.keys(contentsOf(folder))).toEqual([MANIFEST, "a", "deep/b"]);
});

test("names every file of the user's that is in the way, and writes none until forced", () => {
  const folder = tempFolder({ a: "mine", "b.gd": "mine" });
  const files = { a: "1", "b.gd": "1", c: "1" };
  expectRefusal(folder, /a is not from Gaitbench.*b\.gd is not from Gaitbench.*--force/s, () => write(folder, files));
  write(folder, files, { force: true });
  expect([read(folder, "a"), read(folder, "b.gd")]).toEqual(["1", "1"]);
});

test("does not replace its own file once that is edited", () => {
  const folder = written({ a: "1", b: "1" });
  writeFileSync(join(folder, "b"), "mine");
  expectRefusal(folder, /b is changed since/, () => write(folder, { a: "2", b: "2" }));
});

test("takes Git's line endings for no edit", () => {
  const folder = written({ a: "1\n2\n" });
  for (const path of ["a", MANIFEST]) writeFileSync(join(folder, path), read(folder, path).replaceAll("\n", "\r\n"));
  write(folder, { a: "3\n" });
  expect(read(folder, "a")).toBe("3\n");
});

test.each([false, true])("keeps an edited template and renews the rest, with force %s", (force) => {
  const folder = written({ a: "1", "b.gd": "1", "c.gd": "1" });
  writeFileSync(join(folder, "b.gd"), "mine");
  for (const text of ["2", "3"]) {
    expect(write(folder, { a: text, "b.gd": text, "c.gd": text }, { force })).toEqual({
      written: ["a", "c.gd"],
      kept: ["b.gd"],
    });
    expect(["a", "b.gd", "c.gd"].map((path) => read(folder, path))).toEqual([text, "mine", text]);
  }
  rmSync(join(folder, "b.gd"));
  expect(write(folder, { "b.gd": "4" }).written).toEqual(["b.gd"]);
});

test.skipIf(process.platform === "win32")(
  "never replaces a source: not its own, not by a link, and not by force",
  () => {
    const folder = written({ a: "1" });
    symlinkSync("a", join(folder, "link"));
    for (const path of ["a", "link"])
      expectRefusal(folder, /files that were read/, () =>
        write(folder, { [path]: "2" }, { sources: [join(folder, "a")], force: true }),
      );
  },
);

test("fills an empty file, and takes over an equal one", () => {
  const folder = tempFolder({ a: "", b: "1" });
  write(folder, { a: "1", b: "1" });
  expect(write(folder, { a: "2", b: "2" }).written).toEqual(["a", "b"]);
});

test("counts all as the user's where the manifest is damaged, and refuses a later one", () => {
  const folder = written({ a: "1" });
  writeFileSync(join(folder, MANIFEST), `<<<<<<< HEAD\n${read(folder, MANIFEST)}`);
  expectRefusal(folder, /a is not from Gaitbench/, () => write(folder, { a: "2" }));
  writeFileSync(join(folder, MANIFEST), '{ "version": 3 }');
  expect(() => write(folder, { b: "2" })).toThrow("Update Gaitbench");
});

test("removes nothing outside its folder, whatever the manifest says", () => {
  const files = { "../mine": { sha256: [], owner: { kind: "export" } } };
  const root = tempFolder({ mine: "mine", [`out/${MANIFEST}`]: JSON.stringify({ version: 2, files }) });
  write(join(root, "out"), { a: "1" }, { prune: true, force: true });
  expect(read(root, "mine")).toBe("mine");
});

test("does not replace a file that is edited while the new one is being made", () => {
  const folder = written({ a: "1" });
  const stream = (put) => {
    writeFileSync(join(folder, "a"), "mine");
    put("2");
  };
  expect(() => writeFiles(folder, [{ path: "a", stream, once: true }], { owner: { kind: "trace" } })).toThrow(
    "changed meanwhile",
  );
  expect(read(folder, "a")).toBe("mine");
});

test("leaves not even a folder where making a file fails", () => {
  const out = join(tempFolder(), "new", "out");
  const stream = () => readFileSync(join(out, "missing"));
  expect(() => writeFiles(out, [{ path: "a", stream }], { owner: { kind: "trace" } })).toThrow("Cannot write");
  expect(existsSync(join(out, ".."))).toBe(false);
});

test.each([1, 2, 3, 4])("a failure at rename %i leaves all as it was", async (failing) => {
  const folder = written({ a: "1", c: "1" });
  const [before, real] = [contentsOf(folder), await vi.importActual("node:fs")];
  let count = 0;
  renameSync.mockImplementation((from, to) => {
    if (++count === failing) throw Object.assign(new Error("EBUSY"), { code: "EBUSY", syscall: "rename" });
    real.renameSync(from, to);
  });
  expect(() => write(folder, { a: "2", b: "2", c: "2" })).toThrow("another program is using it");
  expect(contentsOf(folder)).toEqual(before);
});

test.each([2, 3, 4, 5])("a run that dies at rename %i can be made again", async (fatal) => {
  const folder = written({ a: "1", c: "1" });
  const real = await vi.importActual("node:fs");
  const copy = tempFolder();
  let count = 0;
  renameSync.mockImplementation((from, to) => {
    if (++count === fatal) real.cpSync(folder, copy, { recursive: true });
    real.renameSync(from, to);
  });
  write(folder, { a: "2", b: "2", c: "2" });
  expect(write(copy, { a: "3", b: "3", c: "3" }).written).toEqual(["a", "b", "c"]);
});

test.skipIf(process.getuid?.() === 0)("leaves a read-only file, as one that is not checked out", () => {
  const folder = written({ a: "1" });
  chmodSync(join(folder, "a"), 0o444);
  expect(() => write(folder, { a: "2" })).toThrow(/Cannot write .*a: permission is denied/);
});
