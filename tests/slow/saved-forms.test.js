import { describe, expect, test } from "vitest";
import { valuesOf } from "../../loaders/games/merge-alike.ts";
import { reversed, spliced, splicesFor } from "../../project/game/rewrite-numbers.ts";
import { expectNamed, saidOf } from "../support/games/expect-read.js";
import { fullGodotGame, fullUnityGame, GODOT, readFiles, UNITY } from "../support/games/full-games.js";

const GAMES = { unity: fullUnityGame(), godot: fullGodotGame() };
const [CS_BASE, GD_BASE, SPACE] = ["Assets/Scripts/Mover.cs", "player/mover.gd", "player/space.tres"];
const [STATS, ANIM, META] = ["Assets/Stats.asset", "Assets/Animation/Run.anim", "Assets/Animation/walk.glb.meta"];
const gameWith = (file) => (file in GAMES.unity ? GAMES.unity : GAMES.godot);
const changed = (file, change) => ({ ...gameWith(file), [file]: change(gameWith(file)[file]) });
const eachText = (files, save) =>
  Object.fromEntries(
    Object.entries(files).map(([file, own]) => [file, typeof own === "string" ? save(own, file) : own]),
  );

const crlf = (text) => text.replaceAll("\n", "\r\n");
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, "utf16le");
const accented = (text) => text.replaceAll("It moves", "Déplaçant…");

const FORMS = {
  "CRLF after a byte order mark": (text) => `\uFEFF${crlf(text)}`,
  "mixed line ends": (text) => text.replace(/\n(.*\n)/g, "\r\n$1"),
  "line ends converted twice": (text) => crlf(crlf(text)),
  "UTF-16": (text) => utf16(crlf(accented(text))),
  "UTF-16, big end first": (text) => utf16(text).swap16(),
  "Windows-1252 comments": (text) => Buffer.from(accented(text).replaceAll("…", "\x85"), "latin1"),
  "trailing spaces trimmed, with the last line end": (text) => text.replace(/ +$/gm, "").trimEnd(),
  "trailing spaces": (text) => text.replace(/(?<!\\)\n/g, "  \n"),
  "tabs and spaces swapped in scripts": (text, file) =>
    file.endsWith(".cs") ? text.replaceAll("    ", "\t") : text.replaceAll("\t", "    "),
  "a formatter's spaces": (text, file) =>
    /\.(godot|import)$/.test(file) ? text.replaceAll("=", " = ") : text.replace(/\{(fileID[^}]*)\}/g, "{ $1 }"),
  "paths in another case": (text) => text.replace(/res:\/\/\w/g, (start) => `res://${start.at(-1).toUpperCase()}`),
  "paths with backslashes": (text) => text.replace(/(res:\/\/\w+)\//g, "$1\\\\"),
};

describe.each(Object.entries(GAMES))("%s", async (_, files) => {
  const clean = await readFiles(files);
  const literals = valuesOf(clean).literals.filter(({ text }) => text);
  /** One file after each of its numbers has been changed. */
  function rewritten(all, file) {
    const content = Buffer.from(all[file]);
    const changes = literals
      .filter((each) => each.file === file)
      .map((literal) => ({ literal, to: literal.value + 0.125 }));
    const splices = splicesFor(content, changes);
    const result = spliced(content, splices);
    expect(content.equals(spliced(result, reversed(content, splices)))).toBe(true);
    return Buffer.from(result);
  }

  test("has a moving character, with numbers in several kinds of file", () => {
    expect(clean.characters[0].movement.paces).toMatchObject([{ certainty: "read" }, { certainty: "read" }]);
    expect(new Set(literals.map(({ file }) => file.split(".").at(-1))).size).toBeGreaterThan(2);
  });

  test.each(Object.entries(FORMS))("with %s reads the same, and a change keeps the form", async (_, save) => {
    const saved = eachText(files, save);
    expect(await readFiles(saved)).toEqual(clean);
    for (const file of new Set(literals.map((each) => each.file)))
      expect(rewritten(saved, file)).toEqual(Buffer.from(save(String(rewritten(files, file)), file)));
  });
});

const DAMAGE = {
  "a merge conflict": [
    (text) => text.replace(/\n(.*\n?)$/, "\n<<<<<<< HEAD\n$1=======\n$1>>>>>>> main\n"),
    /merge conflict/,
  ],
  "a Git LFS pointer": [() => "version https://git-lfs.github.com/spec/v1\nsize 9\n", /Git LFS pointer/],
  "nothing but zeros": [(text) => Buffer.alloc(text.length), /empty/],
  "carriage returns alone": [(text) => text.replaceAll("\n", "\r"), /carriage return/],
  "UTF-16 without its mark": [(text) => Buffer.from(text, "utf16le"), /byte order mark/],
};

describe.each(Object.entries(DAMAGE))("%s is named", (_, [damage, cause]) => {
  const files = [UNITY.scene, UNITY.controller, UNITY.script, META, STATS, ANIM, GODOT.player, GODOT.script, SPACE];
  test.each(files)("in %s", (file) => expectNamed(changed(file, damage), file, cause));
});

test.each([
  ["a base class", CS_BASE, DAMAGE["a merge conflict"][0], /merge conflict/],
  ["a base script", GD_BASE, DAMAGE["a merge conflict"][0], /merge conflict/],
  ["a slip in a base script", GD_BASE, (text) => `${text}var (\n`, /could not be parsed at line 11/],
  ["two GUIDs", `${UNITY.script}.meta`, DAMAGE["a merge conflict"][0], /merge conflict/],
  ["no GUID", `${UNITY.script}.meta`, () => "fileFormatVersion: 2\n", /no guid/],
  ["binary serialization", UNITY.controller, () => Buffer.from("\0\0\x01\x9c\0\0\0\x16\0\x002022.3"), /Force Text/],
  ["a decimal comma", UNITY.scene, (text) => text.replace("3.5", "3,5"), /write 3\.5/],
  [
    "a line out of place",
    UNITY.controller,
    (text) => text.replace("    m_Threshold: 1", "   m_Threshold: 1"),
    /not valid YAML/,
  ],
  ["no-break spaces", UNITY.controller, (text) => text.replace("  m_Childs", "\u00a0 m_Childs"), /no-break/],
  ["a state that was lost", UNITY.controller, (text) => text.replace(/(!u!1102 &)\d+/, "$15"), /does not hold/],
  ["an object twice", STATS, (text) => text + text.slice(text.indexOf("---")), /one id/],
  [
    "a name in Windows-1252",
    UNITY.script,
    (text) => Buffer.from(text.replaceAll("stick", "dirección"), "latin1"),
    /not UTF-8/,
  ],
])("%s is named in its file", (_, file, damage, cause) => expectNamed(changed(file, damage), file, cause));

test("a parameter's name in Windows-1252 is named, and in UTF-8 is read", async () => {
  const files = eachText(GAMES.unity, (text) => text.replace(/\bSpeed\b/g, "Célérité"));
  expect((await readFiles(files)).characters[0].movement.feeds).toContainEqual(
    expect.objectContaining({ parameter: "Célérité" }),
  );
  await expectNamed(
    { ...files, [UNITY.script]: Buffer.from(files[UNITY.script], "latin1") },
    UNITY.script,
    /not UTF-8/,
  );
});

test("paths with spaces and accents are found, though macOS stores the accents apart", async () => {
  const renamed = (text, form) => text.replace(/\b(player\/|rules\.gd)/g, "mön héros/$1".normalize(form));
  const entries = Object.entries(eachText(GAMES.godot, (text) => renamed(text, "NFC")));
  const game = await readFiles(Object.fromEntries(entries.map(([file, content]) => [renamed(file, "NFD"), content])));
  const [clean] = (await readFiles(GAMES.godot)).characters;
  expect([saidOf(game), valuesOf(game.characters[0].movement).key]).toEqual([[], valuesOf(clean.movement).key]);
});
