import { afterAll, beforeAll, expect, test } from "vitest";
import { launchBrowser, openPage } from "../support/browser.js";
import { DEMO, startOpen } from "../support/cli.js";
import { unityGame } from "../support/games/unity-game.js";
import { settled } from "../support/layout.js";
import { jargonIn } from "../support/plain-words.js";
import { tempFolder } from "../support/temp.js";

/** Words from the inside of the program. */
const PRIVATE = /\b(probe[sd]?|segments?|knobs?|movesets?|bak(e[sd]?|ing)|motor|controller's slots?)\b(?! Into Pose)/gi;

let browser;
let servers;

beforeAll(async () => {
  const game = tempFolder(unityGame({ thresholds: [0, 0.8, 3], prefab: { walkSpeed: 0.8, runSpeed: 4 } }));
  const retuned = ["--set", "move.runSpeed=6", "--set", "feet.lock=false"];
  [browser, ...servers] = await Promise.all([launchBrowser(), startOpen([DEMO, ...retuned]), startOpen([game])]);
});

afterAll(() => Promise.all([browser?.close(), ...(servers ?? []).map((server) => server.stop())]));

/** All that can be read, with tooltips, menus and what is folded away. Code and SQL's own names are left out. */
const proseOf = (page) =>
  page.evaluate(() => {
    const copy = document.body.cloneNode(true);
    for (const each of copy.querySelectorAll("code, pre, script, style, textarea")) each.remove();
    for (const each of copy.querySelectorAll(".gb-query .gb-halves, .gb-query-tables :is(b, li button)")) each.remove();
    const walker = document.createTreeWalker(copy, NodeFilter.SHOW_TEXT);
    const texts = [...copy.querySelectorAll("[title], [placeholder]")].flatMap((each) => [
      each.title,
      each.placeholder,
    ]);
    while (walker.nextNode()) texts.push(walker.currentNode.data);
    return texts.join("\n");
  });

test("the rule notices each kind of jargon", () => {
  const found = jargonIn("Set `move.runSpeed`, or mute game-speed: its slide_mps is high.");
  expect(found).toEqual(["`", "move.runSpeed", "game-speed", "slide_mps"]);
});

test.each([
  ["the demo", "overview", ".gb-finding[data-id=game-speed]"],
  ["the demo", "clips", ".gb-rig"],
  ["the demo", "moves", ".gb-polar svg"],
  ["the demo", "tune", ".gb-slide-table td", "Speeds", "Compare", "Auto-tune"],
  ["the demo", "sweep", ".gb-sweep-plot svg"],
  ["the demo", "query", ".gb-query-table table"],
  ["the demo", "character", ".gb-stage[data-ready]", "Face", "Looks", "Hits"],
  ["the demo", "creatures", ".gb-creatures details"],
  ["the demo", "encounters", ".gb-study-charts svg", "Replay", "Sweep"],
  ["the demo", "report", ".r-fault"],
  ["a game", "overview", ".gb-finding[data-id=game-mismatch]"],
  ["a game", "game", ".gb-game-slide svg"],
  ["a game", "report", ".r-footprints"],
])("on %s, %s is in plain words", async (project, name, ready, ...rest) => {
  const { url } = servers[project === "a game" ? 1 : 0];
  const page = await openPage(browser, new URL(`${name}.html`, url).href, { webgl: false, reducedMotion: "reduce" });
  await page.waitForSelector(ready, { state: "attached" });
  for (const tab of [null, ...rest]) {
    if (tab) await page.getByRole("button", { name: tab, exact: true }).first().click();
    await settled(page);
    const prose = await proseOf(page);
    expect.soft([...jargonIn(prose), ...(prose.match(PRIVATE) ?? [])], tab ?? name).toEqual([]);
  }
});
