import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../core/errors.ts";
import { GAME_PAGE } from "../../observablehq.config.ts";
import { parseProject } from "../../project/file/parse.ts";
import { PROJECT_FILE } from "../../project/file/schema.ts";
import { printable } from "../output/printable.ts";
import type { Call } from "../publish/call.ts";
import { type Contents, wholeContents } from "../publish/contents.ts";
import { checkPort, LOOPBACK, listenForProject } from "../server/listen.ts";
import { LiveNotes } from "../server/live-notes.ts";
import { LiveSite } from "../server/live-site.ts";
import { siteServer } from "../server/server.ts";
import { DATA_FILES, type DataLoaders } from "../site/data-files.ts";
import { pageUrl } from "../site/page.ts";
import { endBetweenWrites } from "../support/end-between-writes.ts";
import { EMPTY_FOLDER, loadMeshes, loadWorkspace } from "../support/workspace.ts";
import { type Snapshot, takeSnapshot } from "./snapshot.ts";
import { INTERVAL_MS, watchProject } from "./watch.ts";

/** Serves the workbench and keeps it in step with the folder, until the process is ended. */
export async function serve(
  call: Call,
  loaders: DataLoaders,
  options: { port?: number; open: boolean },
): Promise<void> {
  if (options.port) await checkPort(options.port);
  // Taken before the bake, so that a file that arrives during it counts as a change.
  const snapshot = await takeSnapshot(call.location);
  const contents = await bake(call);
  const site = new LiveSite(loaders, call);
  const notes = new LiveNotes(call, site);
  site.setProject(contents, Object.values(DATA_FILES));
  await notes.update();
  const port = await listenForProject(siteServer(site, call, notes), call.location, options.port);
  const url = `http://${LOOPBACK}:${port}${pageUrl(contents.library.game ? GAME_PAGE : "/")}`;
  endBetweenWrites();
  console.log(url);
  console.error("The workbench is running, and follows changes to the files. Press Ctrl+C to stop.");
  if (options.open) await openBrowser(url);
  await Promise.all([followProject(call, site, snapshot, contents), followNotes(notes)]);
}

async function bake(call: Call): Promise<Contents> {
  const { location, character, set } = call;
  const opened = await loadWorkspace(location, { character, set });
  await loadMeshes(opened);
  if (opened.files.length === 0) console.error(EMPTY_FOLDER(location));
  return wholeContents(opened, call);
}

/** `shown` and `contents` are what the pages show. They stay behind while the project cannot be read, so no change is lost. */
async function followProject(call: Call, site: LiveSite, shown: Snapshot, contents: Contents): Promise<void> {
  for await (const next of watchProject(call.location, shown)) {
    try {
      if (next.problem) throw new Error(next.problem);
      if (next.bake !== shown.bake || next.measuring !== shown.measuring) {
        contents = await bake(call);
        site.setProject(contents, Object.values(DATA_FILES));
      } else {
        // Nothing is baked, so that a save shows at once.
        for (const warning of next.warnings) console.error(`warning: ${warning}`);
        contents = { ...contents, text: next.project, project: parseProject(next.project).project };
        site.setProject(contents, [DATA_FILES.project, DATA_FILES.inputs, DATA_FILES.findings, DATA_FILES.markdown]);
      }
      console.error(next.bake === shown.bake ? `Reloaded ${PROJECT_FILE}.` : "Reloaded the clips.");
      shown = next;
    } catch (error) {
      console.error(`error: ${messageOf(error)}\nThe pages stay as they were until that is fixed.`);
    }
  }
}

/** It polls, as the watcher of clips does and for its reasons, but apart from it, so that no bake holds a note up. */
async function followNotes(notes: LiveNotes): Promise<never> {
  for (;;) {
    await sleep(INTERVAL_MS);
    await notes.update().catch((error) => console.error(printable(`error: ${messageOf(error)}`)));
  }
}

/** A machine with no browser is no fault: the address has been printed. */
async function openBrowser(url: string): Promise<void> {
  const { default: open } = await import("open");
  const failed = () => console.error("No browser could be started. Open the address above in one.");
  await open(url).then((browser) => browser.on("error", failed), failed);
}
