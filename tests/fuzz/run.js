// npm run fuzz -- [TARGET...] [--seconds 20] [--from 0]

import { spawn } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { lazy } from "../../core/memo.ts";
import "../../features/install/node/command-line.ts";
import { mutant } from "./mutate.js";
import { TARGETS } from "./targets.js";

const options = { seconds: { type: "string", default: "20" }, from: { type: "string", default: "0" } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const [seconds, from] = [Number(values.seconds), Number(values.from)];
const unknown = positionals.find((name) => !Object.hasOwn(TARGETS, name));
if (unknown) throw new Error(`"${unknown}" is none of ${Object.keys(TARGETS).join(", ")}.`);

const CHILD = fileURLToPath(new URL("./child.js", import.meta.url));
const folder = lazy(() => mkdtempSync(join(tmpdir(), "gaitbench-fuzz-")));

async function report({ target, next, left, faults }) {
  console.log(`${target}: ${next - from} inputs in ${Math.round(seconds - left)} s of CPU, ${faults.length} at fault`);
  const seeds = faults.length > 0 ? await TARGETS[target]() : [];
  // One input for each kind of fault. Those that ran out of time or memory may all differ.
  const kinds = new Map(faults.toReversed().map((each) => [each.spent ? each : each.fault, each]));
  for (const { round, fault } of kinds.values()) {
    const { name, content } = mutant(seeds, round);
    const path = join(folder(), `${target}-${round}-${basename(name)}`);
    writeFileSync(path, content);
    console.log(`  ${path}: ${fault.slice(0, 300)}`);
    process.exitCode = 1;
  }
}

const names = positionals.length > 0 ? positionals : Object.keys(TARGETS);
const jobs = names.map((target) => ({ target, next: from, left: seconds, faults: [] }));
// A child that its watchdog ends is followed by another, from the next round.
while (jobs.length > 0) {
  const turns = JSON.stringify(jobs, ["target", "next", "left"]);
  const child = spawn(process.execPath, ["--import", "tsx", CHILD, turns], { stdio: ["ignore", "pipe", "inherit"] });
  let ended = false;
  for await (const line of createInterface(child.stdout)) {
    if (!line.startsWith('{"round"')) continue;
    const [job, said] = [jobs[0], JSON.parse(line)];
    if (said.fault) job.faults.push(said);
    if (said.spent === undefined) continue;
    ended = Boolean(said.fault);
    Object.assign(job, { next: said.round + Number(ended), left: job.left - said.spent });
    if (!ended || job.left <= 0) await report(jobs.shift());
  }
  if (jobs.length > 0 && !ended) throw new Error(`The process that fuzzed ${jobs[0].target} crashed.`);
}
