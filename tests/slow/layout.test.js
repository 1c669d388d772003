import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { launchBrowser, openPage } from "../support/browser.js";
import { DEMO, startOpen } from "../support/cli.js";
import { clipped, inView, movedBy, settled } from "../support/layout.js";
import { tempFolder } from "../support/temp.js";

const LAPTOP = { width: 1280, height: 720 };
const READY = { query: ".gb-query-table table", encounters: ".gb-study-charts svg" };
const PAGES = ["index", "clips", "tune", "moves", "sweep", "query", "character", "creatures", "encounters"];
/** The names along the scrubber take what room their segments have. */
const ABRIDGED = ".gb-marks";

let browser;
let server;
let folder;

const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" }).first();
const field = (page, name) => page.getByLabel(name, { exact: true }).first();
const slider = (page, name) => page.getByRole("slider", { name, exact: true });

async function visit(name, options) {
  const page = await openPage(browser, `${server.url}${name}.html`, {
    viewport: LAPTOP,
    reducedMotion: "reduce",
    webgl: false,
    ...options,
  });
  await page.waitForSelector(READY[name] ?? ".gb-stage[data-ready]");
  if (name === "index") await page.waitForSelector(".gb-inputs");
  await settled(page);
  return page;
}

/** Uses a control, once it is in view, and holds that nothing moved. */
async function still(control, use = (each) => each.click(), rows = undefined) {
  // This scrolls to it, and finds it again if a worker's late answer has redrawn it.
  await control.hover();
  // The driver, unlike a pointer, scrolls towards a control in the top bar each time that it is not focused.
  if (await control.evaluate((each) => each.closest("#observablehq-header") !== null)) await control.focus();
  expect.soft(await movedBy(control.page(), () => use(control), rows), String(control)).toEqual([]);
}

const pressing = (key) => (control) => control.press(key);
const choosing = (option) => (control) => control.selectOption(option);
const typing = (text) => async (control) => {
  await control.fill(text);
  await control.press("Enter");
};

async function openTab(page, name) {
  await button(page, name).click();
  await settled(page);
}

beforeAll(async () => {
  folder = tempFolder();
  cpSync(DEMO, folder, { recursive: true });
  [browser, server] = await Promise.all([launchBrowser(), startOpen([folder])]);
}, 180_000);

afterAll(() => Promise.all([browser?.close(), server?.stop()]));

test("these measures notice a page that is pushed down, a control that comes back elsewhere, and cut text", async () => {
  const page = await visit("tune");
  const push = () => page.locator(".gb-page").evaluate((element) => (element.style.marginTop = "20px"));
  expect(await movedBy(page, push)).toContainEqual(expect.stringContaining("shifted by 0, 20"));
  const replace = () =>
    button(page, "Keep as…").evaluate((old) =>
      old.replaceWith(Object.assign(old.cloneNode(true), { style: "translate: 9px" })),
    );
  expect(await movedBy(page, replace)).toEqual([expect.stringContaining("Keep as… went from")]);
  await page.addStyleTag({ content: ".gb-results th:not(:first-child) { width: 5.5rem !important }" });
  expect(await clipped(page, ABRIDGED)).toContain("td. running jump");
});

describe("nothing moves", { timeout: 240_000 }, () => {
  test("on the Overview", async () => {
    const page = await visit("index");
    // These edits bring or end findings, differences and roles. Their lists change, inside panes that do not.
    const rows = ".gb-group, .gb-differences tbody:last-child, .gb-hero .gb-choice";
    await still(field(page, "Walk speed value"), typing("2.5"), rows);
    await still(field(page, "Run speed value"), typing("0.9"), rows);
    await still(button(page, /^Mute: /));
    await still(
      field(page, "Reason"),
      typing("It is meant to be so, and this reason is longer than the line that it has. ".repeat(3)),
    );
    await still(button(page, /^Unmute: /));
    await still(field(page, "Height"), typing("12.5"), rows);
    await still(field(page, "Unit of the model"), choosing("read"), rows);
    await still(field(page, "Clip for jump"), choosing("none"), rows);
    await still(field(page, "Clip for run"), choosing("none"), rows);
    await still(button(page, "Undo"), undefined, rows);
  });

  test("on Clips", async () => {
    const page = await visit("clips");
    await still(slider(page, "Contact height"), pressing("End"));
    await still(slider(page, "Contact speed"), pressing("Home"));
    await still(button(page, "Reset Contact speed"));
    await still(field(page, "Role of this clip"), choosing("running-jump"));
    await still(button(page, "Undo"));
    await still(button(page, "one-shot"));
    await still(button(page, "Cut range"));
    await still(button(page, "Remove this range"));
    await still(field(page, "Height"), typing("12.5"));
    await still(field(page, "Clip for jump"), choosing("none"));
    await field(page, "Facing").fill("180");
    await still(button(page, "Apply corrections"));
    await field(page, "left knee").selectOption("head");
    await still(button(page, "Apply corrections"));
    await still(button(page, /^Speed/));
    await still(page.getByRole("cell", { name: "jump.glb", exact: true }));
  });

  test("on Tune", async () => {
    const page = await visit("tune");
    for (const name of ["Jump boost", "Jump height", "Walk speed"]) await still(slider(page, name), pressing("End"));
    for (const name of ["Fixed rate", "Speed-matched", "running", "Reset all", "Undo", "Keep as…"])
      await still(button(page, name));
    await still(field(page, "Preset name"), typing("A preset with a name that is far too long for its menu"));
    await still(button(page, "Remove preset"));
    await still(field(page, "Foot lock"));
    await still(page.getByRole("cell", { name: "pivot" }));
    const course = { name: "a long amble by the sea", segments: [{ name: "amble", duration_s: 2, move: "walk" }] };
    const upload = { name: "c.json", mimeType: "application/json", buffer: Buffer.from(JSON.stringify(course)) };
    await still(field(page, "Course"), () => field(page, "Course file").setInputFiles(upload));
    await still(button(page, "Remove course"));
    await openTab(page, "Compare");
    await still(field(page, "Compare with"), choosing("now"));
    await still(slider(page, "Turn time"), pressing("End"));
  });

  test("on Sweep", async () => {
    const page = await visit("sweep");
    await still(page.locator(".gb-sweep-plot"), pressing("ArrowRight"));
    await still(button(page, "Fixed rate"));
    await still(button(page, "Undo"));
  });

  test("on Character", async () => {
    const page = await visit("character");
    for (const name of ["Next hat", "Next top", "Reset outfit", "Undo", "Keep as…"]) await still(button(page, name));
    await still(field(page, "Outfit name"), typing("Sunday best"));
    await still(button(page, "Remove outfit"));
    await openTab(page, "Face");
    for (const group of await page.locator(".gb-face .gb-choice").all()) await still(group.getByRole("button").last());
    await openTab(page, "Looks");
    await still(slider(page, "Outline width"), pressing("End"));
    await still(button(page, "Glossy toy"));
    await openTab(page, "Hits");
    await button(page, "Turn the ragdoll on").waitFor();
    await page.getByText("No hit yet").waitFor();
    await still(slider(page, "Physicality"), pressing("End"));
    await still(button(page, "Rigid"));
  });

  test("on Creatures", async () => {
    const page = await visit("creatures");
    await still(slider(page, "Swing"), pressing("End"));
    await still(slider(page, "Cadence"), pressing("End"));
    await field(page, "Speed to match").fill("40");
    await still(button(page, "Set swing"));
    await still(button(page, "even"));
  });

  test("on Encounters", async () => {
    const page = await visit("encounters");
    await still(slider(page, "Hours"), pressing("Home"));
    await still(button(page, "natural"));
    await still(slider(page, "Shortest wait"), pressing("End"));
    await still(button(page, "Undo"));
  });

  test("on Query, when an edit from another page is undone", async () => {
    const page = await visit("tune");
    await slider(page, "Jump boost").press("End");
    await page.getByRole("link", { name: "Query" }).click();
    await page.waitForSelector(READY.query);
    await settled(page);
    await still(button(page, "Undo"));
  });

  test("for a file's problem, a conflict, a long message or a save, and messages are whole", async () => {
    const page = await visit("tune", { allow: [/409/] });
    const file = join(folder, "gaitbench.json");
    const text = readFileSync(file, "utf8");
    const broken = { name: "broken.glb", mimeType: "model/gltf-binary", buffer: Buffer.from("<!DOCTYPE html>") };
    await still(button(page, "Add files…"), () => field(page, "Clip files").setInputFiles(broken));
    await still(button(page, /^Could not measure broken\.glb/));
    expect(await inView(page.locator(".gb-errors li"))).toBe(true);
    await page.keyboard.press("Escape");

    for (const name of ["Jump boost", "Turn time", "Walk speed"]) await slider(page, name).press("End");
    await still(button(page, /unsaved$/));
    await still(button(page, "Revert Pip, Jump boost"));
    await page.keyboard.press("Escape");
    await still(button(page, /^Save \d/), async (save) => {
      writeFileSync(file, text.replace('"feet.lock"', '"turn.time": 0.31, "feet.lock"'));
      await save.click();
      await page.getByText("Nothing was saved").waitFor();
    });
    expect(await inView(page.locator(".gb-message > span"))).toBe(true);
    expect(await clipped(page, ABRIDGED)).toEqual([]);
    await still(button(page, /^Keep mine/));
    await still(button(page, /^Save \d/));
    writeFileSync(file, text);
  });
});

test("the page stays where it is when the keyboard goes to the top bar", async () => {
  const page = await visit("index");
  await page.evaluate(() => scrollTo(0, 400));
  await button(page, "Undo").focus();
  expect(await page.evaluate(() => scrollY)).toBe(400);
});

test.each(PAGES)("on %s, nothing is cut off at 1280 px, and the bars stay in view", async (name) => {
  const page = await visit(name);
  // A result may have any number of columns.
  expect(await clipped(page, `${ABRIDGED}, .gb-query-table`)).toEqual([]);
  // With room for one more page.
  await page
    .locator(".gb-nav-section")
    .evaluate((section) => section.insertAdjacentHTML("beforeend", '<a href="#">Game</a>'));
  expect((await page.locator("#observablehq-header").boundingBox()).height).toBeLessThan(50);
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  for (const each of [button(page, "Undo"), button(page, /^Save/)]) expect(await inView(each)).toBe(true);

  await page.setViewportSize({ width: 390, height: 780 });
  await settled(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(390);
  expect(await inView(button(page, /^Save/))).toBe(true);
});

test.each([
  ["index", "", ".gb-answer input", [".gb-hero .gb-stage", "[data-rate]", ".gb-numbers"]],
  ["clips", "", "", [".gb-stage", ".gb-described .gb-lead", ".gb-timed >> nth=0", ".gb-clip-list [aria-current=true]"]],
  ["tune", "", "", [".gb-stage", ".gb-slide-table table", ".gb-jumps table", "#jump-chart", "#turn-chart"]],
  ["sweep", "", ".gb-sweep-plot", [".gb-stage", ".gb-slide-table table"]],
  ["character", "Looks", "", [".gb-stage"]],
  ["character", "Hits", "", [".gb-hits .gb-stage", ".gb-hit-charts .card"]],
  ["creatures", "", "", [".gb-stage", ".gb-centre .gb-lead", ".gb-picker [aria-pressed=true]"]],
  ["encounters", "", "", [".gb-study-head .gb-lead", ".gb-study-charts .card >> nth=0"]],
  ["encounters", "Replay", "", [".gb-study-head .gb-lead", ".gb-stage"]],
])("on %s %s, each control is in view with the stage and its figures", async (name, tab, selector, figures) => {
  const page = await visit(name);
  if (tab) await openTab(page, tab);
  const controls = await page.locator(selector || ".gb-parameter [type=range]:visible").all();
  const shown = (await Promise.all(figures.map((each) => page.locator(each).all()))).flat();
  expect(controls.length).toBeGreaterThan(0);
  expect(shown.length).toBeGreaterThanOrEqual(figures.length);
  for (const control of [controls[0], controls[controls.length >> 1], controls.at(-1)]) {
    await control.focus();
    for (const each of [control, ...shown]) expect.soft(await inView(each), String(each)).toBe(true);
  }
});

test("the keyboard keeps its place through an edit", { timeout: 120_000 }, async () => {
  const page = await visit("index");
  const after = async (control, key) => {
    await control.press(key);
    await settled(page);
    return page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent.slice(0, 40));
  };
  expect(await after(field(page, "Clip for jump"), "ArrowDown")).toBe("Clip for jump");
  expect(await after(button(page, "Undo"), "Enter")).toBe("Undo");
  expect(await after(button(page, /^Mute: /), "Enter")).toBe("Reason");
  await page.keyboard.type("It is meant");
  expect(await after(field(page, "Reason"), "Enter")).toMatch(/^Unmute: /);

  await page.getByRole("link", { name: "Clips" }).press("Enter");
  expect(await after(slider(page, "Contact height"), "ArrowRight")).toBe("Contact height");
  expect(await after(button(page, "Reset Contact height"), "Enter")).toBe("Contact height");
  expect(await after(button(page, "one-shot"), "Enter")).toBe("one-shot");
  expect(await after(button(page, "Cut range"), "Enter")).toBe("Remove this range");
  await button(page, /unsaved$/).press("Enter");
  expect(await after(button(page, /^Revert .*mute/), "Enter")).toMatch(/^Revert /);
  expect(await after(page.locator(":focus"), "Escape")).toMatch(/unsaved$/);
});
