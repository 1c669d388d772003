import type { IncomingMessage, ServerResponse } from "node:http";
import { sep } from "node:path";
import type * as z from "zod";
import { attempt } from "../../core/errors.ts";
import type { Location } from "../files/locate.ts";

/** A long recorded drive is a few. */
const MAX_MEGABYTES = 16;

export class Refused extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export function answer(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify(body));
}

export function checkWritable({ demo, root }: Location): void {
  if (demo && root.split(sep).includes("node_modules"))
    throw new Refused(
      403,
      'The demo is part of the installed package, so it cannot be saved to. Open a folder of your own, or make one with "gaitbench sample DIR".',
    );
}

/** The JSON that one of our own pages has posted. `shape` shows what is expected, for the error. */
export async function readPosted<Body>(
  request: IncomingMessage,
  schema: z.ZodType<Body>,
  shape: string,
): Promise<Body> {
  const { host, origin, "content-type": type = "" } = request.headers;
  if (request.method !== "POST") throw new Refused(405, "Send it with POST.");
  if (origin !== `http://${host}`) throw new Refused(403, "Only Gaitbench's own pages may ask that.");
  if (!/^application\/json\b/i.test(type)) throw new Refused(415, "Send it as application/json.");
  const chunks: Buffer[] = [];
  let size = 0;
  // The excess is read and dropped: a client that is cut off while sending never sees the answer.
  for await (const chunk of request) {
    size += chunk.length;
    if (size <= MAX_MEGABYTES << 20) chunks.push(chunk);
  }
  if (size > MAX_MEGABYTES << 20) throw new Refused(413, `It may be ${MAX_MEGABYTES} MB at most.`);
  const body = attempt(() => schema.parse(JSON.parse(Buffer.concat(chunks).toString())));
  if (!body) throw new Refused(400, `Send ${shape}.`);
  return body;
}
