// GAITBENCH_WINDOWS_NODE is a command that runs Node for Windows under Wine, where Unix paths are on drive Z:.

import { execFile } from "node:child_process";
import { copyFileSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { launchBrowser, openPage, serveFolder } from "../support/browser.js";
import { CHECKOUT, runCli } from "../support/cli.js";
import { installTarball } from "../support/install.js";
import { contentsOf, tempFolder } from "../support/temp.js";
import { STEPS, take, tourFolder } from "../support/tour.js";

const NODE = process.env.GAITBENCH_WINDOWS_NODE;

/** The main commands. A game's files have CRLF on Unity and LF on Godot. */
const MAIN =
  /^(measure|simulate|probe|check|fix|recorder|sample)|^export (clips.* gltf|unity.* unity-lock|godot.* godot) |^report unity/;
const steps = Object.values(STEPS)
  .flat()
  .filter(({ line }) => MAIN.test(line));

describe.skipIf(!NODE)("under Node for Windows", () => {
  const home = tempFolder({ "package.json": '{ "private": true, "type": "module" }' });
  let browser, seen, live, saved;

  /** The text of the demo's note and of the first query's answer, which between them need all of a site. */
  async function browse(url) {
    const page = await openPage(browser, url);
    await page.getByRole("button", { name: "Notes" }).click();
    await page.locator("#gb-notes a").first().click();
    await page.waitForURL(/notes\//);
    await page.waitForLoadState("networkidle");
    const note = await page.locator("h1").first().innerText();
    await page.locator(".gb-nav").getByRole("link", { name: "Query" }).click();
    const query = await page.locator(".gb-query-table").innerText();
    // Or it would try to reach the workbench again once that has ended.
    await page.close();
    return { note, query };
  }
  const PAGES = { note: expect.stringMatching(/feet slide/), query: expect.stringMatching(/walk/i) };

  // A test, since pages can be opened only in one. The others look at what it saw.
  test("a user's steps run to their end", async () => {
    installTarball(home, "--os=win32", "--cpu=x64", "--ignore-scripts");
    copyFileSync(join(CHECKOUT, "tests", "slow", "windows-user.js"), join(home, "user.js"));
    copyFileSync(join(CHECKOUT, "tests", "support", "offline.js"), join(home, "offline.js"));
    writeFileSync(
      join(home, "steps.json"),
      JSON.stringify({ from: tourFolder(), steps: steps.map(({ args }) => args) }),
    );
    browser = await launchBrowser();
    const done = promisify(execFile)(NODE, [`Z:${join(home, "user.js").replaceAll("/", "\\")}`]).catch(({ stdout }) =>
      expect.unreachable(stdout),
    );
    const address = join(home, "address");
    await Promise.race([done, vi.waitUntil(() => existsSync(address), { timeout: 400_000, interval: 500 })]);
    try {
      const url = readFileSync(address, "utf8");
      live = await browse(url);
      saved = await fetch(`${url}_gaitbench/save`, {
        method: "POST",
        headers: { Origin: new URL(url).origin, "Content-Type": "application/json" },
        body: JSON.stringify({ edits: [{ path: ["ignore"], value: ["old"] }] }),
      });
    } finally {
      rmSync(address);
    }
    seen = JSON.parse((await done).stdout);
    expect(seen.platform).toBe("win32");
  }, 600_000);
  afterAll(() => browser?.close());

  test("measure gives what it gives here, with the package and the project on two drives", async () => {
    expect(seen).toMatchObject({ drives: ["Z:\\", "C:\\"], measure: { status: 0 } });
    const here = JSON.parse((await runCli(["measure", "--format", "json"])).stdout);
    const near = (row) =>
      Object.fromEntries(
        Object.entries(row).map(([key, v]) => [key, typeof v === "number" ? expect.closeTo(v, 4) : v]),
      );
    expect(JSON.parse(seen.measure.stdout)).toEqual(here.map(near));
  });

  test("on clips and on games, the main commands print and write what they do here", async () => {
    const here = tourFolder();
    for (const [i, step] of steps.entries())
      expect(seen.tour[i], step.line).toMatchObject({ status: step.status, stdout: await take(step, here) });
    expect(contentsOf(join(home, "after"))).toEqual(contentsOf(here));
  });

  test("report writes a site that runs", async () => {
    expect(seen.report.status, seen.report.stderr).toBe(0);
    const server = await serveFolder(join(home, "site"));
    onTestFinished(server.close);
    expect(await browse(server.url)).toEqual(PAGES);
  });

  test("open serves the pages, and saves", () => {
    expect(live).toEqual(PAGES);
    expect([saved.status, seen.project.ignore]).toEqual([200, ["old"]]);
  });

  test("a write replaces our own file, and neither an edited one nor a source in another letter case", () => {
    expect(seen).toMatchObject({
      first: { status: 0 },
      second: { status: 0 },
      replaced: { tuning: { "move.runSpeed": 2.75 } },
      overEdited: { status: 2, stderr: expect.stringContaining("changed since it was written") },
      edited: "mine",
      overSource: { status: 2, stderr: expect.stringContaining("one of the files that were read") },
    });
    expect(seen.left.filter((name) => name.endsWith(".tmp"))).toEqual([]);
  });

  test("a drive that is not there is an error with its cause", () => {
    expect(seen.onMissingDrive).toMatchObject({ status: 1, stderr: expect.stringMatching(/error: Cannot write \w:/) });
  });
});
