// Framework starts a process for each data loader's output, so thousands of clips cannot each be one. Their frames,
// and the meshes, come straight from the cache instead: served under `open`, and copied into a report.

import { mkdir, writeFile } from "node:fs/promises";
import type { IncomingMessage, ServerResponse } from "node:http";
import { dirname, join, posix } from "node:path";
import { messageOf } from "../../core/errors.ts";
import { blobPath } from "../../project/site.ts";
import { readBlob } from "../cache/bake-cache.ts";
import type { Call } from "../publish/call.ts";
import type { Contents } from "../publish/contents.ts";
import { openCall, siteBlobs } from "../publish/site-data.ts";
import { answer } from "../server/save-route.ts";
import { DATA_FILES } from "./data-files.ts";

const urlOf = (id: string): string => posix.join("/_file", posix.dirname(DATA_FILES.bake), blobPath(id));
const idOf = ({ url = "" }: IncomingMessage): string => posix.basename(url, ".bin");

/** Adds the parts to a built site. */
export async function writeBlobs(contents: Contents, site: string): Promise<void> {
  for (const [id, { file, inline }] of siteBlobs(contents)) {
    if (inline) continue;
    const path = join(site, urlOf(id));
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, await contents.fetch(id, file));
  }
}

/** Serves the parts of one state of the project. */
export class BlobServer {
  private opened?: Promise<Contents>;

  constructor(private readonly call: Call) {}

  handles(request: IncomingMessage): boolean {
    return /^[0-9a-f]+$/.test(idOf(request)) && request.url === urlOf(idOf(request));
  }

  async serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    try {
      const bytes = readBlob(idOf(request)) ?? (await this.remake(idOf(request)));
      if (!bytes) return answer(response, 404, { error: "That is no part of this project." });
      // Its name is its hash.
      response.writeHead(200, {
        "Content-Type": "application/octet-stream",
        "Cache-Control": "max-age=86400, immutable",
      });
      response.end(bytes);
    } catch (error) {
      this.opened = undefined;
      answer(response, 500, { error: messageOf(error) });
    }
  }

  private async remake(id: string): Promise<Uint8Array | undefined> {
    this.opened ??= openCall(this.call);
    const opened = await this.opened;
    const blob = siteBlobs(opened).get(id);
    return blob && opened.fetch(id, blob.file);
  }
}
