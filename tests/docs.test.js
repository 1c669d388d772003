import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { parseCourse } from "../project/file/course-file.ts";
import { parseProject } from "../project/file/parse.ts";
import { referenceFiles } from "../tools/scripts/reference.ts";
import { bakeTable, sheet } from "./features/creatures/tables.js";
import { CHECKOUT } from "./support/cli.js";

const doc = (name) => readFileSync(join(CHECKOUT, "docs", name), "utf8");
const example = (name) => /```jsonc?\n(.*?)```/s.exec(doc(name))[1];

test.each(Object.entries(referenceFiles()))("%s is as `npm run docs` writes it", (name, text) => {
  expect(doc(name)).toBe(text);
});

test("the example creature is read without complaint", async () => {
  const { files, problems } = await bakeTable(example("creatures.md"), { "stool.png": sheet() });
  expect([files[0].rig.legs.length, problems]).toEqual([2, []]);
});

test("the example project file and course are read without complaint", () => {
  expect(parseProject(example("project-file.md"))).toMatchObject({ project: { character: "Knight" }, warnings: [] });
  expect(parseProject(example("character.md")).warnings).toEqual([]);
  expect(parseProject(example("encounters.md")).warnings).toEqual([]);
  expect(parseCourse(example("courses.md"), "example").segments).toHaveLength(3);
});

test("every link in the manual leads to a file, and to a heading of it", () => {
  const pages = ["README.md", "CHANGELOG.md", ...readdirSync(join(CHECKOUT, "docs")).map((name) => `docs/${name}`)];
  const prose = (path) => readFileSync(path, "utf8").replace(/^(`{3,}).*?^\1/gms, "");
  const anchorsOf = (path) =>
    [...prose(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const broken = pages
    .filter((page) => page.endsWith(".md"))
    .flatMap((page) =>
      [
        ...prose(join(CHECKOUT, page))
          .replace(/`[^`\n]*`/g, "")
          .matchAll(/\]\(<?(?!https:)([^)#>]*)>?(?:#([^)]+))?\)/g),
      ].flatMap(([link, file, anchor]) => {
        const target = file ? join(CHECKOUT, dirname(page), file) : join(CHECKOUT, page);
        return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor)) ? [] : [`${page}: ${link}`];
      }),
    );
  expect(broken).toEqual([]);
});
