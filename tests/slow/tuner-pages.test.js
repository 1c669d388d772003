import { readFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { afterAll, beforeAll, expect, test } from "vitest";
import { measure, read } from "../../index.ts";
import { launchBrowser, openPage, serveFolder } from "../support/browser.js";
import { move, picture, seek, stageReady } from "../support/pages.js";
import { sharedReport } from "../support/shared-report.js";
import { tempFolder } from "../support/temp.js";

let browser;
let site;

beforeAll(async () => {
  const { out } = await sharedReport();
  [browser, site] = await Promise.all([launchBrowser(), serveFolder(out)]);
}, 240_000);

afterAll(() => Promise.all([browser?.close(), site?.close()]));

const PATIENT = { timeout: 60_000 };
const button = (page, name) => page.getByRole("button", { name, exact: true });
const typed = (page, label) => page.getByLabel(`${label} value`).inputValue();
const metricsOf = async (page, name) =>
  (await page.locator(`[data-name="${name}"]:visible td`).allTextContents()).slice(1, 3).map(Number);

async function open(path, webgl = false) {
  const page = await openPage(browser, site.url + path, { reducedMotion: "reduce", webgl });
  await stageReady(page);
  return page;
}

test("the Speeds tab shows the gap between the clips, which stride warping narrows", async () => {
  const page = await open("tune.html");
  await button(page, "Speeds").click();
  const gap = async () => {
    const [, from, to] =
      /single clip covers (\S+) to (\S+)/.exec(await page.locator(".gb-speeds [role=status]").textContent()) ?? [];
    return to - from;
  };
  await expect.poll(gap, PATIENT).toBeGreaterThan(0.5);
  const unwarped = await gap();
  await move(page, "Stride warping", 0.5);
  await expect.poll(gap, PATIENT).toBeLessThan(0.7 * unwarped);
});

test("a slider's curve gives the figure at its value, and follows the other sliders", async () => {
  const page = await open("tune.html");
  const curve = (key) => page.locator(`[data-key="${key}"] .gb-curve[aria-busy=false]`);
  await move(page, "Jump boost", 1);
  const rise = () => page.locator(".gb-jumps tr", { hasText: /^jump/ }).locator("td").nth(3).textContent();
  await expect.poll(() => curve("jump.boost").textContent(), PATIENT).toMatch(/^rise 0\.4\d+ m$/);
  const figure = Number(/[\d.]+/.exec(await curve("jump.boost").textContent()));
  // The table comes from another worker than the curve.
  await expect.poll(async () => Number(await rise()), PATIENT).toBeCloseTo(figure, 1);
  const before = await curve("turn.time").textContent();
  await move(page, "Run speed", 4);
  await expect.poll(() => curve("turn.time").textContent(), PATIENT).not.toBe(before);
});

test("presets, reset and undo move between sets of values, and a preset is saved as text", async () => {
  const page = await open("tune.html");
  const name = '<b>"floaty"</b>';
  await move(page, "Jump boost", 1.5);
  await button(page, "Keep as…").click();
  await page.keyboard.type(name);
  await page.keyboard.press("Enter");
  await button(page, "Reset all").click();
  expect(await typed(page, "Jump boost")).toBe("0.3");
  await button(page, "Undo").click();
  expect(await typed(page, "Jump boost")).toBe("1.5");
  await page.keyboard.press("Control+Shift+Z");
  expect(await typed(page, "Jump boost")).toBe("0.3");
  await page.getByLabel("Preset", { exact: true }).selectOption({ label: name });
  expect(await typed(page, "Jump boost")).toBe("1.5");
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Save 2 changes").click()]);
  expect(JSON.parse(readFileSync(await download.path(), "utf8")).characters.Pip.presets).toEqual({
    [name]: { "jump.boost": 1.5 },
  });
});

test("the address carries the values to another tab, and a wrong one is named", async () => {
  const page = await open("tune.html");
  await move(page, "Turn time", 0.4);
  await page.waitForURL(/turn\.time=0\.4/);
  const other = await open(`${page.url().slice(site.url.length)}&jump.boost=lots&utm_source=chat`);
  expect(await typed(other, "Turn time")).toBe("0.4");
  expect(await typed(other, "Jump boost")).toBe("0.3");
  expect(await other.locator(".gb-status").textContent()).toContain("jump.boost must be a number");
});

test("comparing shows a ghost and the differences", async () => {
  const page = await open("tune.html", true);
  await move(page, "Jump boost", 1.5);
  await page.locator('.gb-slide-table[aria-busy="false"]').waitFor();
  await seek(page, 12.05);
  const alone = await picture(page);
  await button(page, "Compare").click();
  await page.getByLabel("Compare with").selectOption({ label: "Defaults" });
  await page.locator('[data-name="jump.boost"]').waitFor();
  expect(await metricsOf(page, "jump.boost")).toEqual([0.3, 1.5]);
  const [theirs, ours] = await metricsOf(page, "rise_m");
  expect(ours / theirs).toBeCloseTo(2.5 / 1.3, 1);
  await expect.poll(async () => (await picture(page)).equals(alone), PATIENT).toBe(false);
  await page.getByLabel("Compare with").selectOption({ label: "None" });
  await expect.poll(async () => (await picture(page)).equals(alone), PATIENT).toBe(true);
});

test("auto-tune meets a target, keeps a pin, slides less, and can be stopped or undone", {
  timeout: 300_000,
}, async () => {
  const page = await open("tune.html");
  await button(page, "Auto-tune").click();
  await page.getByLabel("Target: Jump height").fill("0.4");
  await page.getByText("Pin the values that it must leave alone").click();
  await page.getByRole("group", { name: "Pins" }).getByRole("button", { name: "Turn time" }).click();
  const go = page.locator(".gb-auto-tune .gb-primary");
  await go.click();
  await button(page, "Stop").click();
  await page.getByText("Stopped. Nothing was changed.").waitFor();
  await go.click();
  await page.getByText("Click a point").waitFor({ timeout: 240_000 });
  const [before, after] = await metricsOf(page, "unlocked_mps");
  expect(after).toBeLessThan(0.9 * before);
  expect((await metricsOf(page, "rise_m"))[1]).toBeCloseTo(0.4, 1);
  expect(await typed(page, "Turn time")).toBe("0.09");

  const [, quick] = await metricsOf(page, "full_speed_s");
  await page.locator('.gb-trade-off [aria-label="dot"]').first().locator("circle").last().hover({ force: true });
  await page.locator('.gb-trade-off [aria-label="tip"] text').waitFor();
  await page.mouse.down();
  await page.mouse.up();
  expect((await metricsOf(page, "full_speed_s"))[1] / quick).toBeCloseTo(2.8, 1);
  await button(page, "Undo").click();
  await button(page, "Undo").click();
  expect(await button(page, "Save").isDisabled()).toBe(true);
});

test("a sweep fills in, stops, gives its cell to a click, and reaches SQL", { timeout: 240_000 }, async () => {
  const page = await open("sweep.html");
  const cells = page.locator('.gb-sweep-plot [aria-description="cells"] > *');
  const type = async (label, value) => {
    await page.getByLabel(label).fill(value);
    await page.keyboard.press("Enter");
  };
  await type("Vary: count", "100");
  await type("And: count", "100");
  await cells.nth(10).waitFor();
  await button(page, "Stop").click();
  await button(page, "Run again").waitFor();
  const stoppedAt = await cells.count();
  await page.waitForTimeout(500);
  expect(await cells.count()).toBe(stoppedAt);
  expect(stoppedAt).toBeLessThan(10_000);

  await type("Vary: count", "4");
  await type("And: count", "3");
  await page.getByText("12 of 12 runs").waitFor();
  await button(page, "Run again").waitFor();
  await cells.last().hover({ force: true });
  await page.locator('.gb-sweep-plot [aria-label="tip"] text').waitFor();
  await page.mouse.down();
  await page.mouse.up();
  await page.waitForURL(/turn\.time=0\.8&move\.accel=25/);
  await page.locator(".gb-sweep-plot").press("ArrowLeft");
  await page.waitForURL(/turn\.time=0\.54/);
  await button(page, "Lines").click();
  expect(await page.locator('.gb-sweep-plot [aria-label="line"] path').count()).toBe(3);

  await page.getByRole("link", { name: "Query it as" }).click();
  await page.locator("textarea").fill(`SELECT 'n' || count(*) || ' to ' || max("turn.time") AS answer FROM sweep`);
  await page.keyboard.press("Control+Enter");
  await page.getByRole("cell", { name: "n12 to 0.8" }).waitFor();
});

test("the Export menu downloads every format, on the present values", { timeout: 240_000 }, async () => {
  const page = await open("tune.html");
  await move(page, "Run speed", 3);
  const fetchExport = async (label, choose = () => {}) => {
    await button(page, "Export…").click();
    await choose();
    const [download] = await Promise.all([page.waitForEvent("download"), button(page, label).click()]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  };
  const json = unzipSync((await fetchExport("JSON")).bytes)["Pip.locomotion.json"];
  expect(JSON.parse(strFromU8(json)).tuning["move.runSpeed"]).toBe(3);

  const { name, bytes } = await fetchExport("glTF", () =>
    page.getByLabel("Motion", { exact: true }).selectOption("root"),
  );
  const rows = measure(await read(tempFolder({ [name]: bytes })));
  expect(rows.find(({ clip }) => clip === "run")).toMatchObject({
    root_motion: true,
    speed_mps: expect.closeTo(2.1, 1),
  });

  const holds = { Godot: /\.tres$/, Unity: /\.cs$/, Unreal: /\.py$/, Parquet: /^frames\.parquet$/ };
  for (const [label, file] of Object.entries(holds))
    expect(Object.keys(unzipSync((await fetchExport(label)).bytes))).toContainEqual(expect.stringMatching(file));
});
