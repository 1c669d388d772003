import { beforeAll, expect, test } from "vitest";
import { locate } from "../../cli/files/locate.ts";
import { Notebook } from "../../cli/notes/notebook.ts";
import { buildSiteIfStale } from "../../tools/build/fresh.js";
import { tempFolder } from "../support/temp.js";

beforeAll(buildSiteIfStale, 120_000);

const cell = (code) => `\`\`\`js\n${code}\n\`\`\`\n`;

/** What a report makes of notes/a.md. */
async function published(text, files = {}) {
  const named = Object.entries({ "a.md": text, ...files }).map(([name, content]) => [`notes/${name}`, content]);
  const notebook = new Notebook({ location: locate(tempFolder(Object.fromEntries(named))), set: {}, live: false }, [
    "a.md",
  ]);
  await notebook.update();
  const { assets, ...notes } = notebook.notes;
  return { ...notes, urls: [...assets.values()].map(({ url }) => url.replace(/-\w{8}\.\w{8}/, "")).sort() };
}

test("a file is published if a page or its scripts use it, and not if it is only mentioned", async () => {
  const { urls, problems } = await published(
    `![](shown.png)\n\n${cell('import "./x.js";\n// FileAttachment("old.csv")')}`,
    {
      "x.js": 'import "./y.js";',
      "y.js": 'import "./x.js"; import { FileAttachment } from "observablehq:stdlib"; FileAttachment("deep.csv");',
      "shown.png": "a",
      "old.csv": "b",
      "deep.csv": "c",
    },
  );
  expect(problems).toEqual([]);
  expect(urls).toEqual([
    "/_file/notes/files/deep.csv",
    "/_file/notes/files/shown.png",
    "/_import/notes/files/x.js",
    "/_import/notes/files/y.js",
  ]);
});

test.each([
  ["![](gone.png)", 'It uses "gone.png"'],
  ['<a href="gone.csv" download>words</a>', 'It uses "gone.csv"'],
  ['<script type="module" src="./bad.js"></script>', '"bad.js", which is not a .js file that parses'],
  [cell('FileAttachment("/data/findings.html")'), "data/findings.html"],
  [cell('FileAttachment("other.csv"); FileAttachment("gone.csv");'), 'It uses "gone.csv"'],
  [cell("const = 1"), "SyntaxError"],
  ["```sql id=1x\nSELECT 1\n```", "SyntaxError"],
  [cell('import "./bad.js";'), '"bad.js", which is not a .js file that parses'],
  [cell('import "three";'), 'It imports "three"'],
  [cell("_.sum([1])"), "It needs lodash"],
  ["```jsx\n1\n```", "It needs react"],
])("%j gives way to a message and publishes no file, and the rest of the note stays", async (text, cause) => {
  const { urls, problems, pages } = await published(`![](shown.png)\n\n${text}`, {
    "shown.png": "a",
    "other.csv": "b",
    "bad.js": "(",
  });
  expect(problems).toEqual([expect.stringContaining(cause)]);
  expect([urls, pages.map(({ path }) => path)]).toEqual([["/_file/notes/files/shown.png"], ["/notes/a"]]);
});

test("only a note that has a query loads the database, and a report has no editor", async () => {
  const loaded = async (text) => (await published(text)).pages[0].preloads.join(" ");
  expect(await loaded(cell('chart("slide")'))).toMatch(/notes\.js/);
  expect(await loaded(cell('chart("slide")'))).not.toMatch(/note-sql|duckdb|arrow|note-editor/);
  expect(await loaded("```sql\nSELECT 1\n```")).toMatch(/note-sql/);
  expect(await loaded(cell("const chart = 1;") + cell("chart"))).not.toMatch(/notes\.js/);
});

test("the libraries that come with Gaitbench need no import, and links hold under a sub-path", async () => {
  const { problems, pages } = await published(
    `[a](/tune#x) [b](/) [c](#top)\n\n${cell("[Plot, d3, aq, Inputs, html, sql]")}`,
  );
  expect(problems).toEqual([]);
  const links = pages[0].nodes.flatMap(({ value }) => [...value.matchAll(/href="(.*?)"/g)].map(([, href]) => href));
  expect(links).toEqual(["../tune.html#x", "../", "#top"]);
});

test("a note for one character does not publish that it opens on another", async () => {
  const code = async (mark) =>
    JSON.stringify((await published(`---\ncharacter: Boss\nreport: ${mark}\n---\nText`)).pages[0].cells);
  expect(await code("[Pip]")).not.toContain("Boss");
  expect(await code("[Pip, boss]")).toContain("Boss");
});
