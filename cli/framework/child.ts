// Framework's process, which start.ts runs with the stage as its working directory.

import type { ChildProcess } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import { rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import type { Config } from "@observablehq/framework/dist/config.js";
import { InputError, messageOf } from "../../core/errors.ts";
import { built } from "../files/package-root.ts";
import { readCall } from "../publish/call.ts";
import { DATA_FILES, LAZY_FILES, load } from "./data-files.ts";
import type { Reply, Request } from "./messages.ts";
import { NOTE_LIST } from "./navigation.ts";
import type { Preview } from "./preview.ts";

const CONFIG = built("observablehq.config.js");
const NOTES_INTERVAL_MS = 400;
const stage = process.cwd();

let preview: Preview | undefined;

if (!process.send) throw new Error("This module runs only as a child of `gaitbench open` or `gaitbench report`.");

// Framework downloads any library that it does not find in the stage. Gaitbench works offline, so that is a bug.
globalThis.fetch = (input) => Promise.reject(new Error(`${input} is not among the staged libraries.`));

process.on("message", (request: Request) => {
  carryOut(request).then(
    (port) => reply({ type: "done", port }),
    (error) => reply({ type: "failed", message: messageOf(error), expected: error instanceof InputError }),
  );
});

// A data loader that is still starting when the stage is removed hangs for good, so each ends with this process.
const loaders = new Set<ChildProcess>();
subscribe("child_process", (message) => {
  const loader = (message as { process: ChildProcess }).process;
  loaders.add(loader.once("exit", () => loaders.delete(loader)));
});
process.on("exit", () => {
  for (const loader of loaders) loader.kill("SIGKILL");
});
process.on("SIGTERM", () => process.exit());

// Ctrl+C reaches both processes, and the command ends this one in good order.
process.on("SIGINT", () => {});

// The command was killed outright, so the cleaning up falls to us.
process.on("disconnect", () => {
  process.chdir(tmpdir());
  rmSync(stage, { recursive: true, force: true, maxRetries: 5 });
  process.exit(1);
});

async function carryOut(request: Request): Promise<number | undefined> {
  if (request.type === "serve") {
    const { config, update } = await openNotebook([DATA_FILES.bake, DATA_FILES.project]);
    // The navigation lists the notes, and Framework updates it only by reloading the page.
    config.watchPath = NOTE_LIST;
    void keepUpdating(update);
    const { startPreview } = await import("./preview.ts");
    preview = await startPreview(CONFIG, request.port, readCall(), () => reply({ type: "trouble" }));
    return preview.port;
  }
  if (request.type === "refresh") {
    await preview?.refresh(request.files);
  } else {
    const { config } = await openNotebook([...Object.values(DATA_FILES), LAZY_FILES.inputs]);
    const { build } = await import("@observablehq/framework/dist/build.js");
    await build({ config });
  }
}

/** Stages the notes, and gives Framework's configuration with the way to stage them again. */
async function openNotebook(firstFiles: string[]): Promise<{ config: Config; update(): Promise<void> }> {
  const { readConfig } = await import("@observablehq/framework/dist/config.js");
  const config = await readConfig(CONFIG);
  // Framework would run these one by one, and only once it had read every page.
  void load(config, firstFiles);
  const { Notebook } = await import("./notes/notebook.ts");
  const notebook = new Notebook(config, readCall());
  async function update(): Promise<void> {
    for (const message of await notebook.update()) reply({ type: "broken-note", message });
  }
  await update();
  return { config, update };
}

/** It polls, as the watcher of clips does and for its reasons, but apart from it, so that no bake holds a note up. */
async function keepUpdating(update: () => Promise<void>): Promise<never> {
  for (;;) {
    await sleep(NOTES_INTERVAL_MS);
    await update().catch((error) => reply({ type: "broken-note", message: messageOf(error) }));
  }
}

function reply(message: Reply): void {
  if (process.connected) process.send?.(message);
}
