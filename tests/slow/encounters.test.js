import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchBrowser, openPage } from "../support/browser.js";
import { runCli, startOpen } from "../support/cli.js";
import { copyDemo, tempFolder } from "../support/temp.js";

let [browser, server, folder] = [];

beforeAll(async () => {
  folder = copyDemo(tempFolder({}));
  writeFileSync(join(folder, "gaitbench.json"), JSON.stringify({ version: 1, encounters: { "cave.count": 1 } }));
  [browser, server] = await Promise.all([launchBrowser(), startOpen([folder])]);
});

afterAll(() => Promise.all([browser?.close(), server?.stop()]));

test("the page agrees with the command, refuses a contradiction, replays, saves, and feeds Query", async () => {
  const printed = runCli(["encounters", folder, "--set", "director.wakeRange=3", "--format", "json"]);
  const options = { reducedMotion: "reduce", viewport: { width: 1000, height: 600 } };
  const page = await openPage(browser, new URL("encounters", server.url).href, options);
  const button = (name) => page.getByRole("button", { name, exact: true });
  const type = async (name, value) => {
    await page.getByRole("spinbutton", { name }).fill(value);
    await page.keyboard.press("Enter");
  };
  await page.getByText("These players are a model").waitFor();

  await type("Band to", "40");
  await page.getByText("the band is deeper than the fill").waitFor();
  await type("Band to", "32");
  await type("Wakes within", "3");
  const [{ placements }] = JSON.parse((await printed).stdout);
  await page.getByText(`of the ${placements} placed`).waitFor();

  await button("Replay").click();
  await page.locator('.gb-replay[aria-busy="false"]').waitFor();
  await page.getByText(/^Placed .* steps away/).waitFor();

  await page.getByRole("button", { name: /^Save/ }).click();
  await page.getByText("Saved to gaitbench.json.").waitFor();
  expect(JSON.parse(readFileSync(join(folder, "gaitbench.json"), "utf8")).encounters["director.wakeRange"]).toBe(3);

  await page.getByRole("link", { name: /^Query them/ }).click();
  await button("Hit rate by distance").click();
  await page.getByRole("columnheader", { name: /placed_m/ }).waitFor();
  await page.getByText(`${placements} rows`).first().waitFor();
});
