import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchBrowser, openPage, serveFolder } from "../support/browser.js";
import { DEMO, runCli } from "../support/cli.js";
import { move, picture, seek, stageReady } from "../support/pages.js";
import { HOSTILE, sharedReport } from "../support/shared-report.js";
import { copyDemo, tempFolder } from "../support/temp.js";

let browser;
let site;

beforeAll(async () => {
  const { out } = await sharedReport();
  [browser, site] = await Promise.all([launchBrowser(), serveFolder(out)]);
}, 240_000);

afterAll(() => Promise.all([browser?.close(), site?.close()]));

/** With reduced motion the stage starts paused, so that a picture of it is repeatable. */
async function visit(path, options) {
  const page = await openPage(browser, site.url + path, { reducedMotion: "reduce", ...options });
  if (!path.startsWith("query")) await stageReady(page);
  return page;
}

const cells = (page, segment, table = "Slide by move") =>
  page
    .getByRole("table", { name: table })
    .locator("tr", { has: page.getByRole("cell", { name: segment, exact: true }) })
    .locator("td")
    .allTextContents();

test("jump boost and turn rate change both the numbers and the character's motion", async () => {
  const page = await visit("tune.html");
  const canvas = await page.locator(".gb-stage canvas").elementHandle();

  await seek(page, 12.05);
  const [rise, low] = [Number((await cells(page, "jump", "Jumps"))[3]), await picture(page)];
  expect((await picture(page)).equals(low)).toBe(true);
  await move(page, "Jump boost", 1.6);
  await expect.poll(async () => Number((await cells(page, "jump", "Jumps"))[3]) / rise).toBeCloseTo(2.6 / 1.3, 1);
  expect(await page.locator("#jump-chart").textContent()).toContain(
    `rise ${(await cells(page, "jump", "Jumps"))[3]} m`,
  );
  expect((await picture(page)).equals(low)).toBe(false);

  await seek(page, 14.15);
  const [pivot, facing, turned] = [
    await cells(page, "pivot"),
    await page.locator(".gb-readout").textContent(),
    await picture(page),
  ];
  await move(page, "Turn time", 0.6);
  await expect.poll(() => cells(page, "pivot")).not.toEqual(pivot);
  await expect.poll(() => page.locator(".gb-readout").textContent()).not.toBe(facing);
  expect(await page.locator("#turn-chart").textContent()).toMatch(/90% in 0\.(59|60|61) s/);
  expect((await picture(page)).equals(turned)).toBe(false);
  expect(await canvas.evaluate((element) => element.isConnected)).toBe(true);

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Save 2 changes" }).click(),
  ]);
  expect(download.suggestedFilename()).toBe("gaitbench.json");
  expect(JSON.parse(readFileSync(await download.path(), "utf8")).characters.Pip.tuning).toEqual({
    "jump.boost": 1.6,
    "turn.time": 0.6,
  });
});

test("the keyboard drives the character, and Space does not scroll", async () => {
  const page = await visit("tune.html", { webgl: false });
  await page.setViewportSize({ width: 900, height: 500 });
  await page.getByRole("button", { name: "Drive" }).click();
  const scrolled = await page.evaluate(() => scrollY);
  await page.keyboard.down("Shift");
  await page.keyboard.down("KeyW");
  await expect.poll(() => page.locator(".gb-readout").textContent(), { timeout: 20_000 }).toContain("2.10 m/s");
  await page.keyboard.press("Space");
  await page.waitForFunction(() => document.querySelector(".gb-readout").textContent.includes("in the air"));
  expect(await page.evaluate(() => scrollY)).toBe(scrolled);
});

test("a gamepad drives it too", async () => {
  const page = await visit("tune.html", { webgl: false });
  await page.getByRole("button", { name: "Drive" }).click();
  await page.evaluate(() => {
    const buttons = Array.from({ length: 16 }, (_, button) => ({ pressed: button === 7 }));
    navigator.getGamepads = () => [null, { connected: true, axes: [0, -0.5, 0, 0], buttons }];
  });
  await expect.poll(() => page.locator(".gb-readout").textContent()).toContain("1.05 m/s");
});

test("the slide table sets three ways of playing side by side, and takes the stage to the worst step", async () => {
  const page = await visit("tune.html");
  const [, plain, matched, lock] = await cells(page, "pivot");
  expect(Math.min(Number(plain), Number(matched))).toBeGreaterThan(0.2);
  expect(lock).toMatch(/^[1-9]\d*$/);
  await page.getByRole("cell", { name: "pivot", exact: true }).click();
  await expect.poll(() => page.locator(".gb-cause").textContent()).toMatch(/Worst step of the pivot.*whips round/);
  expect(Number(await page.getByLabel("Time", { exact: true }).inputValue())).toBeCloseTo(14.05, 1);
  const sliding = await picture(page);
  await page.getByRole("button", { name: "Foot-locked", exact: true }).first().click();
  await expect.poll(() => page.getByRole("checkbox", { name: "Foot lock" }).isChecked()).toBe(true);
  expect((await picture(page)).equals(sliding)).toBe(false);
});

test("a recorded drive becomes a course, which the command line runs to the same figures", async () => {
  const page = await visit("tune.html", { webgl: false });
  await page.getByRole("button", { name: "Drive" }).click();
  await page.getByRole("button", { name: "Record" }).click();
  await page.keyboard.down("KeyW");
  await expect.poll(() => page.locator(".gb-readout").textContent()).toContain("0.62 m/s");
  await page.keyboard.press("Space");
  await page.waitForFunction(() => document.querySelector(".gb-readout").textContent.includes("in the air"));
  await page.getByRole("button", { name: "Stop and replay" }).click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Download" }).click(),
  ]);
  const clips = copyDemo(tempFolder());
  const { stdout } = await runCli(["simulate", clips, "--course", await download.path(), "--format", "json"]);
  const rows = JSON.parse(stdout);
  expect(rows.at(-1).segment).toMatch(/jump$/);
  await expect.poll(async () => (await cells(page, rows[0].segment))[2]).toBe(rows[0].matched_mps.toFixed(2));
});

test("the Overview gives the rate for the game's speed, and names the file that failed", async () => {
  const page = await visit("overview.html", { webgl: false });
  expect(await page.locator(".gb-answer").first().textContent()).toContain("Move the walk at 0.62 m/s");
  await page.getByLabel("Walk speed value").fill("0.93");
  await expect.poll(() => page.locator("[data-rate=walk]").textContent()).toBe("1.50");
  expect(await page.locator(".gb-errors").textContent()).toMatch(/broken\.glb: It is a web page/);
  await page.getByRole("link", { name: "Tune", exact: true }).click();
  await expect.poll(() => page.getByLabel("Walk speed value").inputValue(), { timeout: 20_000 }).toBe("0.93");
});

test("on Clips, search narrows the table, names stay text, and a chart poses the character", async () => {
  const page = await visit("clips.html");
  await page.getByLabel("Search clips").fill("sum");
  await page.getByRole("cell", { name: HOSTILE }).click();
  await expect.poll(() => page.locator(".gb-lead").textContent()).toContain(HOSTILE);
  expect(await page.locator("img").count()).toBe(0);

  const before = await picture(page);
  const chart = page.locator(".gb-timed").first();
  await chart.hover({ position: { x: (await chart.boundingBox()).width * 0.8, y: 20 } });
  await expect
    .poll(async () => Number(await page.getByLabel("Time", { exact: true }).inputValue()))
    .toBeGreaterThan(0.7);
  expect((await picture(page)).equals(before)).toBe(false);
});

test("SQL runs over the tables, and dropped files join them without an upload", async () => {
  const page = await visit("query.html", { webgl: false });
  const ask = async (sql) => {
    await page.waitForSelector(".gb-query[data-state=done]");
    await page.getByLabel("SQL").fill(sql);
    await page.getByRole("button", { name: "Run", exact: true }).click();
    await page.waitForSelector(".gb-query[data-state=done]");
    return page.locator(".gb-query-table tbody td").allTextContents();
  };
  expect(
    await ask(
      "SELECT clip, count(*) AS feet FROM clips JOIN contacts USING (file, clip) WHERE role = 'run' GROUP BY clip",
    ),
  ).toEqual(["run", "2"]);
  expect(await ask("SELECT clip FROM clips WHERE clip LIKE '%SUM%'")).toEqual([HOSTILE]);

  const methods = [];
  page.context().on("request", (request) => methods.push(request.method()));
  await page.getByLabel("Clip files").setInputFiles({
    name: "Прогулка (1).GLB",
    mimeType: "model/gltf-binary",
    buffer: readFileSync(join(DEMO, "clips", "walk.glb")),
  });
  await page.getByText("Read 1 dropped file").waitFor();
  await expect
    .poll(() => ask("SELECT round(speed_mps, 2)::text FROM clips WHERE file = 'Прогулка (1).GLB'"), { timeout: 30_000 })
    .toEqual(["0.62"]);
  expect(methods.filter((method) => method !== "GET")).toEqual([]);
  await page.getByRole("link", { name: "Clips" }).click();
  await page.getByRole("cell", { name: "Прогулка (1).GLB" }).waitFor();
});
