import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { addressesOf } from "../../cli/notes/addresses.ts";
import { listNoteFiles } from "../../cli/notes/folder.ts";
import { withoutComments } from "../../cli/notes/page-text.ts";
import { redirect, WITHHELD_NOTE } from "../../cli/notes/references.ts";
import { splitNote } from "../../project/notes/front-matter.ts";
import { tempFolder } from "../support/temp.js";

test("every name gets a plain address of its own, which cannot be a data loader or a route", () => {
  const names = [
    "A b.md",
    "a-b.md",
    "Café/Été.MD",
    "走る.md",
    "歩く.md",
    "x.csv.js",
    "p.md.sh",
    "[id].md",
    "50%#?.png",
  ];
  const addresses = addressesOf(names);
  expect(new Set(addresses.values()).size).toBe(names.length);
  for (const address of addresses.values()) expect(address).toMatch(/^\/notes\/(files\/)?[a-z0-9-]+\.[a-z0-9]+$/);
  expect([addresses.get("A b.md"), addresses.get("Café/Été.MD")]).toEqual(["/notes/a-b.md", "/notes/cafe-ete.md"]);
});

const ADDRESSES = new Map([
  ["sub/é (1).png".normalize("NFD"), "/notes/files/e.png"],
  ["it's.csv", "/notes/files/i.csv"],
  ["Other note.md", "/notes/other.md"],
]);

test.each([
  ["![x](é (1).png)", "![x](/notes/files/e.png)"],
  ['![x](<./é (1).png> "t")', '![x](</notes/files/e.png> "t")'],
  ['![x](%C3%A9%20(1).PNG "t")', '![x](/notes/files/e.png "t")'],
  ["[![x](é (1).png)](../Other%20note.md#top)", "[![x](/notes/files/e.png)](/notes/other.html#top)"],
  ["[label]: ../Other note.md", "[label]: /notes/other.html"],
  ["<img src='é (1).png'>", "<img src='/notes/files/e.png'>"],
  [`FileAttachment("../it's.csv")`, 'FileAttachment("/notes/files/i.csv")'],
  ['import { table } from "gaitbench/notes";', 'import { table } from "/components/notes.js";'],
])("redirects %s", (source, text) => {
  expect(redirect(source, "sub/note.md", ADDRESSES).text).toBe(text);
});

test("leaves alone what is not a path to a file of notes/", () => {
  const source = `[a](/tune) [b](https://example.com/it's.csv) [c](#top) ![d](../it's.csv) [e](100%) from "it's.csv"`;
  expect(redirect(source, "note.md", ADDRESSES)).toEqual({ text: source, used: new Set() });
});

test("only the title and the mark are kept of front matter", () => {
  expect(splitNote('---\r\ntitle: "A: b"\r\nstyle: x.css\r\n---\r\nText')).toEqual({
    title: "A: b",
    mark: false,
    body: "Text",
  });
  expect(splitNote("---\nProse\n---\n")).toEqual({ title: null, mark: false, body: "---\nProse\n---\n" });
});

test.each([
  ["report: true", true],
  ["report: Yes # for the team", true],
  ["report: false", false],
  ["report:", false],
  ["report: []", false],
  ["# report: true\ntitle: x", false],
  ["other:\n  report: true", false],
  ["report: Sir Pip", ["Sir Pip"]],
  [`report: [Pip, "a, #1", 'true']`, ["Pip", "a, #1", "true"]],
  ["report:\n  - Pip\n  - hero 2\ntags:\n  - x", ["Pip", "hero 2"]],
])("the mark of %j is %j", (fields, mark) => {
  expect(splitNote(`---\n${fields}\n---\nreport: true`).mark).toEqual(mark);
});

test.each([
  "[Boss](Boss.md)",
  '[The *Boss* [1]](<Boss.md#Boss> "Boss")',
  "[The\nBoss](./boss.md)",
  '<a class="x" href="Boss.md">Boss</a>',
  "[Boss][b]\n\n[B]: Boss.md",
  '[Boss]\n\n[boss]: Boss.md "Boss"',
])("a link to a note that is left out loses its words: %j", (link) => {
  const { text } = redirect(`[a](/tune) ${link}`, "note.md", new Map([["Boss.md", WITHHELD_NOTE]]));
  expect(text.trim()).toBe("[a](/tune) (a note that is not in this report)");
});

test("a note's comments are dropped, except in code", () => {
  const code = "`<!-- a -->`\n```html\n<!-- b -->\n```\n";
  expect(withoutComments(`x<!-- \`c\`\nd -->y\n${code}<!-- e -->`)).toBe(`xy\n${code}`);
});

test.skipIf(process.platform === "win32")("hidden files, and links out of notes/, are not notes' files", async () => {
  const root = tempFolder({ "notes/a.md": "", "notes/.env": "", "notes/sub/._a.md": "", "notes2/secret.md": "" });
  symlinkSync(join(root, "notes2", "secret.md"), join(root, "notes", "file.md"));
  symlinkSync(join(root, "notes2"), join(root, "notes", "folder"));
  expect((await listNoteFiles(root)).map(({ name }) => name)).toEqual(["a.md"]);
  const linked = tempFolder();
  symlinkSync(join(root, "notes2"), join(linked, "notes"));
  expect(await listNoteFiles(linked)).toEqual([]);
});
