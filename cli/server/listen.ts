import { once } from "node:events";
import { type AddressInfo, createServer, type Server } from "node:net";
import { UsageError } from "../../core/errors.ts";
import { readCached, writeCached } from "../cache/bake-cache.ts";
import { hash } from "../cache/hash.ts";
import type { Location } from "../files/locate.ts";
import { causeOf, codeOf } from "../files/system-error.ts";

export const LOOPBACK = "127.0.0.1";

const FIRST_PORT = 3000;
const LAST_PORT = 3999;

/** A browser keeps unsaved changes by address, so unless a port is named, a project gets the one that it last had. */
export async function listenForProject(server: Server, location: Location, port: number | undefined): Promise<number> {
  const key = hash("port", JSON.stringify(location));
  const last = port ? null : readCached<{ port: number }>(key);
  const again = last && (await listenOnLoopback(server, last.port).catch(() => null));
  const taken = again ?? (await listenOnLoopback(server, port));
  if (taken !== last?.port) writeCached(key, { port: taken });
  return taken;
}

/** Listens on `port`, on any port for 0, or by default on the first free one from 3000. Gives the port. */
async function listenOnLoopback(server: Server, port: number | undefined): Promise<number> {
  for (let next = port ?? FIRST_PORT; ; next++) {
    try {
      await once(server.listen(next, LOOPBACK), "listening");
      return (server.address() as AddressInfo).port;
    } catch (error) {
      // Windows reserves whole ranges of ports, so one that is denied is skipped like a busy one.
      if (port === undefined && next < LAST_PORT) continue;
      const cause = codeOf(error) === "EADDRINUSE" ? "it is in use" : causeOf(error);
      throw new UsageError(`Cannot listen on port ${next}: ${cause}. Choose another, or --port 0 for any free one.`);
    }
  }
}

/** Throws now what listening would throw, rather than after a long bake. */
export async function checkPort(port: number): Promise<void> {
  const server = createServer((socket) => socket.destroy());
  await listenOnLoopback(server, port);
  await once(server.close(), "close");
}
