// The three walk-throughs, with the commands and the code that their pages give.

import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  symlinkSync,
} from "node:fs";
import { join } from "node:path";
import { createServer } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { launchBrowser, openPage } from "../support/browser.js";
import { CHECKOUT, runCli, startOpen } from "../support/cli.js";
import { unityGame } from "../support/games/unity-game.js";
import { GODOT, runGodot } from "../support/godot.js";
import { npm } from "../support/install.js";
import { copyDemo, tempFolder } from "../support/temp.js";

/** What is done in a clone. checkout.test.js has a fresh one, and this one is installed already. */
const IN_A_CLONE = ["npm install", "npm link"];

const words = (text) => text.trim().split(/\s+/);

/** A page's code blocks, each with the last name in code type that comes before it. */
function blocksOf(page) {
  const text = readFileSync(join(CHECKOUT, page), "utf8");
  return [...text.matchAll(/^```(\w+)\n(.*?)^```/gms)].map(({ 1: language, 2: code, index }) => ({
    language,
    code,
    named: [...text.slice(0, index).matchAll(/`([\w/]+\.(?:gd|js|html))`/g)].at(-1)?.[1],
  }));
}

async function runLine(line, cwd) {
  const [program, ...args] = words(line.replace(/^npx /, ""));
  if (program === "cp") return cpSync(join(cwd, args[1]), join(cwd, args[2]), { recursive: true });
  if (program === "npm") return npm(args, cwd);
  expect(program).toBe("gaitbench");
  if (args[0] === "open") {
    const { url, stop } = await startOpen(args.slice(1), { cwd });
    onTestFinished(() => stop());
    expect((await fetch(url)).status).toBe(200);
    return stop();
  }
  const { status, stdout, stderr } = await runCli(args, { cwd });
  expect(status, `${line}\n${stderr}`).toBe(0);
  return stdout;
}

/**
 * Runs a page's commands in `cwd`, adds its code to the files that it names, and holds each command to the output that
 * the page shows. `instead` has what to do for the lines that need the network or a player.
 */
async function follow(page, cwd, instead = {}) {
  const unused = new Set(Object.keys(instead));
  let printed;
  for (const { language, code, named } of blocksOf(page)) {
    const lines = code.trim().split("\n");
    if (language === "text")
      for (const line of lines) expect(words(printed).join(" ")).toContain(words(line).join(" "));
    else if (language !== "sh") appendFileSync(join(cwd, named), code);
    else
      for (const line of lines.filter((each) => !IN_A_CLONE.includes(each)))
        printed = await (unused.delete(line) ? instead[line]() : runLine(line, cwd));
  }
  expect([...unused], "lines that are no longer on the page").toEqual([]);
}

const reportIn = (cwd) => readFileSync(join(cwd, "site", "findings.html"), "utf8");

test.skipIf(!GODOT)("Godot's ends with planted feet in the running game", async () => {
  const cwd = tempFolder();
  const game = join(cwd, "game");
  await follow("docs/godot.md", cwd, {
    async "gaitbench probe RECORDING.csv"() {
      cpSync(new URL("godot/hold.gd", import.meta.url), join(game, "addons", "hold.gd"));
      await runGodot(game, ["--import"]);
      const output = await runGodot(game, ["--fixed-fps", "60", "--script", "addons/hold.gd"]);
      const recording = join(cwd, "RECORDING.csv");
      cpSync(/\/.*\.csv/.exec(output)[0], recording);
      const rows = JSON.parse(await runLine("gaitbench probe RECORDING.csv --format json", cwd));
      for (const pace of ["walk", "run"])
        expect(rows.find(({ segment }) => segment.includes(pace)).slide_mps, pace).toBeLessThan(0.01);
    },
  });
  expect(reportIn(cwd)).toContain("player.tscn");
});

test("Unity's ends with mended numbers, and with the lock and the recorder in the project", async () => {
  const cwd = tempFolder(Object.fromEntries(Object.entries(unityGame()).map(([path, file]) => [`game/${path}`, file])));
  expect((await runCli(["check", "game"], { cwd })).status).toBe(1);
  await follow("docs/unity.md", cwd);
  const read = (path) => readFileSync(join(cwd, "game", path), "utf8");
  expect(JSON.parse(read("Packages/com.gaitbench.locomotion/package.json")).name).toBe("com.gaitbench.locomotion");
  expect(read("Packages/com.gaitbench.locomotion/Runtime/FootLock.cs")).toContain('"Gaitbench/Foot Lock"');
  expect(readdirSync(join(cwd, "game/Assets/Gaitbench"))).toContain("Pip_contacts.json");
  expect(existsSync(join(cwd, "game/Assets/GaitbenchRecorder.cs"))).toBe(true);
  expect(reportIn(cwd)).toContain("Player.controller");
});

test("three.js's ends with a character that runs at the tuned speed, on planted feet", async () => {
  const cwd = tempFolder();
  await follow("docs/three.md", cwd, {
    "npm install three vite path/to/gaitbench"() {
      mkdirSync(join(cwd, "node_modules"));
      symlinkSync(join(CHECKOUT, "node_modules", "three"), join(cwd, "node_modules", "three"), "junction");
      symlinkSync(CHECKOUT, join(cwd, "node_modules", "gaitbench"), "junction");
    },
    "npx gaitbench sample clips"() {
      const clips = copyDemo(join(cwd, "clips"));
      renameSync(join(clips, "Pip.glb"), join(clips, "mannequin.glb"));
    },
    "npx vite": () => play(cwd),
  });
  expect(reportIn(cwd)).toContain("mannequin");
});

async function play(root) {
  const server = await createServer({ root, logLevel: "error", server: { host: "127.0.0.1", port: 0 } });
  onTestFinished(() => server.close());
  await server.listen();
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await openPage(browser, server.resolvedUrls.local[0], { viewport: { width: 400, height: 300 } });
  await page.waitForSelector("canvas");
  // As text, since the test runner would rewrite an import in a function.
  const inGame = (body) => page.evaluate(`import("/main.js").then(({ hero, model }) => { ${body} })`);
  for (const key of ["ShiftLeft", "KeyD"]) await page.keyboard.down(key);
  await expect.poll(() => inGame("return hero.speed")).toBeCloseTo(6, 1);

  const { rig } = JSON.parse(readFileSync(join(root, "public", "mannequin.locomotion.json"), "utf8"));
  const toes = await inGame(`
    let toe;
    model.traverse((node) => { if (node.userData.joint === ${rig.legs[0].toe}) toe = node; });
    return Array.from({ length: 480 }, () => (hero.update(1 / 120, { x: 1 }), toe.getWorldPosition(model.position.clone()).x)).slice(240);`);
  const still = toes.filter((x, i) => Math.abs(x - toes[i - 1]) < 1e-5);
  expect(still.length / toes.length, "the fraction of a walk in which a toe does not move at all").toBeGreaterThan(0.3);
  await page.goto("about:blank");
}
