// One report, built with --no-mesh, of the demo with awkward clip names and notes of every kind.

import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { NodeIO } from "@gltf-transform/core";
import { encode } from "fast-png";
import { afterAll, beforeAll, expect, test } from "vitest";
import { openProject } from "../../cli/baking/open-project.ts";
import { locate } from "../../cli/files/locate.ts";
import { unpackSite } from "../../project/site.ts";
import { launchBrowser, openPage, serveFolder } from "../support/browser.js";
import { CHECKOUT, runCli } from "../support/cli.js";
import { move, picture, stageReady } from "../support/pages.js";
import { copyDemo, tempFolder } from "../support/temp.js";

const HOSTILE = `=SUM(1) "a" 'b' </script><img src=x onerror=alert(1)>`;
const SECRET = "not for the report";
const js = (code) => `\`\`\`js\n${code}\n\`\`\`\n\n`;
const ran = join(tempFolder(), "ran");
const SCRIPT = `process.getBuiltinModule("fs").writeFileSync(${JSON.stringify(ran)}, "")`;
const BROKEN = {
  "loader.md": js('FileAttachment("made.csv").csv()'),
  "outside.md": js('FileAttachment("../secret.txt").text()'),
  "library.md": "```dot\ndigraph { a -> b }\n```",
  "package.md": js('import "three";'),
  "script.md": js('import "./torn.js";'),
  "syntax.md": js("const = 1"),
};
const NOTES = {
  ...BROKEN,
  "made.csv.js": SCRIPT,
  "page.md.js": SCRIPT,
  "matter.md": `---js\n{ title: ${SCRIPT.replace(JSON.stringify(ran), "'ran'")} + "a".repeat(9) }\n---\nText`,
  "style.md": "---\nstyle: look.css\n---\nText",
  "look.css": '@import "../secret.css";',
  "torn.js": "export const =",
  "unused.txt": SECRET,
  "歩き方/図 1.png": encode({ width: 40, height: 1, data: new Uint8Array(160) }),
  "歩き方/données.csv": "goal\n0.7\n",
  "歩き方/my helper.js": "export const twice = (x) => 2 * x;",
  "歩き方/名前.md": `# <b>Names</b> & co\n\n![figure](図 1.png) [data](données.csv) [demo](../Why%20the%20feet%20slide.md)\n\n${js(
    'import { table } from "gaitbench/notes";\nimport { twice } from "./my helper.js";\nconst findings = table("findings");\nconst [{ goal }] = await FileAttachment("données.csv").csv();',
  )}Goal \${twice(goal)} for \${findings.map(({ clip }) => clip).join(" ")}`,
};

const marked = (text) =>
  text.startsWith("---") ? text.replace("\n", "\nreport: true\n") : `---\nreport: true\n---\n${text}`;
const project = copyDemo(
  tempFolder({
    ...Object.fromEntries(
      Object.entries(NOTES).map(([name, text]) => [`notes/${name}`, name.endsWith(".md") ? marked(text) : text]),
    ),
    "secret.txt": SECRET,
    "secret.css": `a::after { content: "${SECRET}" }`,
  }),
);
const out = join(tempFolder(), "site");
let browser;
let site;
let built;

beforeAll(async () => {
  const io = new NodeIO();
  const walk = await io.read(join(project, "clips", "walk.glb"));
  walk.getRoot().listAnimations()[0].setName(HOSTILE);
  await io.write(join(project, "clips", "walk.gltf"), walk);
  rmSync(join(project, "clips", "walk.glb"));
  const Pip = { roles: { walk: HOSTILE }, tuning: { "turn.time": 0.05 } };
  writeFileSync(join(project, "gaitbench.json"), JSON.stringify({ version: 1, characters: { Pip } }));
  built = await runCli(["report", project, "--no-mesh", "--out", out]);
  [browser, site] = await Promise.all([launchBrowser(), serveFolder(out)]);
});

afterAll(() => Promise.all([browser?.close(), site?.close()]));

const visit = (path, options) =>
  openPage(browser, site.url + path, { reducedMotion: "reduce", webgl: false, ...options });
const published = () => readdirSync(out, { recursive: true }).filter((file) => statSync(join(out, file)).isFile());
const holding = (needles) =>
  published().filter((file) => {
    const bytes = readFileSync(join(out, file));
    return needles.some((needle) => bytes.includes(needle));
  });
const time = async (page) => Number(await page.getByLabel("Time", { exact: true }).inputValue());
const sha256 = (file) =>
  createHash("sha256")
    .update(readFileSync(join(project, file)))
    .digest("hex");

test("a finding is one click from its moment, and its evidence is drawn when it is opened", async () => {
  const page = await visit("overview.html", { webgl: true });
  await stageReady(page);
  const before = await picture(page);
  const finding = page.locator("[data-id=slow-wind-up]");
  await finding.getByRole("button", { name: "Show at 0.35 s" }).click();
  await expect.poll(() => time(page)).toBeCloseTo(0.35, 1);
  expect(await page.locator(".gb-hero [aria-pressed=true]").textContent()).toBe("jump");
  expect((await picture(page)).equals(before)).toBe(false);

  expect(await page.locator(".gb-evidence svg").count()).toBe(0);
  await finding.getByRole("button", { name: "Evidence" }).click();
  expect(await finding.locator("svg").textContent()).toContain("wind-up");
});

test("a finding about the course shows the course, at its worst step", async () => {
  const page = await visit("overview.html");
  await page.locator("[data-id=worst-transition]").getByRole("button", { name: "Show at" }).click();
  await expect.poll(() => time(page)).toBeCloseTo(14.03, 1);
  await page.getByRole("group", { name: "The character on the island" }).waitFor();
  await page.getByRole("button", { name: "run", exact: true }).click();
  await page.getByRole("group", { name: "The character playing the chosen clip" }).waitFor();
});

test("a muted finding stays in its place with its reason, and is listed apart at the next visit", async () => {
  const page = await visit("overview.html");
  const finding = page.locator("[data-id=slow-wind-up]");
  await finding.getByRole("button", { name: "Mute" }).click();
  await finding.getByLabel("Reason").fill(HOSTILE);
  await finding.getByRole("button", { name: "Mute" }).click();
  expect(await finding.locator("q").textContent()).toBe(HOSTILE);
  expect(await page.getByRole("region", { name: "Muted" }).count()).toBe(0);
  await page.reload();
  expect(await page.getByRole("region", { name: "Muted" }).locator("q").textContent()).toBe(HOSTILE);
  expect(await finding.count()).toBe(1);
  await finding.getByRole("button", { name: "Unmute" }).click();
  await finding.getByRole("button", { name: /^Mute/ }).waitFor();
  expect(await finding.locator("q").count()).toBe(0);
});

test("the Overview sets the defaults against the tuned values, and gives the inputs' hashes", async () => {
  const page = await visit("overview.html");
  expect((await page.locator('[data-name="turn.time"] td').nth(2).textContent()).trim()).toBe("0.05");
  await page.getByText(sha256("gaitbench.json")).waitFor();
  await page.getByRole("link", { name: "One file to print or send" }).click();
  await page.waitForURL(`${site.url}findings.html`);
});

test("findings.html opens from disk, with charts and hashes, and asks for nothing", async () => {
  const page = await openPage(browser, pathToFileURL(join(out, "findings.html")).href);
  expect(await page.locator("[data-reader=programmer]").textContent()).toContain(`Walk${HOSTILE}0.62`);
  expect(await page.locator("article svg").count()).toBeGreaterThan(1);
  expect(await page.locator('script, [src]:not([src^="data:"]), [href]:not([href^="data:"])').count()).toBe(0);
  expect(
    await page
      .locator("img")
      .first()
      .evaluate((image) => image.naturalWidth),
  ).toBeGreaterThan(0);
  const lines = (await page.locator("pre").textContent()).trim().split("\n");
  for (const file of ["Pip.glb", "clips/walk.gltf", "clips/walk.bin", "gaitbench.json"])
    expect(lines).toContain(`${sha256(file)}  ${file}`);
});

test("--no-mesh leaves out every byte of the mesh, and changes no figure", async () => {
  const { glb } = (await openProject(locate(project))).library.characters[0].body.mesh;
  const samples = [0.1, 0.3, 0.5, 0.7, 0.9].map((fraction) =>
    Buffer.from(glb.subarray(fraction * glb.length).slice(0, 2048)),
  );
  expect(holding(samples)).toEqual([]);
  const bake = published().find((file) => /bake\.\w+\.bin$/.test(file));
  const { blobs, bake: stored } = unpackSite(new Uint8Array(readFileSync(join(out, bake))));
  const frames = stored.files.flatMap(({ clips }) => clips.map(({ blob }) => blob.id));
  expect(blobs.filter(([id, bytes]) => bytes.length > 0 && !frames.includes(id))).toEqual([]);

  const page = await visit("overview.html", { webgl: true });
  await stageReady(page);
  expect(await page.locator(".gb-title").textContent()).toMatch(/^Pip m tall.*8 clips.*drawn as a mannequin/);
  expect(await page.locator(".gb-answers").textContent()).toMatch(/at 0\.62 m\/s.*at 2\.10 m\/s/s);
});

test("no file holds an absolute path, or anything that no note shows, and nothing in notes/ was run", () => {
  expect(holding([CHECKOUT, process.env.GAITBENCH_TEST_ROOT, SECRET, "aaaaaaaaa |"])).toEqual([]);
  expect(existsSync(ran)).toBe(false);
});

test("each broken note is named, on its page and by the command", async () => {
  expect(built.status).toBe(1);
  const named = [...built.stderr.matchAll(/^error: notes\/(\w+\.md)/gm)].map(([, name]) => name);
  expect(named).toEqual(Object.keys(BROKEN).sort());
  const page = await visit("notes/library.html", { allow: [/needs @viz-js/] });
  expect(await page.locator(".observablehq--error").textContent()).toMatch(/needs @viz-js\/viz/);
});

test("a note has its image, data, script and links under a sub-path, and the demo's follows its slider", async () => {
  const page = await visit("clips.html", { viewport: { width: 360, height: 700 } });
  await page.getByRole("button", { name: "Notes" }).click();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  await page.getByRole("link", { name: "Names & co" }).click();
  await page.getByText(HOSTILE).waitFor();
  await page.getByText("Goal 1.4").waitFor();
  expect(await page.locator("img").evaluate((image) => image.naturalWidth)).toBe(40);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByText("data", { exact: true }).click(),
  ]);
  expect(readFileSync(await download.path(), "utf8")).toBe(NOTES["歩き方/données.csv"]);

  await page.getByRole("link", { name: "demo" }).click();
  await page.getByRole("cell", { name: HOSTILE }).waitFor();
  await move(page, "Turn time", 0.4);
  await page.getByText("A turn now takes 0.40 s").waitFor();
  await expect.poll(() => page.locator(".gb-stage[data-ready]").count()).toBe(2);
  expect(await page.locator("img, .observablehq--error, .gb-errors").count()).toBe(0);
});

test.each(["index", "overview", "clips", "tune", "sweep", "query"])(
  "a clip's name stays text on %s.html",
  async (name) => {
    const page = await visit(`${name}.html`);
    if (name === "query") {
      await page.waitForSelector(".gb-query[data-state=done]");
      await page.getByLabel("SQL").fill("SELECT clip FROM findings WHERE id = 'in-place'");
      await page.getByRole("button", { name: "Run", exact: true }).click();
      await page.waitForSelector(".gb-query[data-state=done]");
    }
    await page.getByText(HOSTILE).first().waitFor({ state: "attached" });
    expect(await page.locator('img:not([src^="data:"]), .observablehq--error').count()).toBe(0);
  },
);
