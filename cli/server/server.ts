import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { basename, dirname } from "node:path";
import mime from "mime";
import send from "send";
import { WebSocketServer } from "ws";
import { messageOf } from "../../core/errors.ts";
import { ROUTES } from "../../project/site.ts";
import { printable } from "../output/printable.ts";
import type { Call } from "../publish/call.ts";
import { type Asset, pageUrl } from "../site/page.ts";
import { pageHtml } from "../site/page-html.ts";
import { handleBake } from "./bake-route.ts";
import { refusal } from "./guard.ts";
import { followSite, SOCKET_ROUTE } from "./hot-reload.ts";
import type { LiveNotes } from "./live-notes.ts";
import type { LiveSite } from "./live-site.ts";
import { handleNotes } from "./notes-route.ts";
import { answer, Refused } from "./page-request.ts";
import { handleSave } from "./save-route.ts";

/** Serves a site behind the guard, with the routes that its pages save and bake through. */
export function siteServer(site: LiveSite, call: Call, notes: LiveNotes): Server {
  async function respond(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const refused = refusal(request);
    if (refused) return answer(response, 403, { error: refused });
    response.setHeader("Cross-Origin-Resource-Policy", "same-origin");
    if (request.url === ROUTES.save) return handleSave(request, response, call.location, (text) => site.setSaved(text));
    if (request.url === ROUTES.bake) return handleBake(request, response, call, site);
    if (request.url === ROUTES.notes) return handleNotes(request, response, call.location, notes);
    const [path] = (request.url ?? "").split("?");
    const asset = site.assetAt(path);
    if (asset) return sendAsset(request, response, asset);
    await notes.opening(path);
    const found = site.pageAt(path);
    if (!found) return answer(response, 404, { error: "There is no such page or file." });
    if (path !== pageUrl(path))
      return response.writeHead(302, { Location: request.url?.replace(path, pageUrl(path)) }).end();
    const html = pageHtml(found.page, found.filled, true);
    response.writeHead(200, { "Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-cache" }).end(html);
  }

  const sockets = new WebSocketServer({ noServer: true });
  return createServer((request, response) =>
    respond(request, response).catch((error) => {
      if (error instanceof Refused) return answer(response, error.status, { error: error.message });
      console.error(printable(`error: ${messageOf(error)}`));
      answer(response, 500, { error: messageOf(error) });
    }),
  ).on("upgrade", (request, socket, head) => {
    if (refusal(request) || request.url !== SOCKET_ROUTE)
      socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n");
    else sockets.handleUpgrade(request, socket, head, (opened) => followSite(opened, site));
  });
}

async function sendAsset(request: IncomingMessage, response: ServerResponse, { url, content }: Asset): Promise<void> {
  const body = typeof content === "function" ? await content() : content;
  const type = mime.getType(url.split("?")[0]) ?? "application/octet-stream";
  response.setHeader("Content-Type", type.startsWith("text/") ? `${type}; charset=utf-8` : type);
  response.setHeader("ETag", `"${url}"`);
  // Without its version, or with an old one, the same URL will give something else later.
  response.setHeader("Cache-Control", request.url === url ? "max-age=31536000, immutable" : "no-cache");
  if (typeof body === "string" || body instanceof Uint8Array) response.end(body);
  else
    send(request, encodeURIComponent(basename(body.path)), { root: dirname(body.path), dotfiles: "allow" }).pipe(
      response,
    );
}
