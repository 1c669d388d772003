// One report of one character, from a project in which all else is secret.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchBrowser, openPage, serveFolder } from "../support/browser.js";
import { castProject, secretsIn } from "../support/cast-project.js";
import { CHECKOUT, runCli } from "../support/cli.js";
import { tempFolder } from "../support/temp.js";

const out = join(tempFolder(), "site");
const published = () => readdirSync(out, { recursive: true }).filter((file) => statSync(join(out, file)).isFile());
let browser;
let site;
let built;

beforeAll(async () => {
  built = await runCli(["report", await castProject(), "--character", "Player", "--out", out]);
  [browser, site] = await Promise.all([launchBrowser(), serveFolder(out)]);
});

afterAll(() => Promise.all([browser?.close(), site?.close()]));

test("no file holds a name, path, comment or note from the rest of the project", () => {
  const files = published().map((file) => [file, readFileSync(join(out, file))]);
  expect(files.flatMap(([file, bytes]) => secretsIn(file, bytes).map((secret) => `${file}: ${secret}`))).toEqual([]);
  const paths = [CHECKOUT, process.env.GAITBENCH_TEST_ROOT];
  expect(files.filter(([, bytes]) => paths.some((path) => bytes.includes(path))).map(([file]) => file)).toEqual([]);
  // The search does see into the packed files.
  const holders = files.filter(([file, bytes]) => secretsIn(file, bytes, /hero\/Player\.glb/g).length > 0);
  expect(holders.map(([file]) => /(\w+)[.\w]*$/.exec(file)[1]).sort()).toEqual([
    "bake",
    "findings",
    "findings",
    "inputs",
    "project",
    "tables",
  ]);
  expect(published().filter((file) => /\.(png|map)$/.test(file))).toEqual([expect.stringContaining("shown")]);
});

test("the command says what went in, and how to publish the notes that did not", () => {
  expect(built.stderr).toContain(
    [
      "The report holds:",
      "  Player: 5 clips (2 from characters left out), its mesh and textures",
      "  Notes: Player's gait.md",
      "Notes left out: zqgeneralsecret.md, zqpairsecret.md, zqplansecret.md",
      '  To publish one here, begin it with the three lines "---", "report: [Player]" and "---".',
    ].join("\n"),
  );
});

test.each([
  ["index", "For the animator"],
  ["overview", "Player"],
  ["clips", "step"],
  ["tune", "Turn time"],
  ["character", "hat"],
  ["notes/player-s-gait", "See (a note that is not in this report)."],
])("%s.html runs on what is left", async (name, text) => {
  const page = await openPage(browser, `${site.url}${name}.html`, { reducedMotion: "reduce", webgl: false });
  await page.locator("main").getByText(text).first().waitFor({ state: "attached" });
  expect(await page.locator(".observablehq--error, .gb-errors").count()).toBe(0);
});
