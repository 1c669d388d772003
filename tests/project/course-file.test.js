import { expect, test } from "vitest";
import { parseCourse } from "../../project/file/course-file.ts";

test("a course may have comments and pasted no-break spaces", () => {
  const text = '// mine\r\n{\u00a0"version": 1, "segments": [{ "name": "a", "duration_s": 1 },] }';
  expect(parseCourse(text, "mine.json").segments).toMatchObject([{ name: "a", duration_s: 1 }]);
});

test.each([
  ["", /mine\.json: it is empty/],
  ["[".repeat(200_000), /mine\.json is nested too deeply/],
  ['{ "version": {} }', /mine\.json: version/],
  ['{ "version": 1,\n"version": 1 }', /mine\.json, line 2: "version" appears twice/],
  [
    '{ "version": 1, "segments": [{ "name": "a", "duration_s": 3000 }, { "name": "b", "duration_s": 601 }] }',
    /limit of 3600 s/,
  ],
])("one that cannot be run is refused with its cause (%#)", (text, cause) => {
  expect(() => parseCourse(text, "mine.json")).toThrow(cause);
});
