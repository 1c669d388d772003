import { readdirSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { openProject } from "../../cli/baking/open-project.ts";
import { locate } from "../../cli/files/locate.ts";
import { writeVariedClips } from "../../tools/bench/varied-clips.ts";
import { launchBrowser, openPage, serveFolder } from "../support/browser.js";
import { loadCharacter } from "../support/characters.js";
import { runCli, startOpen } from "../support/cli.js";
import { move, stageReady } from "../support/pages.js";
import { openCall } from "../support/site-data.js";
import { tempFolder } from "../support/temp.js";

const CLIPS = 200;
const folder = tempFolder();
let browser;
let site;
let character;

beforeAll(async () => {
  await writeVariedClips(await loadCharacter(), folder, { to: CLIPS, perFile: 10 });
  const out = join(tempFolder(), "site");
  expect((await runCli(["report", folder, "--out", out])).status).toBe(0);
  [character] = (await openProject(locate(folder))).library.characters;
  [browser, site] = await Promise.all([launchBrowser(), serveFolder(out)]);
}, 240_000);

afterAll(() => Promise.all([browser?.close(), site?.close()]));

const visit = (url) => openPage(browser, url, { reducedMotion: "reduce" });

/** The ids of the frames and meshes that the page itself has asked for. */
const fetched = (page) =>
  page.evaluate(() =>
    performance
      .getEntriesByType("resource")
      .flatMap(({ name }) => /parts\/(\w+)\.bin/.exec(name)?.[1] ?? [])
      .sort(),
  );

const rowOf = (page, clip) => page.locator(".gb-clip-list tr", { has: page.getByText(clip, { exact: true }) });

async function expectOnlyShownFrames(url, { body } = character) {
  const page = await visit(`${url}clips.html`);
  await stageReady(page);
  const first = [body.stored.mesh.blob.id, ...character.movesetClips().map(({ blob }) => blob.id)];
  expect(await fetched(page)).toEqual(first.sort());
  expect(await page.locator(".gb-clip-list tbody tr").count()).toBeLessThan(50);

  await page.getByLabel("Search clips").fill("wave 191");
  await rowOf(page, "wave 191").click();
  await expect.poll(() => page.locator(".gb-lead").textContent()).toContain("wave 191");
  const { blob } = character.assets.find(({ name }) => name === "wave 191");
  expect(await fetched(page)).toEqual([...first, blob.id].sort());
}

test("in a report, Clips fetches the frames of the moveset and of the clip shown, and no others", async () => {
  // A report's mesh has lost its metadata, and so has another hash.
  const { library } = await openCall({ location: locate(folder), set: {}, live: false });
  await expectOnlyShownFrames(site.url, library.characters[0]);
});

test("and so it does under open, even with a cache that cannot be written", async () => {
  const server = await startOpen([folder], { env: { XDG_CACHE_HOME: tempFolder({ gaitbench: "" }) } });
  await expectOnlyShownFrames(server.url).finally(() => server.stop());
});

test("the Overview draws a few findings of each kind, and fetches a clip for its evidence", async () => {
  const page = await visit(`${site.url}overview.html`);
  await stageReady(page);
  const group = page.locator('.gb-group[data-kind="in-place"]');
  await group.getByRole("button", { name: "more like this" }).waitFor();
  expect(await page.locator(".gb-finding").count()).toBeLessThan(40);
  const before = (await fetched(page)).length;
  await group.getByRole("button", { name: "more like this" }).click();
  await group.getByRole("button", { name: "Evidence" }).last().click();
  await group.locator("svg").waitFor();
  expect(await fetched(page)).toHaveLength(before + 1);
});

test("the keyboard and the scroll bar reach every row", async () => {
  const page = await visit(`${site.url}clips.html`);
  await stageReady(page);
  await page.locator(".gb-clip-list tr[aria-rowindex='2']").click();
  for (let i = 0; i < 40; i++) await page.keyboard.press("ArrowDown");
  await page.locator(".gb-clip-list tr[aria-rowindex='42'][aria-current=true]:focus").waitFor();
  await page.locator(".gb-clip-list .gb-table").evaluate((table) => table.scrollTo(0, table.scrollHeight));
  await page.locator(`.gb-clip-list tr[aria-rowindex='${CLIPS + 1}']`).waitFor();
});

test("a threshold blanks the figures that it outdates, until they are measured as the command would", async () => {
  const page = await visit(`${site.url}clips.html`);
  await stageReady(page);
  const { name } = character.assets.find((asset) => asset.name.startsWith("jump") && !character.roleOf(asset));
  await page.getByLabel("Search clips").fill(name);
  const air = () => rowOf(page, name).locator("td").nth(10).textContent();
  const [before, parts] = [await air(), await fetched(page)];
  await move(page, "Air height", 0.06);
  await expect.poll(air).toBe("…");
  expect(await fetched(page)).toEqual(parts);

  await page.getByRole("button", { name: "Measure them" }).click();
  const value = Number(await page.getByLabel("Air height value").inputValue());
  const {
    air: [flight],
  } = character.measure(
    character.assets.find((asset) => asset.name === name),
    { "measure.airHeight": value },
  );
  await expect.poll(air).toBe((flight.to - flight.from).toFixed(2));
  expect(await air()).not.toBe(before);
  expect(await page.locator(".gb-unmeasured").count()).toBe(0);
});

test("Query says that frames is not whole, and completes it on request", async () => {
  const page = await visit(`${site.url}query.html`);
  const clipsIn = async (table) => {
    await page.waitForSelector(".gb-query[data-state=done]");
    await page.getByLabel("SQL").fill(`SELECT count(DISTINCT clip)::text FROM ${table}`);
    await page.getByRole("button", { name: "Run", exact: true }).click();
    await page.waitForSelector(".gb-query[data-state=done]");
    return Number(await page.locator(".gb-query-table tbody td").textContent());
  };
  expect(await clipsIn("clips")).toBe(CLIPS);
  expect(await page.locator(".gb-frames-hint").textContent()).toContain(`only the ${await clipsIn("frames")} clips`);
  await page.getByRole("button", { name: "Add every clip's frames" }).click();
  await expect.poll(() => clipsIn("frames"), { timeout: 90_000 }).toBe(CLIPS);
});

test("many dropped files are baked and measured in workers, and are there on the next page", async () => {
  const more = tempFolder();
  await writeVariedClips(await loadCharacter(), more, { from: CLIPS, to: CLIPS + 20 });
  const page = await visit(`${site.url}overview.html`);
  await stageReady(page);
  await page.getByLabel("Clip files").setInputFiles(readdirSync(more).map((name) => join(more, name)));
  await page.getByText("Read 20 dropped files").waitFor();
  await page.getByRole("link", { name: "Clips" }).click();
  await page.getByText(`${CLIPS + 20} clips`).waitFor();
  await expect.poll(() => page.locator(".gb-lead").textContent()).toContain(`fall ${CLIPS}`);
});
