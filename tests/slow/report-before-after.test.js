import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { launchBrowser, openPage, serveFolder } from "../support/browser.js";
import { runCli, startOpen } from "../support/cli.js";
import { godotGame } from "../support/games/godot-game.js";
import { unityGame } from "../support/games/unity-game.js";
import { inView } from "../support/layout.js";
import { move, picture, seek } from "../support/pages.js";
import { copyDemo, tempFolder } from "../support/temp.js";

const OPTIONS = { reducedMotion: "reduce", webgl: false, viewport: { width: 1280, height: 720 } };

let browser;
beforeAll(async () => (browser = await launchBrowser()));
afterAll(() => browser?.close());

const json = async (...args) => JSON.parse((await runCli([...args, "--format", "json"])).stdout);
const spaced = (text) => text.replaceAll("\u00a0", " ");

async function sentences(page) {
  await page.waitForSelector(".r-footprints");
  return (await page.locator(".r-summary p").allTextContents()).map(spaced);
}

/** The figures at the ends of a chart's bars, in pairs. */
async function bars(page, heading) {
  const chart = page.locator(".r-whole", { has: page.getByRole("heading", { name: heading }) });
  await chart.waitFor();
  return chart
    .locator('[aria-label="text"] > g')
    .evaluateAll((rows) => rows.map((row) => [...row.children].map((text) => text.textContent)));
}

async function publish(folder, ...flags) {
  const out = join(tempFolder(), "site");
  const { status, stderr } = await runCli(["report", folder, "--out", out, ...flags]);
  expect(status, stderr).toBe(0);
  const site = await serveFolder(out);
  onTestFinished(site.close);
  const pages = [
    await openPage(browser, site.url, OPTIONS),
    await openPage(browser, pathToFileURL(join(out, "findings.html")).href, OPTIONS),
  ];
  return { out, stderr, pages };
}

test.each([
  ["Unity", unityGame, []],
  ["Godot", godotGame, ["--keep", "clips"]],
])("the report of a %s game opens on before and after, with the commands' figures", async (_, game, flags) => {
  const folder = tempFolder(game());
  const { out, stderr, pages } = await publish(folder, ...flags);
  const [changes, before] = await Promise.all([json("fix", folder, ...flags), json("simulate", folder)]);
  const fixed = await runCli(["fix", folder, "--write", ...flags]);
  const paces = [...fixed.stderr.matchAll(/^Player, \w+ +([\d.]+) +([\d.]+) /gm)].map(([, ...both]) => both);
  const after = await json("simulate", folder);
  const segments = before.flatMap(({ game_mps }, i) =>
    game_mps === null ? [] : [[game_mps.toFixed(2), after[i].game_mps.toFixed(2)]],
  );
  expect([changes.length > 0, paces.length, segments.length]).toEqual([true, 2, 6]);

  const markdown = readFileSync(join(out, "findings.md"), "utf8");
  for (const page of pages) {
    for (const sentence of await sentences(page)) expect(stderr).toContain(sentence);
    expect(await inView(page.locator(".r-summary"))).toBe(true);
    expect(await bars(page, "Slide at each pace")).toEqual(paces);
    expect(await bars(page, "Slide on the test course")).toEqual(segments);
    await page.waitForSelector("[data-reader=programmer]");
    const work = spaced(await page.locator("[data-reader=programmer]").innerText());
    expect(await page.locator("[data-reader=programmer] tbody tr").count()).toBe(changes.length);
    for (const { file, line, field, object, from, to } of changes) {
      expect(work).toContain(file);
      expect(work).toContain(`${line}\t${field} of ${object} from ${from} to ${to}\t`);
    }
    expect(await page.locator("body").innerText()).not.toMatch(/`|undefined|NaN/);
    await page.setViewportSize({ width: 390, height: 780 });
    await expect.poll(() => page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
  }
  for (const { line, to } of changes) expect(markdown).toMatch(new RegExp(`[ :]${line}\\W+<b>.* to <b>${to}</b>`));
  expect(readFileSync(join(out, "index.html"), "utf8")).toContain("What it gains");
  for (const both of [...paces, ...segments]) expect(markdown).toContain(`| ${both.join(" | ")} |`);
});

test("--against a preset compares with what simulate gives for it", async () => {
  const Pip = { tuning: { "turn.time": 0.25 }, presets: { today: { "blend.clock": "time", "move.runSpeed": 4 } } };
  const folder = copyDemo(tempFolder());
  writeFileSync(join(folder, "gaitbench.json"), JSON.stringify({ version: 1, characters: { Pip } }));
  const { pages } = await publish(folder, "--against", "today", "--set", "turn.time=0.3");
  const [before, after] = await Promise.all([
    json("simulate", folder, "--preset", "today"),
    json("simulate", folder, "--set", "turn.time=0.3"),
  ]);
  for (const page of pages) {
    await expect
      .poll(() => bars(page, "Slide on the test course"))
      .toEqual(before.map((row, i) => [row, after[i]].map(({ slide_mps }) => slide_mps.toFixed(2))));
    expect((await sentences(page))[0]).toContain('the preset "today"');
  }
  const refused = await runCli(["report", folder, "--out", join(folder, "site"), "--against", "game"]);
  expect([refused.status, refused.stderr]).toEqual([2, expect.stringContaining("needs a Unity or Godot 4 project")]);
});

test("under open it follows unsaved values, and plays both versions on one playhead", async () => {
  const server = await startOpen([copyDemo(tempFolder())]);
  onTestFinished(() => server.stop());
  const page = await openPage(browser, `${server.url}report.html`, { ...OPTIONS, webgl: true });
  expect(await page.locator(".gb-nav > a").allTextContents()).toEqual(["Overview", "Clips", "Tune", "Report"]);
  expect((await sentences(page))[1]).toMatch(/^Nothing is changed yet/);
  await page.getByRole("link", { name: "Tune", exact: true }).click();
  await move(page, "Turn time", 0.4);
  await page.getByRole("link", { name: "Report", exact: true }).click();
  expect((await sentences(page))[1]).toMatch(/Turn time from [\d.]+ to 0\.4 s/);
  await page.getByText("save your changes").waitFor();
  await page.locator("[data-reader=animator] img").first().waitFor();

  await expect.poll(() => page.locator(".gb-stage[data-ready]").count()).toBe(2);
  const both = async () => [
    await picture(page, page.locator(".gb-stage").first()),
    await picture(page, page.locator(".gb-stage").last()),
  ];
  await seek(page, 2);
  const walking = await both();
  await seek(page, 14.1);
  const turning = await both();
  expect([turning[0].equals(walking[0]), turning[1].equals(walking[1]), turning[0].equals(turning[1])]).toEqual([
    false,
    false,
    false,
  ]);
  expect(await page.locator(".gb-bottom .gb-readout").allTextContents()).toEqual(
    Array(2).fill(expect.stringMatching(/^pivot: slides/)),
  );
});

test("each of its parts can be added to a note, and shows there what the page does", async () => {
  const folder = tempFolder(unityGame());
  const server = await startOpen([folder]);
  onTestFinished(() => server.stop());
  const page = await openPage(browser, `${server.url.replace("game.html", "")}report.html`, OPTIONS);
  await page.getByLabel("What is kept").selectOption("clips");
  await expect.poll(async () => (await sentences(page))[1]).toContain("instead of");
  const paces = await bars(page, "Slide at each pace");
  expect(await page.getByRole("button", { name: "Add to a note" }).count()).toBe(8);
  await page.locator("[data-figure=report-paces]").getByRole("button").click();
  await page.getByRole("dialog").getByRole("button", { name: /^Add/ }).click();
  await page.getByRole("link", { name: /^Open/ }).click();
  await page.waitForURL(/notes\//);
  await expect.poll(() => bars(page, "Slide at each pace")).toEqual(paces);
});
