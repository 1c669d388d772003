// Loading the compiler and our modules takes longer than all else in a run on unchanged files. So this is plain
// JavaScript that imports nothing costly, and can run before either.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { cacheFolder } from "./cache-folder.js";
import { stampOf } from "./stamp.js";

const digestOf = (data) => createHash("sha256").update(data).digest("hex");
const DIGEST_BYTES = 64;

export function replay(args) {
  const run = recall(args);
  if (!run?.stamps.every(([path, stamp]) => stamp !== null && stamp === stampOf(path))) return false;
  // `gaitbench measure | head` closes the pipe early, which is no fault.
  process.stdout.on("error", (error) => {
    if (error.code === "EPIPE") return;
    console.error(`error: Cannot write the output: ${error.code === "ENOSPC" ? "the disk is full" : error.code}.`);
    process.exitCode = 1;
  });
  for (const message of run.messages) console.error(message);
  process.stdout.write(run.output);
  process.exitCode = run.status;
  return true;
}

export function entryOf(args, run) {
  const json = JSON.stringify(run);
  return [keyOf(args), Buffer.from(digestOf(json) + json)];
}

function recall(args) {
  try {
    const bytes = readFileSync(join(cacheFolder(), "bakes", keyOf(args)));
    const json = bytes.subarray(DIGEST_BYTES);
    return digestOf(json) === bytes.toString("utf8", 0, DIGEST_BYTES) ? JSON.parse(json.toString()) : null;
  } catch {
    return null;
  }
}

/** Of all that bears on the output besides files. */
function keyOf(args) {
  const colour = Boolean(process.stdout.isTTY && !process.env.NO_COLOR);
  return digestOf(JSON.stringify([import.meta.url, process.version, process.cwd(), args, colour]));
}
