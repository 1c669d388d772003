// Runs under Node for Windows, in a folder where Gaitbench is installed. It does what a user would, on a project in the
// temporary folder, and prints what came of each step as JSON.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join, parse } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

const installed = fileURLToPath(new URL("node_modules/gaitbench", import.meta.url));
const bin = join(installed, "bin", "gaitbench.js");
const temp = fs.mkdtempSync(join(tmpdir(), "gaitbench-windows-"));
// These characters mean something else in a URL.
const clips = join(temp, "my clips #1 100%");
const games = join(temp, "my games #2 é");
const env = { ...process.env, LOCALAPPDATA: temp, NODE_OPTIONS: `--import=${new URL("offline.js", import.meta.url)}` };
const read = (...path) => fs.readFileSync(join(...path), "utf8");

const run = (...args) => runIn(temp, args);

function runIn(cwd, args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [bin, ...args], { env, cwd, encoding: "utf8" });
  return { status, stdout, stderr };
}

function write() {
  const exported = (speed) => run("export", clips, "--out", "out", "--set", `move.runSpeed=${speed}`);
  const file = join(temp, "out", "Pip.locomotion.json");
  const [first, second] = [exported(2.5), exported(2.75)];
  const replaced = JSON.parse(read(file));
  fs.writeFileSync(file, "mine");
  const missing = [..."QRSTUVW"].map((letter) => `${letter}:\\`).find((drive) => !fs.existsSync(drive));
  return {
    first,
    second,
    replaced,
    overEdited: exported(3),
    edited: read(file),
    left: fs.readdirSync(join(temp, "out")),
    overSource: run("simulate", clips, "--trace", join(clips, "Pip.glb").toUpperCase(), "--force"),
    onMissingDrive: run("export", clips, "--out", join(missing, "out")),
  };
}

/** Takes the steps of steps.json in a copy of the test's folder, and gives what each printed and the files at the end. */
function tour() {
  const { from, steps } = JSON.parse(fs.readFileSync(new URL("steps.json", import.meta.url), "utf8"));
  fs.cpSync(`Z:${from}`, games, { recursive: true });
  const results = steps.map((args) => runIn(games, args));
  fs.cpSync(games, fileURLToPath(new URL("after", import.meta.url)), { recursive: true });
  return results;
}

async function open() {
  const args = [bin, "open", clips, "--no-open", "--port", "0"];
  const child = spawn(process.execPath, args, { env, stdio: ["ignore", "pipe", "pipe"] });
  const log = text(child.stderr);
  const ended = once(child, "exit");
  try {
    const url = String(await Promise.race([once(child.stdout, "data"), log])).trim();
    if (!url.startsWith("http:")) throw new Error(`open failed: ${url}`);
    // Node cannot connect out under Wine, so the test plays the browser, and takes this file away when it is done.
    const address = new URL("address", import.meta.url);
    fs.writeFileSync(address, url);
    while (fs.existsSync(address)) await new Promise((resolve) => setTimeout(resolve, 200));
    return { project: JSON.parse(read(clips, "gaitbench.json")) };
  } finally {
    child.kill();
    await ended;
  }
}

try {
  fs.cpSync(join(installed, "data"), clips, { recursive: true });
  const drives = [installed, temp].map((path) => parse(path).root);
  env.GAITBENCH_WORKERS = "2";
  const measure = run("measure", clips, "--format", "json");
  delete env.GAITBENCH_WORKERS;
  const report = run("report", clips, "--out", fileURLToPath(new URL("site", import.meta.url)));
  console.log(
    JSON.stringify({
      platform: process.platform,
      drives,
      measure,
      report,
      tour: tour(),
      ...write(),
      ...(await open()),
    }),
  );
} finally {
  fs.rmSync(temp, { recursive: true, force: true, maxRetries: 5 });
}
