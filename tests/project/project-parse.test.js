import { describe, expect, test } from "vitest";
import { InputError } from "../../core/errors.ts";
import { parseProject } from "../../project/file/parse.ts";

describe("parseProject", () => {
  test.each([null, "", " \r\n", "\uFEFF", "// nothing yet\n", "{}"])("reads %j as the empty project", (text) => {
    expect(parseProject(text)).toEqual({ project: { version: 2 }, warnings: [] });
  });

  test("accepts comments, trailing commas, a BOM and pasted no-break spaces", () => {
    const text = '\uFEFF// mine\n{\u00A0"version": 1, /* why */ "ignore": ["a\u00A0b",], }';
    expect(parseProject(text)).toEqual({ project: { version: 1, ignore: ["a\u00A0b"] }, warnings: [] });
  });

  test.each([
    ['{\n"version": 1\n"character": "a"}', /gaitbench\.json, line 3.*comma is missing/],
    ['{\r\n"version": 1,\r\n', /line 3.*(closing \}|key in double quotes)/],
    ["{\n“version”: 1}", /line 2.*straight double quotes/],
    ['{"ignore": ["old\\walks"]}', /forward slashes/],
    ['{"character": "a",\n"character": "b"}', /line 2: "character" appears twice/],
    ['{\n<<<<<<< HEAD\n"version": 1', /line 2: it has an unresolved merge conflict/],
    ["[]", /must hold one object/],
    ['{"version": 3, "characters": 7}', /version 3.*Update Gaitbench/],
    ['{"version": "1"}', /version: expected one of 1\|2/],
    ['{\n"ignore": "old"}', /line 2: ignore: expected array/],
    ['{"files": {"a.fbx": {\n"rig": {"up": "Z"}}}}', /line 2: files\["a\.fbx"\]\.rig\.up: expected one of/],
    ['{"characters": {"A": {"tuning": {"jump.boost": [1]}}}}', /\["jump\.boost"\]: expected number or string/],
    ['{"files": {"a": {"clips": {"b": {"ranges": {"c": {"from": 2, "to": 1}}}}}}}', /ranges\.c: "to" must be later/],
    ['{"files": {"a": {"clips": {"b": {"ranges": {\n"c": {"from": 2}}}}}}}', /line 2: .*c\.to: expected number/],
  ])("names the place and the cause in %j", (text, message) => {
    expect(() => parseProject(text)).toThrow(InputError);
    expect(() => parseProject(text)).toThrow(message);
  });

  test("refuses endless nesting without a crash", () => {
    expect(() => parseProject("[".repeat(200_000))).toThrow(/nested too deeply/);
  });

  test("warns of unknown keys at any depth, and reads the rest", () => {
    const { project, warnings } = parseProject(`{
      "$schema": "x", "ingore": [],
      "characters": { "Pip": { "roles": { "wlak": "a", "run": "b" } } },
      "files": { "a.fbx": { "rig": { "legs": { "left": { "toes": "t" } } } } }
    }`);
    expect(warnings).toEqual([
      'gaitbench.json, line 2: unknown key ingore is ignored. Did you mean "ignore"?',
      'gaitbench.json, line 3: unknown key characters.Pip.roles.wlak is ignored. Did you mean "walk"?',
      'gaitbench.json, line 4: unknown key files["a.fbx"].rig.legs.left.toes is ignored. Did you mean "toe"?',
    ]);
    expect(project.characters.Pip.roles).toEqual({ run: "b" });
  });

  test("keeps names such as constructor and __proto__ harmless", () => {
    const { project, warnings } = parseProject(
      '{"toString": 1, "characters": {"__proto__": {"tuning": {"a": 1}}, "constructor": {"tuning": {"b": 2}}}}',
    );
    expect(warnings).toHaveLength(2);
    expect(Object.keys(project.characters)).toEqual(["constructor"]);
    expect(project.characters.constructor.tuning.b).toBe(2);
    expect(project.characters.valueOf).toBeUndefined();
    expect(project.characters.tuning).toBeUndefined();
    expect({}.tuning).toBeUndefined();
  });
});
