import { messageOf } from "../../core/errors.ts";
import { PROJECT_FILE } from "../../project/file/schema.ts";
import { DATA_FILES } from "../framework/data-files.ts";
import { type Framework, startFramework } from "../framework/start.ts";
import type { Call } from "../publish/call.ts";
import { checkPort, LOOPBACK } from "../server/listen.ts";
import { EMPTY_FOLDER, loadWardrobes, loadWorkspace } from "../support/workspace.ts";
import { type Snapshot, takeSnapshot } from "./snapshot.ts";
import { watchProject } from "./watch.ts";

/** Serves the workbench and keeps it in step with the folder, until the process is ended. */
export async function serve(call: Call, options: { port?: number; open: boolean }): Promise<void> {
  if (options.port) await checkPort(options.port);
  // Taken before the bake, so that a file that arrives during it counts as a change.
  const snapshot = await takeSnapshot(call.location);
  await bake(call);
  const framework = await startFramework(call);
  const ended = new AbortController();
  try {
    const { port } = await framework.ask({ type: "serve", port: options.port });
    const url = `http://${LOOPBACK}:${port}/`;
    console.log(url);
    console.error("The workbench is running, and follows changes to the files. Press Ctrl+C to stop.");
    if (options.open) await openBrowser(url);
    await Promise.race([follow(call, snapshot, framework, ended.signal), framework.crashed]);
  } finally {
    ended.abort();
    await framework.stop();
  }
}

async function bake({ location, character, set }: Call): Promise<void> {
  const { found, opened } = await loadWorkspace(location, { character, set });
  await loadWardrobes(location, opened);
  if (found === 0) console.error(EMPTY_FOLDER(location));
}

async function follow(call: Call, first: Snapshot, framework: Framework, signal: AbortSignal): Promise<void> {
  // What the pages show. It stays behind while the project cannot be read, so no change is lost.
  let shown = first;
  for await (const next of watchProject(call.location, first, signal)) {
    try {
      if (next.problem) throw new Error(next.problem);
      const files: string[] = [];
      if (next.project !== shown.project) files.push(DATA_FILES.project);
      if (next.bake !== shown.bake || next.measuring !== shown.measuring) {
        await bake(call);
        files.push(DATA_FILES.bake, DATA_FILES.tables);
      } else {
        for (const warning of next.warnings) console.error(`warning: ${warning}`);
      }
      await framework.ask({ type: "refresh", files });
      console.error(next.bake === shown.bake ? `Reloaded ${PROJECT_FILE}.` : "Reloaded the clips.");
      shown = next;
    } catch (error) {
      console.error(`error: ${messageOf(error)}\nThe pages stay as they were until that is fixed.`);
    }
  }
}

/** A machine with no browser is no fault: the address has been printed. */
async function openBrowser(url: string): Promise<void> {
  const { default: open } = await import("open");
  const failed = () => console.error("No browser could be started. Open the address above in one.");
  await open(url).then((browser) => browser.on("error", failed), failed);
}
