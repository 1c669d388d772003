import { createMarkdownIt, parseMarkdown } from "@observablehq/framework/dist/markdown.js";
import { describe, expect, test } from "vitest";
import { sqlBlocks } from "../../cli/framework/sql-blocks.ts";
import { withoutComments } from "../../cli/notes/page-text.ts";
import { redirect } from "../../cli/notes/references.ts";
import { withCells } from "../../project/notes/cells.ts";
import { newNote, splitNote, withMark, withTitle } from "../../project/notes/front-matter.ts";
import { mergeNote } from "../../project/notes/merge.ts";

const NAMES = [
  "Walk_Loop (1)",
  `it's "so" \\ \\" fast\\`,
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it must stay text
  "`a` ``` ${alert(1)} $\\{x} \\${y}",
  "</script><img src='a.png' onerror=alert(1)><!-- x -->",
  "a\n```\n# b\n---\nreport: true\u2028c",
  "[x](a.png) **b** _c_ &amp; http://a.example a@b.example FileAttachment('a.png') #",
  "歩く, #1 ]",
];

const md = sqlBlocks(createMarkdownIt({}));
const AsyncFunction = (async () => {}).constructor;

/** A note's headings as HTML, and what each of its cells calls, as the page would have them. */
async function compiled(note) {
  const { text, used } = redirect(withoutComments(splitNote(note).body), "n.md", new Map([["a.png", "/notes/a.png"]]));
  const { title, body, code } = parseMarkdown(text, { md, path: "/notes/n" });
  const calls = [];
  const chart = (...given) => calls.push(given);
  const block = (_sql, _display, options) => (strings) => calls.push([options, ...strings]);
  for (const { node } of code) await AsyncFunction("chart", "gaitbenchSql", "sql", "display", node.input)(chart, block);
  return { title, tags: [...body.matchAll(/<(\w+)/g)].map(([, tag]) => tag).join(" "), calls, used: [...used] };
}

describe.each(NAMES)("the name %j", (name) => {
  test("stays text in a heading, a call, an attribute and a query", async () => {
    const sql = `SELECT '${name}'`;
    const note = withCells(newNote(name, name), name, [
      { call: "chart", name: "knee", options: { character: name, against: { [name]: [1, null] } } },
      { sql, attributes: { character: name, x: name, echo: false } },
    ]);
    expect(splitNote(note)).toMatchObject({ mark: false, character: name });
    expect(await compiled(note)).toEqual({
      title: name.replace(/\s+/g, " "),
      tags: "h1 h2 div observablehq div",
      used: [],
      calls: [
        ["knee", { character: name, against: { [name]: [1, null] } }],
        [{ character: name, x: name, display: false, chart: true }, sql],
      ],
    });
  });

  test("is read back from a mark and a title", () => {
    expect(splitNote(withMark("# A\n", [name, "Pip"])).mark).toEqual([name, "Pip"]);
    expect(splitNote(withTitle("Words\n", name))).toMatchObject({ title: name, mark: false });
  });
});

test.each([
  ['import { chart } from "gaitbench/notes";', false],
  ['chart("slide", { clip: "walk" }); A chart, of sorts.', false],
  ["const chart = Plot.plot();", true],
  ['import { a, chart } from "./mine.js";', true],
  ["function chart() {}", true],
])("after %j, a new cell imports its own function: %s", (code, imports) => {
  const note = withCells(code, "A", [{ call: "chart", name: "jump", options: {} }]);
  expect(note.slice(code.length)).toContain(
    imports ? '(await import("gaitbench/notes")).chart("jump")' : '\nchart("jump")',
  );
});

test.each(["# A\n", "---\ntitle: B\n# kept\ntags:\n  - x\n---\n# A\n", "---\nProse\n---\n", ""])(
  "marking and unmarking %j leaves it as it was",
  (text) => {
    expect(splitNote(withMark(text, true)).mark).toBe(true);
    expect(withMark(withMark(withMark(text, true), ["Pip"]), false)).toBe(text);
  },
);

test("unmarking takes out a list, and a second mark", () => {
  expect(withMark("---\nreport:\n  - Pip\ntitle: A\nreport: true\n---\nB", false)).toBe("---\ntitle: A\n---\nB");
});

test.each(["[Knight,\n  Mage]", "[Knight,\nMage]", "\n  - Knight\n\n  # and\n  - Mage", "\n- Knight\n# and\n- Mage"])(
  "a mark of %j names both, and is taken out whole",
  (list) => {
    const text = `---\nreport: ${list}\n# kept\ntitle: A\n---\nB`;
    expect(splitNote(text).mark).toEqual(["Knight", "Mage"]);
    expect(withMark(text, false)).toBe("---\n# kept\ntitle: A\n---\nB");
  },
);

test("a list that is not closed marks nothing", () => {
  expect(splitNote("---\nreport: [Knight,\nMage\n---\nB").mark).toBe(false);
});

test("unmarking keeps front matter that holds only remarks", () => {
  const unmarked = withMark("---\n# draft\nSeen by: the lead\nreport: true\n---\nB", false);
  expect(unmarked).toContain("# draft\nSeen by: the lead\n");
  expect(splitNote(unmarked)).toMatchObject({ mark: false, body: "B" });
});

test("a new title goes where the old one was", () => {
  expect(withTitle("---\nreport: true\n---\n\n# A\n\n# B\n", "C")).toBe("---\nreport: true\n---\n\n# C\n\n# B\n");
  expect(splitNote(withTitle("---\ntitle: A\n---\nText", "C")).title).toBe("C");
});

test.each([
  ["a mark", withMark("# A\n", true), withMark("# A\nmine\n", true)],
  ["an added cell", "# A\n\n## B\n", "# A\nmine\n\n## B\n"],
  ["the file's removal", null, "# A\nmine\n"],
  ["any other change", "# A\ntheirs\n", null],
])("unsaved text meets %s", (_, disk, merged) => {
  expect(mergeNote("# A\n", "# A\nmine\n", disk)).toBe(merged);
});
