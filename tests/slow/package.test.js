import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import spawn from "cross-spawn";
import { csvParse } from "d3-dsv";
import { buildSync } from "esbuild";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { createProgram } from "../../bin/main.ts";
import { launchBrowser, openPage, serveFolder } from "../support/browser.js";
import { CHECKOUT, runCli, startOpen } from "../support/cli.js";
import { installFromGit, installTarball, npm } from "../support/install.js";
import { contentsOf, tempFolder } from "../support/temp.js";
import { STEPS, take, tourFolder } from "../support/tour.js";

const home = tempFolder({ "package.json": '{ "private": true }' });
const installed = join(home, "node_modules", "gaitbench");
// An empty cache, so that nothing bundled by the checkout can stand in for the package's own.
const options = { cwd: home, bin: join(installed, "bin", "gaitbench.js"), env: { XDG_CACHE_HOME: tempFolder() } };

beforeAll(() => installTarball(home), 600_000);

test("the package has its command and its demo, and neither tests nor source", () => {
  const { version } = JSON.parse(readFileSync(join(CHECKOUT, "package.json"), "utf8"));
  expect(npm(["exec", "--offline", "--", "gaitbench", "--version"], home).trim()).toBe(version);
  expect(readdirSync(installed)).toEqual(expect.arrayContaining(["LICENSE", "data"]));
  expect(readdirSync(installed).filter((name) => ["tests", "tools", "cli"].includes(name))).toEqual([]);
});

test("what is bundled is not installed again, and keeps its licence", () => {
  for (const name of ["zod", "@duckdb", "@dimforge"])
    expect(readdirSync(join(home, "node_modules"))).not.toContain(name);
  const notices = (folder) => readFileSync(join(installed, "dist", folder, "THIRD-PARTY-NOTICES.txt"), "utf8");
  expect(notices("node")).toMatch(/^zod [\d.]+ \(MIT\).*\s+MIT License\s+Copyright/m);
  expect(notices("site")).toMatch(/^@duckdb\/duckdb-wasm /m);
});

// So whatever holds for the tarball holds for it.
test("from a git URL it installs the same files", () => {
  const other = tempFolder({ "package.json": '{ "private": true }' });
  installFromGit(other);
  expect(contentsOf(join(other, "node_modules", "gaitbench"))).toEqual(contentsOf(installed));
  expect(npm(["exec", "--offline", "--", "gaitbench", "measure", "--character", "Pip"], other)).toContain("walk");
}, 600_000);

test("the steps below call every command", () => {
  const called = Object.values(STEPS).flatMap((steps) => steps.map(({ args }) => args[0]));
  expect(new Set([...called, "open"])).toEqual(new Set(createProgram().commands.map((command) => command.name())));
});

test.for(Object.keys(STEPS))("every command runs on %s, and none writes into the package", async (project) => {
  const [folder, before] = [tourFolder(), contentsOf(installed)];
  for (const step of STEPS[project]) await take(step, folder, options);

  const { url, stop } = await startOpen([project], { ...options, cwd: folder });
  onTestFinished(() => stop());
  expect(await (await fetch(new URL("findings.html", url))).text()).toMatch(/walk/i);
  expect(contentsOf(installed)).toEqual(before);
});

test("it builds a report that runs under a sub-path", async () => {
  const { status, stderr } = await runCli(["report", "--out", "site"], options);
  expect(status, stderr).toBe(0);
  expect(readdirSync(join(home, "site"), { recursive: true }).join()).toContain("THIRD-PARTY-NOTICES.txt");

  const server = await serveFolder(join(home, "site"));
  onTestFinished(server.close);
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await openPage(browser, server.url);
  await page.waitForLoadState("networkidle");
  await page.locator(".gb-nav").getByRole("link", { name: "Query" }).click();
  expect(await page.locator(".gb-query-table").innerText()).toMatch(/walk/i);
});

test("it does not save the demo's tuning into node_modules", async () => {
  const { url, stop } = await startOpen([], options);
  onTestFinished(() => stop());
  const response = await fetch(`${url}_gaitbench/save`, {
    method: "POST",
    headers: { Origin: new URL(url).origin, "Content-Type": "application/json" },
    body: JSON.stringify({ edits: [{ path: ["ignore"], value: ["old"] }] }),
  });
  expect(response.status).toBe(403);
  expect((await response.json()).error).toContain("installed package");
  const note = await fetch(`${url}_gaitbench/notes`, {
    method: "POST",
    headers: { Origin: new URL(url).origin, "Content-Type": "application/json" },
    body: JSON.stringify({ action: "save", name: "a.md", text: "# A", was: null }),
  });
  expect([note.status, (await note.json()).error]).toEqual([403, expect.stringContaining("installed package")]);
});

test("its library works in plain Node, and has types", () => {
  writeFileSync(
    join(home, "use.mjs"),
    `import { measure, read } from "gaitbench";
    console.log(measure(await read("node_modules/gaitbench/data")).find((row) => row.role === "walk").speed_mps);`,
  );
  const used = spawn.sync(process.execPath, ["use.mjs"], { cwd: home, encoding: "utf8" });
  expect(Number(used.stdout), used.stderr).toBeCloseTo(0.62, 2);

  writeFileSync(
    join(home, "typed.mts"),
    `import { measure, read } from "gaitbench";
    import type { Locomotion } from "gaitbench/runtime";
    measure(await read("clips"), { table: "steps" });
    export const go = (hero: Locomotion) => hero.update(0.1, { sprint: "yes" });`,
  );
  const tsc = join(CHECKOUT, "node_modules", "typescript", "bin", "tsc");
  const flags = "--noEmit --strict --skipLibCheck --module nodenext --target es2022 typed.mts".split(" ");
  const { stdout } = spawn.sync(process.execPath, [tsc, ...flags], { cwd: home, encoding: "utf8" });
  expect(stdout.match(/^typed\.mts\(\d+|TS\d+/gm)).toEqual(["typed.mts(3", "TS2322", "typed.mts(4", "TS2322"]);
});

function runtimeBundle() {
  const stdin = { contents: 'export * from "gaitbench/runtime";', resolveDir: home };
  return buildSync({ stdin, bundle: true, minify: true, format: "esm", write: false, metafile: true });
}

test("its runtime bundles with no three.js of its own", () => {
  const { metafile, outputFiles } = runtimeBundle();
  expect(Object.keys(metafile.inputs).filter((path) => !/<stdin>|gaitbench\/dist\//.test(path))).toEqual([]);
  expect(outputFiles[0].text).not.toContain("__THREE__");
});

const runtimeKilobytes = () => gzipSync(runtimeBundle().outputFiles[0].contents).length / 1000;

// A known miss, which docs/library.md gives with its cause.
test.fails("its runtime bundles to under 40 kB gzipped", () => expect(runtimeKilobytes()).toBeLessThan(40));

test("its runtime is as large as the docs say", () => {
  const [, stated] = readFileSync(join(installed, "docs", "library.md"), "utf8").match(/(\d+) kB gzipped/);
  expect(Math.abs(runtimeKilobytes() - stated)).toBeLessThan(2);
});

test("the example game follows the course as simulate does, and stops at its own wall", async () => {
  cpSync(join(installed, "examples", "game"), home, { recursive: true });
  const calls = ["export --to gltf --out assets", "export --to json --out assets", "simulate --trace trace.csv"];
  for (const call of calls) expect((await runCli(call.split(" "), options)).status).toBe(0);
  const trace = csvParse(readFileSync(join(home, "trace.csv"), "utf8")).filter(({ joint }) => joint === "leftToes");
  const { rig } = JSON.parse(readFileSync(join(home, "assets", "Pip.locomotion.json"), "utf8"));

  const server = await serveFolder(home);
  onTestFinished(server.close);
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await openPage(browser, server.url, { viewport: { width: 400, height: 300 } });
  // As text, since the test runner would rewrite an import in a function.
  const inGame = (body) => page.evaluate(`import("./game.js").then(async ({ hero, model }) => { ${body} })`);
  const toes = await inGame(`
    const { course } = await import("./course.js");
    let toe;
    model.traverse((node) => { if (node.userData.joint === ${rig.legs[0].toe}) toe = node; });
    return Array.from(course(hero, { "jump.mode": "auto" }), () => toe.getWorldPosition(model.position.clone()).toArray());`);
  expect(toes).toHaveLength(trace.length);
  const apart = trace.map(({ x, y, z }, i) => Math.hypot(x - toes[i][0], y - toes[i][1], z - toes[i][2]));
  expect(Math.max(...apart)).toBeLessThan(0.001);

  await inGame("hero.place(0, 0);");
  await page.keyboard.down("KeyA");
  const stopped = "return [model.position.x, hero.speed];";
  await expect
    .poll(() => inGame(stopped), { timeout: 60_000 })
    .toEqual([expect.closeTo(-1.5, 6), expect.closeTo(0, 6)]);
  const stir = await inGame(`
    const foot = model.getObjectByProperty("isSkinnedMesh", true).skeleton.bones.find((bone) => bone.userData.joint === ${rig.legs[0].toe});
    const places = Array.from({ length: 120 }, () => (hero.update(1 / 60, { x: -1 }), foot.getWorldPosition(model.position.clone())));
    return Math.max(...places.slice(60).map((place) => place.distanceTo(places[60])));`);
  expect(stir, "how far a foot still moves with the key held").toBeLessThan(0.005);
}, 240_000);
