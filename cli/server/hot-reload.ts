// The server's side of Framework's preview client, which swaps a page's cells and text in place.

import type { WebSocket } from "ws";
import * as z from "zod";
import { attempt } from "../../core/errors.ts";
import type { FilledPage } from "../site/page-html.ts";
import type { LiveSite } from "./live-site.ts";

export const SOCKET_ROUTE = "/_observablehq";

const helloSchema = z.object({ path: z.string(), hash: z.string() });

/** Keeps the page at the other end in step with the site. */
export function followSite(socket: WebSocket, site: LiveSite): void {
  const tell = (message: object): void => socket.send(JSON.stringify(message));
  socket.on("error", () => socket.terminate());
  socket.once("message", (data) => {
    const hello = attempt(() => helloSchema.parse(JSON.parse(String(data))));
    if (!hello) return socket.terminate();
    const current = (): FilledPage | undefined => site.pageAt(hello.path)?.filled;
    let shown = current();
    if (shown?.hash !== hello.hash) return tell({ type: "reload" });
    tell({ type: "welcome" });
    const update = (): void => {
      const next = current();
      if (!shown || !next || next.frame !== shown.frame) tell({ type: "reload" });
      else if (next.hash !== shown.hash) tell(changesOf(shown, next));
      shown = next;
    };
    site.on("change", update);
    socket.once("close", () => site.off("change", update));
  });
}

function changesOf(old: FilledPage, next: FilledPage): object {
  const changed = (from: FilledPage, to: FilledPage) =>
    [...from.cells].filter(([id, code]) => to.cells.get(id) !== code);
  const menu = `document.getElementById("gb-note-links").innerHTML = ${JSON.stringify(next.noteLinks)};`;
  const added = [...changed(next, old).map(([, code]) => code), ...(old.noteLinks === next.noteLinks ? [] : [menu])];
  const none = { removed: [], added: [] };
  return {
    type: "update",
    hash: { previous: old.hash, current: next.hash },
    html: patchOf(old.nodes, next.nodes),
    code: { removed: changed(old, next).map(([id]) => id), added },
    files: { removed: old.files.map(({ name }) => name), added: next.files },
    tables: none,
    stylesheets: none,
  };
}

/** Replaces all from the first node that differs to the last. The client carries over the output of the cells among them. */
function patchOf(old: FilledPage["nodes"], next: FilledPage["nodes"]): object[] {
  const most = Math.min(old.length, next.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head].value === next[head].value) head++;
  while (head + tail < most && old.at(-1 - tail)?.value === next.at(-1 - tail)?.value) tail++;
  return [
    { type: "remove", oldPos: head, items: { length: old.length - head - tail } },
    { type: "add", oldPos: old.length - tail, items: next.slice(head, next.length - tail) },
  ];
}
