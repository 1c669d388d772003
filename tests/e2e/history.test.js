import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { launchBrowser, openPage } from "../support/browser.js";
import { runCli, startOpen } from "../support/cli.js";
import { move, stageReady } from "../support/pages.js";
import { copyDemo, tempFolder } from "../support/temp.js";

const TEXT = `{
  // ours
  "version": 1,
  "characters": { "Pip": { "tuning": { "turn.time": 0.3 /* felt right */, "jump.boost": 1 } } }
}
`;

let browser;
let server;
let folder;

const file = () => join(folder, "gaitbench.json");
const projectText = () => readFileSync(file(), "utf8");
const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
const count = (page) => page.locator(".gb-count").textContent();
const boost = (page) => page.getByLabel("Jump boost value").inputValue();
const lines = (page) => page.locator(".gb-changes li:not(.gb-settled)").allInnerTexts();
const said = (page, text) => page.locator(".gb-status", { hasText: text }).waitFor();

async function visit(path, options) {
  const page = await openPage(browser, server.url + path, { reducedMotion: "reduce", webgl: false, ...options });
  await stageReady(page);
  return page;
}

async function anotherTab(page, path) {
  const tab = await page.context().newPage();
  await tab.goto(server.url + path);
  await stageReady(tab);
  return tab;
}

async function save(page) {
  await button(page, /^Save \d/).click();
  await said(page, "Saved to gaitbench.json");
}

beforeAll(async () => {
  folder = copyDemo(tempFolder({ "gaitbench.json": TEXT }));
  [browser, server] = await Promise.all([launchBrowser(), startOpen([folder])]);
}, 120_000);

beforeEach(async () => {
  writeFileSync(file(), TEXT);
  const served = async () => (await (await fetch(`${server.url}_file/data/project.json`)).json()).text;
  await expect.poll(served).toBe(TEXT);
});

afterAll(() => Promise.all([browser?.close(), server?.stop()]));

test("a slow drag is one step, and Undo after a mute takes back the mute, from page to page", async () => {
  const page = await visit("tune.html");
  const slider = page.getByRole("slider", { name: "Jump boost", exact: true });
  await slider.hover();
  const { x, y, width, height } = await slider.boundingBox();
  await page.mouse.down();
  await page.mouse.move(x + 0.7 * width, y + height / 2);
  await page.waitForTimeout(1000);
  await page.mouse.move(x + 0.9 * width, y + height / 2);
  await page.mouse.up();
  const dragged = await boost(page);

  await page.getByRole("link", { name: "Overview" }).click();
  await button(page, /^Mute: /)
    .first()
    .click();
  await page.getByLabel("Reason").fill("It is meant");
  await page.keyboard.press("Enter");
  await button(page, "2 unsaved").click();
  expect(await lines(page)).toEqual([
    expect.stringMatching(new RegExp(`Pip Jump boost\\s+1 × rise → ${dragged} × rise`)),
    expect.stringMatching(/mute .*not set → It is meant/s),
  ]);
  await page.keyboard.press("Control+z");
  expect(await lines(page)).toEqual([expect.stringContaining("Jump boost")]);
  await page.keyboard.press("Control+z");
  await said(page, "Undid Pip, Jump boost");
  expect(await count(page)).toBe("0 unsaved");
  expect(await button(page, "Undo").isDisabled()).toBe(true);
});

test("each line of the list can be reverted, and Discard can be undone", async () => {
  const page = await visit("tune.html");
  await move(page, "Jump boost", 1.5);
  await move(page, "Turn time", 0.4);
  await button(page, "2 unsaved").click();
  await button(page, "Revert Pip, Jump boost").click();
  expect([await boost(page), await count(page)]).toEqual(["1", "1 unsaved"]);
  await button(page, "Discard all").click();
  expect(await count(page)).toBe("0 unsaved");
  await button(page, "Undo").click();
  expect(await page.getByLabel("Turn time value").inputValue()).toBe("0.4");
});

test("two tabs' changes to different keys merge, and the user chooses for the same key", async () => {
  const one = await visit("tune.html", { allow: [/409/] });
  const other = await anotherTab(one, "tune.html");
  await Promise.all([move(one, "Jump boost", 1.5), move(other, "Jump boost", 0.5)]);
  await Promise.all([move(one, "Turn time", 0.4), other.getByLabel("Walk speed value").fill("0.7")]);
  await save(one);
  await button(other, /^Save \d/).click();
  await said(other, "Nothing was saved");
  expect((await lines(other))[0]).toMatch(/Jump boost.*Yours: 0\.5.*The file's: 1\.5/s);
  expect(await other.getByLabel("Turn time value").inputValue()).toBe("0.4");

  await other.reload();
  await button(other, "1 conflict").click();
  await button(other, "Keep mine: Pip, Jump boost").click();
  await save(other);
  expect(projectText()).toContain('"turn.time": 0.4 /* felt right */, "jump.boost": 0.5, "move.walkSpeed": 0.7 }');
  expect(projectText()).toContain("// ours");
  await expect.poll(() => boost(one)).toBe("0.5");

  await move(one, "Jump boost", 2);
  writeFileSync(file(), projectText().replace('"jump.boost": 0.5', '"jump.boost": 0.75'));
  await button(one, /^Save \d/).click();
  await button(one, "Take the file's: Pip, Jump boost").click();
  expect([await boost(one), await count(one)]).toEqual(["0.75", "0 unsaved"]);
});

test("a correction to a rig is baked but not saved, can be undone, and is refused if the clip would be lost", async () => {
  const page = await visit("clips.html");
  const lead = () => page.locator(".gb-lead").textContent();
  const before = await lead();
  await page.getByLabel("left knee").selectOption("head");
  await button(page, "Apply corrections").click();
  await said(page, /Nothing was changed, since clips\/walk\.glb cannot be read that way/);
  expect([await lead(), await count(page)]).toEqual([before, "0 unsaved"]);

  await page.getByLabel("left knee").selectOption("");
  await page.getByLabel("Facing", { exact: true }).fill("180");
  await button(page, "Apply corrections").click();
  await expect.poll(lead).not.toBe(before);
  const corrected = await lead();
  expect(projectText()).toBe(TEXT);
  await button(page, "Undo").click();
  await expect.poll(lead).toBe(before);
  expect(await page.getByLabel("Facing", { exact: true }).inputValue()).toBe("");
  await button(page, "Redo").click();
  await page.reload();
  await expect.poll(lead).toBe(corrected);
  await save(page);
  expect(projectText()).toMatch(/"clips\/walk\.glb": \{\s*"rig": \{\s*"facingDeg": 180/);
});

test("a course that is opened is an edit, and once saved the command line knows it by name", async () => {
  const page = await visit("tune.html");
  const course = { name: "amble", segments: [{ name: "amble on", duration_s: 2, move: "walk" }] };
  const upload = { name: "c.json", mimeType: "application/json", buffer: Buffer.from(JSON.stringify(course)) };
  const chosen = () => page.getByLabel("Course", { exact: true }).inputValue();
  await page.getByLabel("Course file").setInputFiles(upload);
  await expect.poll(chosen).toBe("amble");
  await button(page, "Undo").click();
  expect(await chosen()).toBe("standard");
  await button(page, "Redo").click();
  expect(await chosen()).toBe("amble");
  await save(page);
  const { stdout } = await runCli(["simulate", folder, "--course", "amble", "--format", "json"]);
  expect(JSON.parse(stdout).map(({ segment }) => segment)).toEqual(["amble on"]);
});

test("unsaved changes and their history outlast the server and the tab", async () => {
  const page = await visit("tune.html", { allow: [/ERR_CONNECTION_REFUSED|WebSocket/] });
  await move(page, "Jump boost", 1.5);
  const { url } = server;
  await server.stop();
  await button(page, /^Save \d/).click();
  await said(page, "Nothing was saved");
  const context = page.context();
  await page.close();

  server = await startOpen([folder]);
  expect(server.url).toBe(url);
  const next = await context.newPage();
  // Good news goes away by itself, which may be before the stage is ready.
  await Promise.all([said(next, "Brought back 1 unsaved change"), next.goto(`${url}tune.html`)]);
  await stageReady(next);
  expect(await boost(next)).toBe("1.5");
  expect(await count(await anotherTab(next, "tune.html"))).toBe("0 unsaved");
  await button(next, "Undo").click();
  expect(await boost(next)).toBe("1");
});
