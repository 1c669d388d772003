import type { IncomingMessage, ServerResponse } from "node:http";
import { sep } from "node:path";
import * as z from "zod";
import { attempt, InputError, messageOf } from "../../core/errors.ts";
import { ConflictError, type Edit } from "../../project/file/edit.ts";
import type { Location } from "../files/locate.ts";
import { saveProject } from "../files/project-file.ts";

export const SAVE_ROUTE = "/_gaitbench/save";

const MAX_BYTES = 1 << 20;

/** JSON has no undefined, so a `value` or `was` that is absent stands for it. */
const bodySchema = z.object({
  edits: z
    .array(
      z.object({
        path: z.array(z.string()).min(1).max(16),
        value: z.unknown().optional(),
        was: z.unknown().optional(),
      }),
    )
    .max(1000),
});

class Refused extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** Answers a POST of `{ edits }` with `{ text }`, the project file as saved, or with an error status and `{ error }`. */
export async function handleSave(
  request: IncomingMessage,
  response: ServerResponse,
  location: Location,
  onSaved: (text: string) => void,
): Promise<void> {
  try {
    const edits = await readEdits(request);
    if (location.demo && location.root.split(sep).includes("node_modules")) {
      throw new Refused(
        403,
        "The demo is part of the installed package, so it cannot be saved to. Open a folder of your own, or make one with `gaitbench sample DIR`.",
      );
    }
    const text = await saveProject(location.root, edits);
    onSaved(text);
    answer(response, 200, { text });
  } catch (error) {
    answer(response, statusOf(error), { error: messageOf(error) });
  }
}

export function answer(response: ServerResponse, status: number, body: { text: string } | { error: string }): void {
  response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify(body));
}

async function readEdits(request: IncomingMessage): Promise<Edit[]> {
  const { host, origin, "content-type": type = "" } = request.headers;
  if (request.method !== "POST") throw new Refused(405, "Save with POST.");
  if (origin !== `http://${host}`) throw new Refused(403, "Only Gaitbench's own pages may save.");
  if (!/^application\/json\b/i.test(type)) throw new Refused(415, "Send the edits as application/json.");
  const chunks: Buffer[] = [];
  let size = 0;
  // The excess is read and dropped: a client that is cut off while sending never sees the answer.
  for await (const chunk of request) {
    size += chunk.length;
    if (size <= MAX_BYTES) chunks.push(chunk);
  }
  if (size > MAX_BYTES) throw new Refused(413, "A save may be 1 MB at most.");
  const body = attempt(() => bodySchema.parse(JSON.parse(Buffer.concat(chunks).toString())));
  if (!body) throw new Refused(400, 'Send { "edits": [{ "path": [...], "value": ..., "was": ... }] }.');
  return body.edits.map(({ path, value, was }) => ({ path, value, was }));
}

function statusOf(error: unknown): number {
  if (error instanceof Refused) return error.status;
  if (error instanceof ConflictError) return 409;
  return error instanceof InputError ? 422 : 500;
}
