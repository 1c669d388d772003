import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { launchBrowser, openPage } from "../support/browser.js";
import { loadCharacter } from "../support/characters.js";
import { DEMO, startOpen } from "../support/cli.js";
import { documentedFigures } from "../support/figures.js";
import { unityGame } from "../support/games/unity-game.js";
import { addToNote, button, cellErrors, rowsOf } from "../support/notes.js";
import { move } from "../support/pages.js";
import { tempFolder } from "../support/temp.js";
import { OUTING, traced } from "../support/trace.js";

const OPTIONS = { reducedMotion: "reduce", webgl: false, viewport: { width: 1280, height: 720 } };

const js = (code) => `\`\`\`js\n${code}\n\`\`\`\n\n`;
const figure = (page, name) => page.locator(`.gb-embed[data-figure="${name}"]`);
const drawn = (page, name) =>
  figure(page, name)
    .locator("svg, td, dd, .gb-finding, .r-summary strong, .r-work")
    .first()
    .waitFor({ timeout: 200_000 });
const place = (page, name) => page.locator(`.gb-add-note[data-figure="${name}"]`).first();
const add = async (within, title) => button(await addToNote(within, title), "Stay here").click();

let browser;
beforeAll(async () => (browser = await launchBrowser()));
afterAll(() => browser?.close());

async function serve(folder) {
  const server = await startOpen([folder]);
  onTestFinished(() => server.stop());
  return new URL("/", server.url).href;
}

/** Pip with few clips and a short course, since these pages run all that the workbench can. */
function smallDemo(files = {}) {
  const segments = [
    { name: "run", duration_s: 1, move: "run" },
    { name: "corner", duration_s: 1, move: "run", turn_deg: 90 },
    { name: "stop", duration_s: 1 },
  ];
  const characters = { Pip: { tuning: { "feet.lock": true }, outfit: { wear: { bottom: "shorts" } } } };
  const project = { version: 1, characters, encounters: {}, courses: { short: { ground: "flat", segments } } };
  const folder = tempFolder({ "gaitbench.json": JSON.stringify(project), ...files });
  for (const path of ["Pip.glb", "wardrobe", "clips/walk.glb", "clips/run.glb", "moves/run-stop-left.glb"])
    cpSync(join(DEMO, path), join(folder, path), { recursive: true });
  return folder;
}

test("every documented chart and table draws in a note", async () => {
  const options = {
    "root-speed": { clip: "run-stop-left" },
    progress: { clip: "run-stop-left" },
    sweep: { x: { key: "turn.time", count: 2 }, metric: "unlocked_mps" },
    "encounter-sweep": { x: { key: "director.wakeRange", count: 2 }, metric: "hit_rate" },
  };
  // The other tests add these from their pages.
  const elsewhere = /^(game-.*|report-paces|recording|evidence|trade-off)$/;
  const cells = ["chart", "showTable"].flatMap((call) =>
    documentedFigures(call).flatMap((name) => (elsewhere.test(name) ? [] : { call, name })),
  );
  const text = cells.map(({ call, name }) =>
    js(`${call}("${name}", ${JSON.stringify({ hours: 30, ...options[name] })})`),
  );
  const url = await serve(smallDemo({ "notes/all.md": text.join("") + js('slider("director.wakeRange")') }));
  const page = await openPage(browser, `${url}notes/all.html`, OPTIONS);
  for (const { name } of cells) await drawn(page, name);
  await page.getByRole("slider").last().waitFor();
  expect(await cellErrors(page)).toEqual([]);
}, 600_000);

test("a cell keeps its character, whichever is chosen, and the sliders that are held to it drive it", async () => {
  const held = '{ character: "badger" }';
  const query = '```sql character=badger\nSELECT DISTINCT "character" FROM character_clips\n```\n\n';
  const folder = tempFolder({
    "notes/two.md": js(`slider("turn.time", ${held})`) + js('showTable("segments")') + query,
  });
  cpSync(DEMO, folder, { recursive: true });
  const url = await serve(folder);
  const page = await openPage(browser, `${url}tune.html`, OPTIONS);
  await page.getByLabel("Character", { exact: true }).selectOption("badger");
  const table = page.locator(".gb-slide-table");
  await expect.poll(() => page.locator('.gb-slide-table[aria-busy="false"] tbody tr').count()).toBeGreaterThan(0);
  await button(place(page, "segments"), "Add to a note").click();
  await page.getByRole("dialog").getByText("badger").first().waitFor();
  await page.getByRole("radio", { name: "two" }).check();
  await button(page, "Add").click();
  await button(page, "Stay here").click();
  await page.locator('.gb-slide-table[aria-busy="false"]').waitFor();
  const seen = await rowsOf(table);
  await page.getByLabel("Character", { exact: true }).selectOption("Pip");

  await page.goto(`${url}notes/two.html`);
  const [pips, badgers] = [0, 1].map((i) => () => rowsOf(figure(page, "segments").nth(i)));
  await expect.poll(badgers).toEqual(seen);
  await expect.poll(() => rowsOf(page.locator(".gb-query-table"))).toEqual([["badger"]]);
  const before = await pips();
  expect(before).not.toEqual(seen);
  await move(page, "Turn time", 0.7);
  await expect.poll(badgers).not.toEqual(seen);
  expect([await pips(), await cellErrors(page)]).toEqual([before, []]);
});

test("a finding's evidence, what Auto-tune found and a recording are added as they were seen", async () => {
  const url = await serve(smallDemo());
  const page = await openPage(browser, url, OPTIONS);
  await page.getByRole("button", { name: "Evidence" }).first().click();
  await page.locator(".gb-evidence:visible svg").first().waitFor();
  await add(page.locator(".gb-evidence:visible"), "Seen");

  await page.goto(`${url}tune.html?character=Pip&course=short`);
  await button(page, "Auto-tune").click();
  await page.locator(".gb-auto-tune").getByRole("button", { name: "Auto-tune" }).click();
  await place(page, "trade-off").waitFor({ state: "attached", timeout: 200_000 });
  await add(place(page, "trade-off"));
  await add(page.locator(".gb-auto-tune").locator("[data-figure=comparison]"));
  const differences = await rowsOf(page.locator(".gb-auto-tune .gb-differences"));

  const { csv } = traced((await loadCharacter()).moveset(), {}, OUTING);
  await page
    .getByLabel("Clip files")
    .setInputFiles({ name: "my run.csv", mimeType: "text/csv", buffer: Buffer.from(csv) });
  const recording = page.getByRole("dialog", { name: "Recording" });
  await recording.locator("td").first().waitFor();
  const segments = await rowsOf(recording);
  await (await addToNote(recording)).getByRole("link", { name: "Open the note" }).click();

  await expect.poll(() => rowsOf(figure(page, "recording"))).toEqual(segments);
  const figures = (rows) => rows.slice(1).map((row) => row.slice(1));
  await expect.poll(async () => figures(await rowsOf(figure(page, "comparison")))).toEqual(figures(differences));
  await drawn(page, "trade-off");
  await drawn(page, "evidence");
  expect(await cellErrors(page)).toEqual([]);
}, 600_000);

test("the Game page's charts and tables go into a note, where the game's sliders drive them and its queries", async () => {
  const folder = tempFolder(unityGame());
  const url = await serve(folder);
  const page = await openPage(browser, `${url}game.html`, OPTIONS);
  await page.locator(".gb-game-slide svg").waitFor();
  await button(page, "Keep clips").click();
  await page.locator('.gb-match-table [aria-busy="false"]').waitFor();
  const names = ["chart", "showTable"].flatMap(documentedFigures).filter((name) => name.startsWith("game-"));
  for (const [i, name] of names.entries()) await add(place(page, name), i === 0 && "Game");
  const [paces, changes] = await Promise.all(
    [".gb-match-table", ".gb-changes-table"].map((each) => rowsOf(page.locator(each))),
  );

  const path = join(folder, "notes", "Game.md");
  const queries = [
    "sql id=[{clips}]\nSELECT count(*) AS clips FROM setup",
    "sql keep=none id=[{fastest}]\nSELECT max(after_speed_mps) AS fastest FROM game_paces",
  ];
  const more = `${js("gameSliders()")}${js("gameStage()")}${queries.map((each) => `\`\`\`${each}\n\`\`\`\n\n`).join("")}`;
  writeFileSync(path, `${readFileSync(path, "utf8")}\n${more}\${clips} clips, up to \${fastest.toFixed(2)} m/s.\n`);
  // Another tab, which has not chosen a kind of fix.
  const note = await openPage(browser, `${url}notes/game.html`, OPTIONS);
  for (const name of names) await drawn(note, name);
  await expect.poll(() => rowsOf(figure(note, "game-paces"))).toEqual(paces);
  await expect.poll(() => rowsOf(figure(note, "game-changes"))).toEqual(changes);
  const sentence = note.getByText(/^[1-9]\d* clips, up to [\d.]+ m\/s\.$/);
  const before = await sentence.textContent();
  await note.locator(".gb-twins .gb-stage").nth(1).waitFor();
  await note.getByRole("slider", { name: /run/i }).first().press("End");
  await expect.poll(() => sentence.textContent()).not.toBe(before);
  await expect.poll(() => rowsOf(figure(note, "game-paces"))).not.toEqual(paces);
  expect(await cellErrors(note)).toEqual([]);
});
