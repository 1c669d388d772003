import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { unifiedDiff } from "../../cli/output/unified-diff.ts";
import { editsFor, undoGameEdits, writeGameEdits } from "../../cli/support/game-edits.ts";
import { Source } from "../../loaders/games/source.ts";
import { splicesFor } from "../../project/game/rewrite-numbers.ts";
import { contentsOf, tempFolder } from "../support/temp.js";

const FILES = { "a.gd": "var a := 2.0\r\n", "b.gd": "var b := 3.0", "c.gd": "var c := 4.0\n" };

/** A fix of the numbers in a.gd and b.gd. */
function prepare(root) {
  const sources = new Map(Object.keys(FILES).map((file) => [file, readFileSync(join(root, file))]));
  const changes = ["a.gd", "b.gd"].map((file) => ({
    literal: new Source(file, String(sources.get(file))).literalAt(9, 12, "", ""),
    to: 1.5,
  }));
  return () => writeGameEdits(root, editsFor(changes, sources), sources);
}

it("writes, and undoes one write at a time", () => {
  const root = tempFolder(FILES);
  const before = contentsOf(root);
  expect(prepare(root)()).toBe(true);
  expect(readFileSync(join(root, "a.gd"), "utf8")).toBe("var a := 1.5\r\n");
  expect(undoGameEdits(root)).toEqual(["a.gd", "b.gd"]);
  expect(contentsOf(root)).toEqual(before);
  expect(() => undoGameEdits(root)).toThrow("nothing to undo");
});

it.each(["b.gd", "c.gd"])("writes nothing once %s has changed since it was read", (file) => {
  const root = tempFolder(FILES);
  const write = prepare(root);
  writeFileSync(join(root, file), "var d := 5.0");
  const before = contentsOf(root);
  expect(write).toThrow(`${file} changed after it was read`);
  expect(contentsOf(root)).toEqual(before);
});

it("undoes nothing once a file has been edited", () => {
  const root = tempFolder(FILES);
  prepare(root)();
  writeFileSync(join(root, "b.gd"), "var b := 1.5 # tuned");
  const before = contentsOf(root);
  expect(() => undoGameEdits(root)).toThrow("b.gd has changed");
  expect(contentsOf(root)).toEqual(before);
});

it.skipIf(process.platform === "win32")("writes nothing through a link that leaves the game", () => {
  const { "b.gd": shared, ...own } = FILES;
  const [root, outside] = [tempFolder(own), tempFolder({ "b.gd": shared })];
  symlinkSync(join(outside, "b.gd"), join(root, "b.gd"));
  const before = contentsOf(root);
  expect(prepare(root)).toThrow("b.gd leads out of the game's folder");
  expect(contentsOf(root)).toEqual(before);
});

const [CHANGED, ADDED_TO] = [
  [0, 1, 6, 20, 29],
  [6, 12, 29],
];
const LINES = Array.from({ length: 30 }, (_, i) => `é ${i}`);
const FIXED = LINES.flatMap((line, i) => [
  CHANGED.includes(i) ? "é 1.5" : line,
  ...(ADDED_TO.includes(i) ? ["a", "b = 1.5"] : []),
]);
const CHANGES = [
  ...CHANGED.map((i) => ({ line: i + 1, text: String(i), earlier: 0 })),
  ...ADDED_TO.map((i) => ({ text: "", addition: { line: i + 1, before: "a\nb = ", after: "" } })),
].map((literal) => ({ literal, to: 1.5 }));

it.each([
  ["line feeds", (all) => Buffer.from(`${all.join("\n")}\n`)],
  ["CRLF, a mark and no last line ending", (all) => Buffer.from(`\uFEFF${all.join("\r\n")}`)],
  ["Windows-1252", (all) => Buffer.from(all.join("\r\n"), "latin1")],
  ["UTF-16", (all) => Buffer.from(`\uFEFF${all.join("\r\n")}`, "utf16le")],
])("gives a diff that git applies, with %s", (_, encode) => {
  const [path, before, after] = ["My Scenes/Héros.tscn", encode(LINES), encode(FIXED)];
  // The game is a folder of a repository, as it often is.
  const repository = tempFolder({ [`game/${path}`]: before });
  execFileSync("git", ["init", "-q"], { cwd: repository });
  const apply = ["-c", "core.autocrlf=false", "apply", "--whitespace=nowarn"];
  execFileSync("git", apply, {
    cwd: join(repository, "game"),
    input: unifiedDiff(path, before, splicesFor(before, CHANGES)),
  });
  expect(readFileSync(join(repository, "game", path))).toEqual(after);
});
