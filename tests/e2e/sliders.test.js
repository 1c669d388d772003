import { afterAll, beforeAll, expect, test } from "vitest";
import { brief, millimetres, percent } from "../../core/format.ts";
import { launchBrowser, openPage } from "../support/browser.js";
import { runCli, startOpen } from "../support/cli.js";
import { move, stageReady } from "../support/pages.js";
import { copyDemo, tempFolder } from "../support/temp.js";

let browser;
let server;
let folder;

beforeAll(async () => {
  folder = copyDemo(tempFolder({}));
  [browser, server] = await Promise.all([launchBrowser(), startOpen([folder])]);
}, 120_000);

afterAll(() => Promise.all([browser?.close(), server?.stop()]));

const button = (page, name) => page.getByRole("button", { name, exact: true });
const jobs = (page, name) => page.evaluate((name) => window.jobs.filter((each) => each.name === name).length, name);
const hold = (page) => page.evaluate(() => (window.held = []));
/** Lets through the jobs that are held, and holds those that follow if `again`. */
const release = (page, again = false) =>
  page.evaluate((again) => {
    const { held } = window;
    window.held = again ? [] : undefined;
    for (const send of held) send();
  }, again);
const frames = (page) =>
  page.evaluate(async () => {
    for (let i = 0; i < 5; i++) await new Promise(requestAnimationFrame);
  });

/** Opens a page, and from when it shows `answer` notes each job that it gives its workers. */
async function visit(path, answer) {
  const page = await openPage(browser, server.url + path, { reducedMotion: "reduce", webgl: false });
  await stageReady(page);
  await page.locator(answer).first().waitFor();
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    window.jobs = [];
    Worker.prototype.postMessage = function (request) {
      const send = () => postMessage.call(this, request);
      window.jobs.push(request);
      if (window.held) window.held.push(send);
      else send();
    };
  });
  return page;
}

async function rowsOf(...args) {
  const { stdout } = await runCli([...args, "--format", "json"], { cwd: folder });
  return JSON.parse(stdout);
}

test("a burst of inputs runs two courses on the worker, and ends on the figures that simulate gives", async () => {
  const page = await visit("tune.html", ".gb-slide-table[aria-busy=false] tbody td");
  const slides = () => page.locator(".gb-slide-table tbody td.gb-number").allTextContents();
  const before = await slides();
  await hold(page);
  for (let step = 30; step <= 60; step++) await move(page, "Turn time", step / 100);
  await frames(page);
  expect(await page.getByLabel("Turn time value").inputValue()).toBe("0.6");
  expect(await slides(), "with the worker held").toEqual(before);

  await release(page, true);
  await expect.poll(slides).not.toEqual(before);
  const meanwhile = await slides();
  expect(await page.locator(".gb-slide-table").getAttribute("aria-busy")).toBe("true");
  await release(page);
  await page.locator(".gb-slide-table[aria-busy=false]").waitFor();
  const rows = await rowsOf("simulate", ".", "--set", "turn.time=0.6");
  expect(await slides()).toEqual(
    rows.flatMap((row) => [brief(row.plain_mps), brief(row.matched_mps), millimetres(row.lock_feet_m)]),
  );
  expect(await slides()).not.toEqual(meanwhile);
  expect(await jobs(page, "run")).toBe(2);

  await button(page, "Keep as…").click();
  await page.keyboard.type("slow");
  await page.keyboard.press("Enter");
  await button(page, "Remove preset").waitFor();
  await frames(page);
  expect(await jobs(page, "run"), "after keeping a preset").toBe(2);
});

test("the Overview's findings wait for the worker's run, and a mute needs none", async () => {
  const page = await visit("index.html", ".gb-group");
  const tooFast = page.locator('.gb-group[data-kind="game-speed"]');
  await hold(page);
  await page.getByLabel("Run speed value").fill("9");
  await expect.poll(() => page.locator("[data-rate=run]").textContent()).toMatch(/^4\./);
  await frames(page);
  expect(await tooFast.count(), "with the worker held").toBe(0);
  await release(page);
  await page.locator('[data-name="move.runSpeed"]').waitFor();

  await hold(page);
  await tooFast.getByRole("button", { name: /^Mute/ }).first().click();
  await page.keyboard.type("as meant");
  await page.keyboard.press("Enter");
  await tooFast.locator("[data-muted]").waitFor();
  await frames(page);
  expect(await page.evaluate(() => window.jobs.map(({ name }) => name))).toEqual(["run", "againstDefaults"]);
});

test("a burst on a threshold measures the clips twice on the worker, and ends on what measure gives", async () => {
  const page = await visit("clips.html", ".gb-lead strong");
  const lead = () => page.locator(".gb-lead", { hasText: "Each foot is down" }).textContent();
  const before = await lead();
  const rows = await rowsOf("measure", ".", "--character", "Pip", "--set", "measure.contactSpeed=0.02");
  const down = `Each foot is down ${percent(rows.find(({ role }) => role === "walk").duty)}`;
  expect(before).not.toContain(down);
  await hold(page);
  for (let step = 10; step >= 1; step--) await move(page, "Contact speed", step / 50);
  await frames(page);
  expect(await lead(), "with the worker held").toBe(before);
  await release(page);
  await expect.poll(lead).toContain(down);
  expect(await jobs(page, "measure")).toBe(2);
});
