import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchBrowser, openPage } from "../support/browser.js";
import { startOpen } from "../support/cli.js";
import { copyDemo, tempFolder } from "../support/temp.js";

const folder = copyDemo(tempFolder());
const write = (name, text) => writeFileSync(join(folder, "notes", name), text);
let browser;
let server;

beforeAll(async () => {
  rmSync(join(folder, "notes"), { recursive: true });
  [browser, server] = await Promise.all([launchBrowser(), startOpen([folder])]);
});

afterAll(() => Promise.all([browser?.close(), server?.stop()]));

const note = (words) => `# Прыжок

\`\`\`js
import { table } from "gaitbench/notes";
const clips = table("clips");
const goals = FileAttachment("цели 1.csv").csv();
\`\`\`

${words} \${clips.length} clips and \${goals.length} goals.
`;

test("a note is picked up when it is added, changed, broken, mended and removed", async () => {
  const page = await openPage(browser, `${server.url}clips.html`, {
    reducedMotion: "reduce",
    webgl: false,
    allow: [/left-pad/],
  });
  const menu = page.getByRole("button", { name: "Notes" });
  await page.locator(".gb-lead").waitFor();
  const links = page.locator("#gb-notes a");
  expect(await links.count()).toBe(0);
  mkdirSync(join(folder, "notes", "mes idées"), { recursive: true });
  write("mes idées/цели 1.csv", "goal\na\n");
  write("mes idées/прыжок #1.md", note("There are"));
  await menu.click();
  await page.getByRole("link", { name: "Прыжок" }).click();
  await page.getByText("There are 8 clips and 1 goals.").waitFor();

  const head = await page.locator(".gb-note-head").elementHandle();
  write("mes idées/прыжок #1.md", note("We have"));
  await page.getByText("We have 8 clips and 1 goals.").waitFor();
  write("mes idées/цели 1.csv", "goal\na\nb\n");
  await page.getByText("We have 8 clips and 2 goals.").waitFor();

  write("mes idées/прыжок #1.md", '```js\nimport "npm:left-pad";\n```');
  await page.getByText('It imports "npm:left-pad"').waitFor();
  await expect.poll(() => server.output.stderr).toContain('прыжок #1.md: It imports "npm:left-pad"');
  write("mes idées/прыжок #1.md", note("Again"));
  await page.getByText("Again 8 clips and 2 goals.").waitFor();
  expect(await head.evaluate((element) => element.isConnected)).toBe(true);

  rmSync(join(folder, "notes", "mes idées"), { recursive: true });
  await page.getByText('"Прыжок" is no longer in notes/.').waitFor();
  await links.waitFor({ state: "detached" });
});

test("a mute is saved with its reason, and findings.html follows", async () => {
  const printed = async () => (await fetch(`${server.url}findings.html`)).text();
  expect(await printed()).toMatch(/^<!DOCTYPE html>.*slow-wind-up/s);
  const page = await openPage(browser, server.url, { reducedMotion: "reduce", webgl: false });
  const finding = page.locator("[data-id=slow-wind-up]");
  await finding.getByRole("button", { name: "Mute" }).click();
  await finding.getByLabel("Reason").fill("Pip is meant to be heavy");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Save 1 change" }).click();
  await page.getByText("Saved to gaitbench.json").waitFor();
  expect(readFileSync(join(folder, "gaitbench.json"), "utf8")).toContain("Pip is meant to be heavy");
  await expect.poll(printed).toMatch(/<h2>Muted.*Pip is meant to be heavy/s);
  await page.getByRole("cell", { name: "gaitbench.json" }).waitFor();
});
