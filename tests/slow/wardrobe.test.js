import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { launchBrowser, openPage, serveFolder } from "../support/browser.js";
import { runCli, startOpen } from "../support/cli.js";
import { move, picture, stageReady } from "../support/pages.js";
import { copyDemo, tempFolder } from "../support/temp.js";

const NAME = "<i>Sunday's best";
const OPTIONS = { reducedMotion: "reduce", viewport: { width: 900, height: 600 } };
let browser;

beforeAll(async () => {
  browser = await launchBrowser();
});

afterAll(() => browser?.close());

const slot = (page, name) => page.getByRole("combobox", { name, exact: true });
const chosen = (page, name) => slot(page, name).locator("option:checked").textContent();

test("an outfit is saved, and found again in the report", async () => {
  const project = { version: 1, ignore: ["clips/{fall,land,wave,running-jump,jump}.glb"] };
  const folder = copyDemo(tempFolder({ "gaitbench.json": JSON.stringify(project) }));
  const server = await startOpen([folder]);
  onTestFinished(() => server.stop());
  const page = await openPage(browser, new URL("character", server.url).href, OPTIONS);
  await stageReady(page);
  const bare = await picture(page);

  await page.getByRole("button", { name: "Next hat" }).click();
  await move(page, "Scale", 1.2);
  await slot(page, "top").selectOption({ label: "tunic" });
  await page.getByLabel("Tint of the top", { exact: true }).fill("#2040ff");
  await page.getByRole("button", { name: "Keep as…" }).click();
  await page.getByLabel("Outfit name").fill(NAME);
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: /^Save \d/ }).click();
  await page.getByText("Saved to gaitbench.json").waitFor();
  const outfit = { wear: { hat: "hat", top: "tunic" }, tints: { tunic: "#2040ff" } };
  const { Pip } = JSON.parse(readFileSync(join(folder, "gaitbench.json"), "utf8")).characters;
  expect(Pip).toEqual({
    file: "Pip.glb",
    fingerprint: expect.any(String),
    outfit,
    outfits: { [NAME]: outfit },
    parts: { hat: { scale: 1.2 } },
  });
  const dressed = await picture(page);
  expect(dressed.equals(bare)).toBe(false);
  await page.close();
  await server.stop();

  const out = join(tempFolder(), "site");
  expect((await runCli(["report", folder, "--out", out])).status).toBe(0);
  expect(readFileSync(join(out, "findings.html"), "utf8")).toMatch(/Wears<.*\bhat, .*tunic \(#2040ff\)/s);
  const site = await serveFolder(out);
  onTestFinished(site.close);
  const report = await openPage(browser, `${site.url}character.html`, OPTIONS);
  await stageReady(report);
  expect([await chosen(report, "Outfit"), await chosen(report, "top")]).toEqual([NAME, "tunic"]);
  await report.getByText("No skin shows through a garment").waitFor();
  expect(await report.locator(".gb-poke-charts").textContent()).toMatch(/walk.*run/s);
  const published = await picture(report);

  await report.getByRole("button", { name: "Reset outfit" }).click();
  expect(await chosen(report, "top")).toBe("none");
  expect((await picture(report)).equals(published)).toBe(false);
  await slot(report, "Outfit").selectOption({ label: NAME });
  expect((await picture(report)).equals(published)).toBe(true);
});
