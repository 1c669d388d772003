import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { NodeIO } from "@gltf-transform/core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { launchBrowser, openPage, serveFolder } from "../support/browser.js";
import { runCli, startOpen } from "../support/cli.js";
import { addToNote, button, cellErrors, rowsOf, source } from "../support/notes.js";
import { move } from "../support/pages.js";
import { copyDemo, tempFolder } from "../support/temp.js";

// biome-ignore lint/suspicious/noTemplateCurlyInString: it must stay text
const HOSTILE = 'it\'s "a" ``` ${alert(1)} </script><img src=x>';
const OPTIONS = { reducedMotion: "reduce", webgl: false, viewport: { width: 1280, height: 720 } };

const folder = copyDemo(tempFolder());
const pathOf = (name) => join(folder, "notes", name);
const read = (name) => readFileSync(pathOf(name), "utf8");
const js = (code) => `\`\`\`js\n${code}\n\`\`\`\n\n`;
let browser;
let server;

beforeAll(async () => {
  rmSync(pathOf("Why the feet slide.md"));
  const io = new NodeIO();
  const wave = await io.read(join(folder, "clips", "wave.glb"));
  wave.getRoot().listAnimations()[0].setName(HOSTILE);
  await io.write(join(folder, "clips", "odd.gltf"), wave);
  rmSync(join(folder, "clips", "wave.glb"));
  [browser, server] = await Promise.all([launchBrowser(), startOpen([folder])]);
});

afterAll(() => Promise.all([browser?.close(), server?.stop()]));

/** Writes a note, and opens its page. */
async function visitNote(name, text, options) {
  writeFileSync(pathOf(`${name}.md`), text);
  onTestFinished(() => rmSync(pathOf(`${name}.md`), { force: true }));
  const url = `${server.url}notes/${name}.html`;
  await expect.poll(async () => (await fetch(url)).status).toBe(200);
  return openPage(browser, url, { ...OPTIONS, ...options });
}

test("a chart and a query are added to a note, which is edited and marked, and works in the report under a sub-path", async () => {
  const page = await openPage(browser, `${server.url}clips.html`, OPTIONS);
  await page.getByRole("cell", { name: HOSTILE }).click();
  await page.locator(".gb-described", { hasText: HOSTILE }).waitFor();
  const knee = page.locator("div:has(> [data-figure=knee])");
  const ticks = (chart) => chart.locator('[aria-label="y-axis tick label"]').textContent();
  await button(await addToNote(knee, "Turning"), "Stay here").click();
  const kneeTicks = await ticks(knee);

  await page.getByRole("link", { name: "Query", exact: true }).click();
  await page.waitForSelector(".gb-query[data-state=done]");
  const quoted = `'${HOSTILE.replaceAll("'", "''")}'`;
  const sql = `SELECT segment, slide_mps, regexp_extract('a12', '\\d+') AS digits, ${quoted} AS odd\nFROM segments WHERE segment = 'pivot'`;
  await page.getByLabel("SQL").fill(sql);
  await button(page, "Run").click();
  await page.getByRole("cell", { name: "pivot" }).waitFor();
  const queried = await rowsOf(page.locator(".gb-query-table"));
  expect(queried).toEqual([["pivot", expect.any(String), "12", HOSTILE]]);
  await (await addToNote(page.locator(".gb-query-editor"))).getByRole("link", { name: "Open the note" }).click();

  await button(page, "Edit").click();
  await expect.poll(() => source(page).inputValue()).toContain("# Turning");
  await source(page).fill(
    `${await source(page).inputValue()}\nA turn is the worst part.\n\n${js('slider("turn.time")')}`,
  );
  await page.locator("main").getByText("A turn is the worst part.").waitFor();
  expect(read("Turning.md")).not.toContain("worst part");
  await page.keyboard.press("Control+s");
  await expect.poll(() => read("Turning.md")).toContain("worst part");
  expect(read("Turning.md")).not.toContain("report:");
  await page.getByLabel("Include in the report").check();
  await expect.poll(() => read("Turning.md")).toContain("report: true");

  writeFileSync(pathOf("private.md"), "# Private");
  const out = join(tempFolder(), "site");
  expect(await runCli(["report", folder, "--out", out])).toMatchObject({ status: 0 });
  expect(readdirSync(join(out, "notes"))).toEqual(["turning.html"]);
  const site = await serveFolder(out);
  onTestFinished(site.close);
  const report = await openPage(browser, `${site.url}clips.html`, OPTIONS);
  await report.locator(".gb-clip-charts svg").first().waitFor();
  expect(await report.locator(".gb-add-note, .gb-new-note").count()).toBe(0);
  await button(report, /^Notes/).click();
  await report.getByRole("link", { name: "Turning" }).click();
  await report.getByRole("heading", { name: HOSTILE }).waitFor();
  expect(await ticks(report.locator("[data-figure=knee]"))).toBe(kneeTicks);
  const rows = () => rowsOf(report.locator(".gb-query-table"));
  await expect.poll(rows).toEqual(queried);
  const bar = () => report.locator('.gb-note-query [aria-label="x-axis tick label"]').textContent();
  const before = await bar();
  await move(report, "Turn time", 0.6);
  await expect.poll(async () => (await rows())[0]?.[1] ?? queried[0][1]).not.toBe(queried[0][1]);
  expect(await bar()).not.toBe(before);
  expect(await cellErrors(report)).toEqual([]);
  expect(await report.locator("img, .gb-note-tools, textarea").count()).toBe(0);
});

test("each cell's error shows in that cell, and the others run", async () => {
  const broken = {
    SyntaxError: js("const = 1"),
    "nothing is not defined": js("nothing + 1"),
    'It imports "three"': js('import "three";'),
    'It uses "gone.csv"': js('FileAttachment("gone.csv").csv()'),
    'It uses "gone.png"': "![](gone.png)\n\n",
    '"nope" not found': "```sql\nSELECT nope FROM clips\n```\n\n",
    'The nearest is "jump"': js('chart("jmup")'),
    '"Nobody" is not a character': js('chart("knee", { character: "Nobody" })'),
    "turn.time": js('slider("turn.tim")'),
  };
  const working = `${js('const least = view(Inputs.range([0, 3], { label: "Least", value: 0.1 }));\nconst end = "</script><!--";')}
\`\`\`sql id=[{n}]\nSELECT count(*) AS n FROM clips WHERE speed_mps > \${least}\n\`\`\`\n\n\${n} clips move. \${end}\n`;
  const page = await visitNote("errors", Object.values(broken).join("") + working, { allow: [/^console: /] });
  await page.getByText(/^[1-9] clips move\. <\/script><!--$/).waitFor();
  await expect.poll(() => cellErrors(page)).toEqual(Object.keys(broken).map((text) => expect.stringContaining(text)));
  await page.getByRole("spinbutton", { name: "Least" }).fill("3");
  await page.getByText("0 clips move.").waitFor();
});

test("unsaved text survives a reload, a mark and a change on disk", async () => {
  const page = await visitNote("draft", "# Draft\r\n\r\nFirst.\r\n");
  const requested = [];
  page.on("request", (request) => requested.push(request.url()));
  await button(page, "Edit").click();
  await expect.poll(() => source(page).inputValue()).toBe("# Draft\n\nFirst.\n");
  await source(page).fill("# Draft\n\nMine.\n");
  await page.reload();
  await page.locator("main").getByText("Mine.").waitFor();
  await page.getByLabel("Include in the report").check();
  await expect.poll(() => read("draft.md")).toBe("---\r\nreport: true\r\n---\r\n\r\n# Draft\r\n\r\nFirst.\r\n");
  await expect.poll(() => source(page).inputValue()).toBe("---\nreport: true\n---\n\n# Draft\n\nMine.\n");

  writeFileSync(pathOf("draft.md"), "# Draft\n\nTheirs.\n");
  await source(page).press("Control+s");
  await button(page, "Keep both").click();
  await page.locator("main").getByText("Theirs.").waitFor();
  expect([read("draft.md"), read("draft (my version).md"), await source(page).inputValue()]).toEqual([
    "# Draft\n\nTheirs.\n",
    "# Draft (my version)\n\nMine.\n",
    "# Draft\n\nTheirs.\n",
  ]);
  expect(existsSync(join(folder, "gaitbench.json"))).toBe(false);
  expect(requested.filter((url) => /duckdb/.test(url))).toEqual([]);
});

test("a note is made, filled from the Insert menu, renamed, deleted and brought back", async () => {
  const page = await openPage(browser, `${server.url}clips.html`, OPTIONS);
  await page.locator(".gb-described").waitFor();
  await button(page, /^Notes/).click();
  await button(page, "New note…").click();
  await page.getByLabel("Title").fill("Why: slide?");
  await page.keyboard.press("Enter");
  await expect.poll(() => source(page).inputValue()).toBe("# Why: slide?\n\n");
  const insert = page.getByLabel("Insert");
  for (const label of (await insert.locator("option").allTextContents()).slice(1)) await insert.selectOption({ label });
  await page
    .locator("main")
    .getByText(/It slides most in pivot, at \d/)
    .waitFor();
  await page.locator(".gb-note-query svg").first().waitFor();
  expect(await cellErrors(page)).toEqual([]);

  await button(page, "Rename…").click();
  await page.getByLabel("Title").fill("Slide");
  await page.keyboard.press("Enter");
  await page.waitForURL(/notes\/slide\.html/);
  await expect.poll(() => source(page).inputValue()).toMatch(/^# Slide\n.*It slides most/s);
  expect([read("Slide.md"), existsSync(pathOf("Why_ slide_.md"))]).toEqual(["# Slide\n\n", false]);

  await button(page, "Delete…").click();
  await button(page, "Delete").click();
  await page.getByText('"Slide" is no longer in notes/.').waitFor();
  expect(existsSync(pathOf("Slide.md"))).toBe(false);
  await button(page, "Bring it back").click();
  await page
    .locator("main")
    .getByText(/It slides most in pivot/)
    .waitFor();
  expect(read("Slide.md")).toMatch(/^# Slide\n.*It slides most/s);
});
