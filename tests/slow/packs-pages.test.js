import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { launchBrowser, openPage } from "../support/browser.js";
import { runCli, startOpen } from "../support/cli.js";
import { stageReady } from "../support/pages.js";
import { glb } from "../support/rigs/files.js";
import { idle, jump, run, walk } from "../support/rigs/moves.js";
import { tempFolder } from "../support/temp.js";

const clip = (move, options) => glb({ takes: { "mixamo.com": move }, ...options });
const SMALL = { size: 0.8 };
const ANN = {
  "Ann.glb": await glb({ mesh: "skin", takes: {} }),
  "Idle.glb": await clip(idle()),
  "Running.glb": await clip(run({ travels: false })),
  "Walking.glb": await clip(walk(), { mesh: "skin" }),
};
const BOB = {
  "Bob.glb": await glb({ mesh: "skin", takes: {}, detail: 2, ...SMALL }),
  "Walking.glb": await clip(walk(), SMALL),
};
const JUMP = { "Jump.glb": await clip(jump()) };
const under = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, bytes]) => [`${folder}/${path}`, bytes]));

let browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser?.close());

async function open(path, files, project = { version: 2 }) {
  const folder = tempFolder({ ...files, "gaitbench.json": JSON.stringify(project) });
  const server = await startOpen([folder]);
  onTestFinished(() => server.stop());
  const page = await openPage(browser, server.url + path, {
    reducedMotion: "reduce",
    webgl: false,
    viewport: { width: 1280, height: 720 },
  });
  if (path !== "query.html") await stageReady(page);
  return { page, folder, saved: () => JSON.parse(readFileSync(join(folder, "gaitbench.json"), "utf8")) };
}

const eventually = (read) => expect.poll(read, { timeout: 30_000 });
const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
const field = (page, name) => page.getByLabel(name, { exact: true });
const textOf = (page, selector) => eventually(() => page.locator(selector).first().textContent());
const filesOn = (page) =>
  eventually(async () =>
    (
      await page
        .locator(".gb-clip-list td[data-column=File] > span")
        .evaluateAll((all) => all.map(({ title }) => title))
    ).sort(),
  );
const go = (page, name) => page.locator(".gb-nav").getByRole("link", { name }).click();
const undo = (page) => button(page, /^Undo/).click();
const said = (page, text) => page.locator(".gb-status", { hasText: text }).waitFor();
const add = (page, files) =>
  page
    .getByLabel("Clip files")
    .setInputFiles(Object.entries(files).map(([name, bytes]) => ({ name, mimeType: "", buffer: Buffer.from(bytes) })));

async function type(page, name, value) {
  await field(page, name).fill(value);
  await field(page, name).press("Enter");
}

async function changes(page) {
  await page.locator(".gb-count").click();
  await page.locator(".gb-changes h2").waitFor();
  const lines = await page.locator(".gb-changes li:not(.gb-settled)").allInnerTexts();
  await page.keyboard.press("Escape");
  return lines.map((line) => line.replace(/\s+/g, " ").replace(/ Revert$/, ""));
}

async function save(page) {
  await button(page, /^Save \d/).click();
  await said(page, "Saved to gaitbench.json");
}

test("a height scales the speeds on both pages and in the commands, as one step that moves nothing", async () => {
  const { page, folder } = await open("", ANN);
  await textOf(page, ".gb-big").toContain("1.12 m/s");
  const half = (Number(await field(page, "Height").inputValue()) / 2).toFixed(3);
  const places = () => Promise.all(["Height", "Unit of the model"].map((name) => field(page, name).boundingBox()));
  const before = await places();
  await type(page, "Height", half);
  await textOf(page, ".gb-big").toContain("0.56 m/s");
  expect(await places()).toEqual(before);
  expect(await changes(page)).toEqual([`Ann height as read → ${Number(half)} m`]);
  await field(page, "Unit of the model").selectOption("feet");
  await textOf(page, ".gb-big").toContain("0.34 m/s");
  await undo(page);
  await go(page, "Clips");
  await textOf(page, ".gb-lead").toContain("0.56 m/s");
  await save(page);
  const { stdout } = await runCli(["measure", folder, "--format", "json"]);
  expect(JSON.parse(stdout).find(({ role }) => role === "walk").speed_mps).toBeCloseTo(0.56, 2);
});

test("the model's file can be reached, and one file's unit splits nothing and is explained", async () => {
  const { page } = await open("clips.html", ANN);
  await field(page, "File").selectOption("Ann.glb");
  await eventually(() => field(page, "File").inputValue()).toBe("Ann.glb");
  await field(page, "File").selectOption("Walking.glb");
  await type(page, "Metres per unit", "0.5");
  await textOf(page, ".gb-lead").toMatch(/1\.12 m\/s.*As authored.*0\.56 m\/s/);
  expect(await field(page, "Character").count()).toBe(0);
  await go(page, "Overview");
  await textOf(page, ".gb-answer").toMatch(/1\.12 m\/s.*As authored.*0\.56 m\/s/s);
});

const ANNS = ["Idle.glb", "Running.glb", "Walking.glb"];

test.each([
  ["with Add files…", "Bob", (page) => add(page, BOB).then(() => said(page, "for Bob"))],
  ["as a dropped folder", "pack", (page) => drop(page, under("pack", BOB)).then(() => said(page, "for Bob"))],
  ["on disk", "pack", (_, folder) => copy(folder, "pack", BOB)],
])("a second pack that comes %s is its own character", async (_, place, bring) => {
  const { page, folder } = await open("clips.html", ANN);
  await bring(page, folder);
  await field(page, "Character").selectOption("Bob");
  await filesOn(page).toEqual([`${place}/Walking.glb`]);
  await field(page, "Character").selectOption("Ann");
  await filesOn(page).toEqual(ANNS);
  expect(await changes(page)).toEqual([]);
});

test("a second pack with the first one's model replaces nothing, and is its own character", async () => {
  const { page } = await open("clips.html", ANN);
  await add(page, { "Ann.glb": ANN["Ann.glb"], "Walking.glb": await clip(walk()) });
  await button(page, "Add").click();
  await said(page, "for Ann 2");
  await filesOn(page).toEqual(["Ann/Walking.glb"]);
  await field(page, "Character").selectOption("Ann");
  await filesOn(page).toEqual(ANNS);
});

function drop(page, files) {
  const entries = Object.entries(files).map(([path, bytes]) => [path, [...bytes]]);
  return page.evaluate((all) => {
    const dataTransfer = new DataTransfer();
    for (const [path, bytes] of all) dataTransfer.items.add(new File([new Uint8Array(bytes)], path));
    dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
  }, entries);
}

function copy(folder, name, files) {
  mkdirSync(join(folder, name));
  for (const [path, bytes] of Object.entries(files)) writeFileSync(join(folder, name, path), bytes);
}

test("loose clips ask whom they are for, a namesake asks before it replaces, and borrowing is a choice", async () => {
  const { page, saved } = await open("clips.html", { ...ANN, ...under("bob", BOB) });
  await add(page, JUMP);
  await field(page, "For Bob").check();
  await field(page, "For Ann").uncheck();
  await button(page, "Add").click();
  await said(page, "for Bob");
  await filesOn(page).toEqual(["Jump.glb", "bob/Walking.glb"]);
  expect(await changes(page)).toEqual(["Bob files given to it as guessed → Jump.glb"]);
  await undo(page);
  await filesOn(page).toEqual(["bob/Walking.glb"]);
  expect(await changes(page)).toEqual([]);

  await field(page, "Character").selectOption("Ann");
  await add(page, { "Running.glb": ANN["Running.glb"] });
  await page.getByText("The project already has Running.glb").waitFor();
  await page.keyboard.press("Escape");
  await said(page, "Nothing was added");
  await add(page, { "Running.glb": ANN["Running.glb"] });
  await button(page, "Add").click();
  await filesOn(page).toEqual([...ANNS, "added/Running.glb"]);
  await undo(page);

  await field(page, "Character").selectOption("Bob");
  await field(page, "Borrow from Ann").check();
  await filesOn(page).toEqual([...ANNS, "bob/Walking.glb"]);
  await save(page);
  expect(saved().characters).toMatchObject({ Bob: { borrow: ["Ann"] }, Ann: { file: "Ann.glb" } });
});

test("the play rate for the game is its speed over the clip's, whatever the tuning", async () => {
  const tuning = { "move.speedScale": 1.5, "blend.clock": "time" };
  const { page } = await open("", ANN, { version: 2, characters: { Ann: { tuning } } });
  await textOf(page, "[data-rate=walk]").toBe("1.00");
  await page.locator(".gb-answer input").first().fill("2");
  await page.keyboard.press("Enter");
  await textOf(page, "[data-rate=walk]").toBe("1.79");
});

test("muting the missing jump leaves a missing idle to be heard, until the mute is widened", async () => {
  const { page, folder, saved } = await open("", ANN);
  const mute = async (title, reach) => {
    await button(page, `Mute: ${title}`).click();
    await field(page, "What it covers").selectOption(reach);
    await type(page, "Reason", "Not needed");
  };
  await mute("No jump clip", "finding");
  expect(await changes(page)).toEqual([expect.stringMatching(/missing-role.*jump.*Not needed/)]);
  await save(page);
  rmSync(join(folder, "Idle.glb"));
  await mute("No idle clip", "character");
  await textOf(page, "[data-muted]").toMatch(/No idle or jump clip.*Covers any like it for Ann/s);
  await save(page);
  expect(saved().mute).toEqual({ "missing-role": { Ann: "Not needed" } });
});

test("a clip is given a role on Clips, as one step", async () => {
  const { page } = await open("clips.html", ANN);
  await page.getByRole("cell", { name: "Running", exact: true }).click();
  await eventually(() => field(page, "Role of this clip").inputValue()).toBe("run");
  await field(page, "Role of this clip").selectOption("walk");
  await eventually(() => field(page, "Clip for walk").inputValue()).toBe("clip Running.glb#Running");
  expect(await changes(page)).toEqual([expect.stringMatching(/^Ann role walk .* → Running\.glb#Running/)]);
  await undo(page);
  await eventually(() => field(page, "Role of this clip").inputValue()).toBe("run");
});

test("files that were dropped on the first release's pages are still there, until they are removed", async () => {
  const { page, folder } = await open("clips.html", ANN);
  const call = JSON.stringify([{ root: folder, file: null, demo: false }, null, {}]);
  const key = `gaitbench:${createHash("sha256").update(call).digest("hex").slice(0, 12)}`;
  await page.evaluate(
    async ([key, bytes]) => {
      const done = (request) =>
        new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
      const entries = (await done(indexedDB.open("keyval-store")))
        .transaction("keyval", "readwrite")
        .objectStore("keyval");
      await done(entries.put({ files: new Map([["Jump.glb", new Blob([new Uint8Array(bytes)])]]) }, key));
    },
    [key, [...JUMP["Jump.glb"]]],
  );
  await page.reload();
  await filesOn(page).toEqual([...ANNS, "Jump.glb"].sort());
  await undo(page);
  await filesOn(page).toEqual(ANNS);
  await page.reload();
  await filesOn(page).toEqual(ANNS);
});

test("a range takes its role with it, and a dropped character its settings, until Undo", async () => {
  const { page } = await open("clips.html", ANN);
  await type(page, "Range name", "amble");
  await button(page, "Remove this range").waitFor();
  await field(page, "Role of this clip").selectOption("walk");
  const cut = await changes(page);
  expect(cut).toHaveLength(2);
  await button(page, "Remove this range").click();
  expect(await changes(page)).toEqual([]);
  await undo(page);
  expect(await changes(page)).toEqual(cut);

  await add(page, BOB);
  await said(page, "for Bob");
  await type(page, "Contact speed value", "0.3");
  const tuned = await changes(page);
  expect(tuned).toContainEqual(expect.stringMatching(/^Bob Contact speed/));
  await page.locator(".gb-count").click();
  await button(page, "Remove dropped files").click();
  await page.keyboard.press("Escape");
  await eventually(() => field(page, "Character").count()).toBe(0);
  expect(await changes(page)).toEqual(cut);
  await undo(page);
  await field(page, "Character").waitFor();
  expect(await changes(page)).toEqual(tuned);
});

test("Query's examples follow the chosen character", async () => {
  const { page } = await open("query.html", { ...ANN, ...under("bob", BOB) });
  const cells = () => eventually(() => page.locator(".gb-query[data-state=done] tbody td").allTextContents());
  await cells().toContain("Running.glb");
  await field(page, "Character").selectOption("Bob");
  await cells().toContain("bob/Walking.glb");
  for (const example of ["Clip speeds", "Play rates", "Limp check", "Foot height", "Knee against hip"]) {
    await button(page, example).click();
    await cells().toContain("Walking");
    await cells().not.toContain("Running");
  }
  // Only Ann has a run, and so any air.
  await button(page, "Air time").click();
  await page.getByText("gave no rows").waitFor();
});
