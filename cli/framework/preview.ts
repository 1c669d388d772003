import { utimes } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { join } from "node:path";
import type { Duplex } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { type Config, readConfig } from "@observablehq/framework/dist/config.js";
import { PreviewServer } from "@observablehq/framework/dist/preview.js";
import type { Call } from "../publish/call.ts";
import { refusal } from "../server/guard.ts";
import { listenOnLoopback } from "../server/listen.ts";
import { answer, handleSave, SAVE_ROUTE } from "../server/save-route.ts";
import { FINDINGS_PAGE, LAZY_FILES, load } from "./data-files.ts";
import { BlobServer } from "./parts.ts";

export interface Preview {
  port: number;
  /** Makes these data files and the lazy ones again, and has open pages fetch them. */
  refresh(files: string[]): Promise<void>;
}

/** Framework's preview server, behind our guard and with routes added for saving and for frames and meshes. */
export async function startPreview(
  configPath: string,
  port: number | undefined,
  call: Call,
  onTrouble: () => void,
): Promise<Preview> {
  const config = await readConfig(configPath);
  // Framework listens to a server that has no socket, and is handed only what the guard lets through.
  const inner = createServer();
  new PreviewServer({ config: configPath, server: inner, verbose: false });

  let blobs = new BlobServer(call);
  const downloads = new Set<Promise<unknown>>();
  let refreshing: Promise<unknown> = Promise.resolve();

  async function onRequest(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const refused = refusal(request);
    if (refused) return answer(response, 403, { error: refused });
    response.setHeader("Cross-Origin-Resource-Policy", "same-origin");
    if (request.url === SAVE_ROUTE) return handleSave(request, response, call.location);
    if (blobs.handles(request)) return blobs.serve(request, response);
    if (request.url?.split("?")[0] === `/${FINDINGS_PAGE}`) request.url = `/_file${LAZY_FILES.findings}`;
    const closed = new Promise((resolve) => response.once("close", resolve));
    closed.then(() => response.statusCode >= 500 && onTrouble());
    if (request.url?.startsWith("/_file/")) {
      await refreshing;
      downloads.add(closed);
      closed.then(() => downloads.delete(closed));
    }
    inner.emit("request", request, response);
  }

  function onUpgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    if (refusal(request)) socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n");
    else inner.emit("upgrade", request, socket, head);
  }

  async function refresh(files: string[]): Promise<void> {
    blobs = new BlobServer(call);
    // Output that a running loader finishes after the touch would pass for fresh, so let it finish first, and hold
    // new downloads back meanwhile. A download that a browser leaves hanging is not worth waiting for.
    const settled = Promise.race([Promise.all(downloads), sleep(5000)]);
    refreshing = Promise.all([settled, load(config, files)]).then(() =>
      touch(config, [...files, ...Object.values(LAZY_FILES)]),
    );
    await refreshing;
    void load(config, files);
    // A lazy loader may outlast that wait.
    if (downloads.size > 0) void Promise.all(downloads).then(() => touch(config, Object.values(LAZY_FILES)));
  }

  const server = createServer(onRequest).on("upgrade", onUpgrade);
  const bound = await listenOnLoopback(server, port);
  return { port: bound, refresh };
}

/** Framework runs a loader again once it is newer than its output, and tells the pages that use it. */
async function touch({ root, loaders }: Config, files: string[]): Promise<void> {
  // Long enough for a coarse clock to tell the touch from the output before it.
  await sleep(20);
  const now = new Date();
  for (const file of files) {
    const loader = loaders.find(file);
    if (loader) await utimes(join(root, loader.path), now, now);
  }
}
