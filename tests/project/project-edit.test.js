import { describe, expect, test } from "vitest";
import { applyEdits, ConflictError, valueAt } from "../../project/file/edit.ts";
import { parseProject } from "../../project/file/parse.ts";

const BOOST = ["characters", "Pip", "tuning", "jump.boost"];
const edit = (path, value, was) => ({ path, value, was });
const withBoost = (value) => applyEdits(null, [edit(BOOST, value)]);

describe("applyEdits", () => {
  test("starts a new file with its version", () => {
    const expected = { version: 2, characters: { Pip: { tuning: { "jump.boost": 1.5 } } } };
    expect(withBoost(1.5)).toBe(`${JSON.stringify(expected, null, 2)}\n`);
  });

  test("keeps the comment of a file that holds nothing else", () => {
    expect(applyEdits("// ours", [edit(["character"], "A")])).toBe(
      '// ours\n{\n  "version": 2,\n  "character": "A"\n}\n',
    );
  });

  test("keeps the BOM, tabs, line endings, unknown keys and each comment's line", () => {
    const text = '\uFEFF{\r\n\t"version": 1,\r\n\t"notes":  [1,2] // ours\r\n}\r\n';
    expect(applyEdits(text, [edit(["files", "a"], {})])).toBe(
      '\uFEFF{\r\n\t"version": 1,\r\n\t"notes":  [1,2], // ours\r\n\t"files": {\r\n\t\t"a": {}\r\n\t}\r\n}\r\n',
    );
  });

  test.each([
    ['{ "version": 1 }', '{ "version": 1, "character": "A" }'],
    ['{ "version": 1, }', '{ "version": 1, "character": "A", }'],
    ['{\n    "version": 1,\n}', '{\n    "version": 1,\n    "character": "A",\n}'],
    ['{\n  "version": 1 // a, b\n  // end\n}', '{\n  "version": 1, // a, b\n  // end\n  "character": "A"\n}'],
  ])("adds a key to %j in its style, and takes it out again", (before, after) => {
    expect(applyEdits(before, [edit(["character"], "A")])).toBe(after);
    expect(applyEdits(after, [edit(["character"], undefined, "A")])).toBe(before);
  });

  test("keeps the comments around a key that it changes or removes", () => {
    const text = '{\n  // above\n  "character": "A", // beside\n  "version": 1\n}';
    expect(applyEdits(text, [edit(["character"], "B", "A")])).toBe(text.replace('"A"', '"B"'));
    expect(applyEdits(text, [edit(["character"], undefined, "A")])).toBe(
      '{\n  // above\n  // beside\n  "version": 1\n}',
    );
  });

  test("removes objects left empty, unless they hold a comment", () => {
    const removal = [edit(BOOST, undefined, 2)];
    expect(applyEdits(withBoost(2), removal)).toBe('{\n  "version": 2\n}\n');
    expect(applyEdits(withBoost(2).replace('"Pip": {', '"Pip": { // hero'), removal)).toMatch(
      /"Pip": \{ \/\/ hero\s+\}/,
    );
  });

  test("merges with a change to another key, and with the same change", () => {
    const merged = applyEdits(withBoost(2), [edit(["character"], "Pip"), edit(BOOST, 2, 1)]);
    expect(parseProject(merged).project).toMatchObject({
      character: "Pip",
      characters: { Pip: { tuning: { "jump.boost": 2 } } },
    });
  });

  test.each([
    [withBoost(2), 1, /\["jump\.boost"\] is now 2/],
    [withBoost(2), undefined, /is now 2/],
    ["{}", 1, /was removed/],
  ])("refuses to overwrite a change made meanwhile (%#)", (text, was, message) => {
    expect(() => applyEdits(text, [edit(BOOST, 3, was)])).toThrow(ConflictError);
    expect(() => applyEdits(text, [edit(BOOST, 3, was)])).toThrow(message);
  });

  test("compares objects by content, and tells null from nothing", () => {
    const path = ["characters", "Pip", "roles"];
    const text = applyEdits(null, [edit(path, { walk: "a", run: null })]);
    expect(applyEdits(text, [edit(path, undefined, { run: null, walk: "a" })])).not.toContain("roles");
    expect(() => applyEdits(text, [edit([...path, "run"], "b")])).toThrow(/is now null/);
  });

  test("refuses an edit that would break the file", () => {
    expect(() => applyEdits(null, [edit(["ignore"], 5)])).toThrow(/ignore: expected array/);
  });

  test("treats __proto__ as an ordinary key", () => {
    const path = ["characters", "__proto__", "tuning", "a"];
    const text = applyEdits(null, [edit(path, 1)]);
    expect(valueAt(JSON.parse(text), path)).toBe(1);
    expect({}.tuning).toBeUndefined();
  });
});

test("valueAt sees only a project's own keys", () => {
  expect(valueAt(parseProject(withBoost(2)).project, BOOST)).toBe(2);
  expect(valueAt({ characters: {} }, ["characters", "constructor"])).toBeUndefined();
  expect(valueAt({ character: "Pip" }, ["character", "length"])).toBeUndefined();
});
