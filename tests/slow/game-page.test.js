import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { launchBrowser, openPage, serveFolder } from "../support/browser.js";
import { runCli, startOpen } from "../support/cli.js";
import { PATHS, unityGame } from "../support/games/unity-game.js";
import { clipped, inView, movedBy } from "../support/layout.js";
import { move, picture, stageReady } from "../support/pages.js";
import { tempFolder } from "../support/temp.js";

const UNREADABLE = "public class PlayerMove : UnityEngine.MonoBehaviour { void Update() { Elsewhere.Drive(this); } }";
const OPTIONS = { reducedMotion: "reduce", webgl: false, viewport: { width: 1280, height: 720 } };
const POLL = { timeout: 60_000 };

let browser;
beforeAll(async () => (browser = await launchBrowser()));
afterAll(() => browser?.close());

async function visit(files, options) {
  const folder = tempFolder(files);
  const server = await startOpen([folder]);
  onTestFinished(() => server.stop());
  return { folder, server, page: await openPage(browser, server.url, { ...OPTIONS, ...options }) };
}

const answer = (page) => page.locator(".gb-game-head .gb-lead");
const press = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" }).click();
const changes = (page) => page.locator(".gb-changes-table tbody tr").evaluateAll(cellsOf);
const cellsOf = (rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent));

/** The figures of one way of going, once they are up to date. Of "1 → 2", the second. */
async function figures(page, label) {
  const rows = await page.locator('.gb-match-table [aria-busy="false"] tbody tr').evaluateAll(cellsOf);
  const [, ...cells] = rows.find(([name]) => name === label) ?? [];
  const [moves, carried, slide, after] = cells.map((cell) => Number(cell.split("→").at(-1)));
  return { moves, carried, slide, after };
}

test("open starts on the game, and the page gives the answer and the fix with no setting", async () => {
  const { page, server } = await visit(unityGame(), { webgl: true });
  expect(server.url).toMatch(/\/game\.html$/);
  expect(await page.locator(".gb-nav a").first().textContent()).toBe("Game");
  await expect
    .poll(() => answer(page).textContent(), POLL)
    .toMatch(/^Player slides [\d.]+ m\/s in the run: the game moves it at .* With \d changes? it would slide/);
  const run = await figures(page, "run");
  expect(run.carried / run.moves).toBeCloseTo(1, 1);
  expect(run.after).toBeLessThan(run.slide / 4);
  const files = (await changes(page)).map((cells) => cells.at(-1).replace(/:\d+$/, ""));
  expect(new Set(files)).toEqual(new Set([PATHS.controller]));
  await page.locator(".gb-game-slide svg").waitFor();
  expect(await page.locator(".gb-game-blend svg").textContent()).toMatch(
    /Walk is at 1, .* and is animated for 0\.62 m\/s/,
  );

  await stageReady(page);
  const stages = page.locator(".gb-stage");
  for (const part of [
    answer(page),
    stages.first(),
    stages.last(),
    page.getByRole("slider").first(),
    page.locator(".gb-game-slide"),
  ])
    expect(await inView(part)).toBe(true);
  expect(await clipped(page, ".gb-marks")).toEqual([]);
  await page.locator(".gb-match-table tbody tr", { hasText: "run" }).click();
  await expect.poll(() => stages.last().textContent(), POLL).toContain(`run: slides ${run.after.toFixed(2)} m/s`);
  expect((await picture(page, stages.first())).equals(await picture(page, stages.last()))).toBe(false);
});

test("a slider holds the game's own number, the fix follows it, and nothing in the game is written", async () => {
  const files = unityGame();
  const { page, folder } = await visit(files);
  await page.locator(".gb-game-slide svg").waitFor();
  const before = await figures(page, "walk");
  const slider = await page.getByRole("slider", { name: /Walk Speed/ }).getAttribute("aria-label");
  const moved = await movedBy(page, async () => {
    await move(page, slider, 0.75);
    await expect.poll(() => figures(page, "walk"), POLL).toMatchObject({ moves: 0.75, slide: before.slide });
  });
  expect(moved.filter((what) => !/\bshifted by -?\d+, 0$/.test(what))).toEqual([]);
  expect((await figures(page, "walk")).carried).toBeCloseTo(0.75, 1);
  expect(await page.locator("#changes code").textContent()).toBe("gaitbench fix . --tried --write");

  await press(page, "Only mine");
  await expect.poll(() => changes(page), POLL).toHaveLength(1);
  expect((await changes(page))[0].slice(1, 5)).toEqual(["Walk Speed", expect.any(String), "0.75", "You set it."]);
  await page.locator(".gb-count").click();
  expect(await page.locator(".gb-changes li").textContent()).toMatch(/Walk Speed.*\(the game's\).*0\.75/s);
  await page.keyboard.press("Escape");
  await press(page, /^Save \d/);
  await page.locator(".gb-status", { hasText: "Saved" }).waitFor();
  const { values } = JSON.parse(readFileSync(join(folder, "gaitbench.json"), "utf8")).game.Player;
  expect(Object.values(values)).toEqual([{ from: before.moves, to: 0.75 }]);
  for (const [file, content] of Object.entries(files))
    expect(readFileSync(join(folder, file)).equals(Buffer.from(content))).toBe(true);

  await press(page, /^Undo/);
  await press(page, "Keep clips");
  await expect.poll(async () => (await figures(page, "walk")).moves, POLL).toBeCloseTo(0.62, 1);
});

test("what could not be read is asked for, and the answers give the slide", async () => {
  const { page } = await visit(unityGame({ script: UNREADABLE }));
  await expect.poll(() => answer(page).textContent(), POLL).toMatch(/cannot be worked out.*Answer 2 questions/);
  await page.getByLabel("walk speed", { exact: true }).fill("1");
  await page.keyboard.press("Enter");
  await page.locator('[data-certainty="told"]').waitFor();
  await page.getByLabel("What Speed gets").selectOption("speed");
  await expect
    .poll(() => answer(page).textContent(), POLL)
    .toMatch(/slides 0\.3\d m\/s: the game moves it at 1\.00 m\/s, but its clips are animated for 0\.62/);
  expect(await page.locator(".gb-count").textContent()).toMatch(/^2/);
});

test("it follows the game's files, and says why where no clip can be played", async () => {
  const { page, folder } = await visit(unityGame());
  await expect.poll(async () => (await figures(page, "walk")).carried, POLL).toBeGreaterThan(0);
  await press(page, "Only mine");
  writeFileSync(join(folder, PATHS.controller), unityGame({ timeScales: [1, 2, 1] })[PATHS.controller]);
  await expect
    .poll(() => page.locator(".gb-game-blend svg").textContent(), POLL)
    .toMatch(/Walk is at 1, [^.]*\.\d+ m\/s, and is animated for 1\.24 m\/s/);

  const bare = Object.entries(unityGame()).filter(([file]) => !file.endsWith(".glb"));
  const other = await visit(Object.fromEntries(bare));
  await expect.poll(() => answer(other.page).textContent(), POLL).toMatch(/^None of the clips of Player can be played/);
  expect(await other.page.locator("#reading").innerText()).toMatch(/walk\.glb: It is missing/);
});

test("a report of a game has the page, with names as text and no script", async () => {
  const name = "<img src=x onerror=alert(1)>";
  const files = unityGame({ clips: { walk: { name } } });
  const out = join(tempFolder({}), "report");
  expect((await runCli(["report", tempFolder(files), "--out", out])).status).toBe(0);
  expect(readFileSync(join(out, "index.html"), "utf8")).toContain("game.html");
  const site = await serveFolder(out);
  onTestFinished(() => site.close());
  const page = await openPage(browser, `${site.url}game.html`, OPTIONS);
  await expect.poll(() => page.locator("#changes").textContent(), POLL).toContain(name);
  expect(await page.locator("main img").count()).toBe(0);
  const bake = await page.locator('link[href*="bake."][as="fetch"]').getAttribute("href");
  expect(readFileSync(join(out, bake), "latin1")).not.toContain("MonoBehaviour");
});

test("a folder that is no game has no link to it, and the page says what it is for", async () => {
  const server = await startOpen([]);
  onTestFinished(() => server.stop());
  const page = await openPage(browser, `${server.url}game.html`, OPTIONS);
  await page.getByText("This folder is no game").waitFor();
  expect(await page.locator(".gb-nav a").first().textContent()).toBe("Overview");
});
