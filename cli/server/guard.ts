import type { IncomingMessage } from "node:http";
import { LOOPBACK } from "./listen.ts";

/** Why a request or websocket must be turned away, or null if it may go on. */
export function refusal({ headers, socket, url = "" }: IncomingMessage): string | null {
  // Any web site can point its own name at loopback, and only the Host header gives that away.
  const port = socket.localPort === 80 ? "" : `:${socket.localPort}`;
  const host = headers.host?.toLowerCase();
  if (host !== LOOPBACK + port && host !== `localhost${port}`)
    return `Use http://${LOOPBACK}${port}/ to reach Gaitbench.`;
  if (headers.origin !== undefined && headers.origin !== `http://${host}`) return "Only Gaitbench's own pages may ask.";
  // No page or file needs an escape in its address, so none is ever decoded.
  if (!/^(\/[\w.@+,-]+)*\/?$/.test(url.split("?")[0])) return "That is not the address of a page.";
  return null;
}
