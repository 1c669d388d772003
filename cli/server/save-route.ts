import type { IncomingMessage, ServerResponse } from "node:http";
import * as z from "zod";
import { InputError } from "../../core/errors.ts";
import { ConflictError } from "../../project/file/edit.ts";
import type { Location } from "../files/locate.ts";
import { readProjectText, saveProject } from "../files/project-file.ts";
import { answer, checkWritable, Refused, readPosted } from "./page-request.ts";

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
    .max(10_000),
});

/**
 * Answers a POST of `{ edits }` with `{ text }`, the project file as saved. A conflict is answered with the file as it
 * now is too, for the page to merge.
 */
export async function handleSave(
  request: IncomingMessage,
  response: ServerResponse,
  location: Location,
  onSaved: (text: string) => void,
): Promise<void> {
  const body = await readPosted(request, bodySchema, '{ "edits": [{ "path": [...], "value": ..., "was": ... }] }');
  checkWritable(location);
  try {
    const edits = body.edits.map(({ path, value, was }) => ({ path, value, was }));
    const text = await saveProject(location.root, edits);
    onSaved(text);
    answer(response, 200, { text });
  } catch (error) {
    if (error instanceof ConflictError)
      answer(response, 409, { error: error.message, text: await readProjectText(location.root) });
    else throw error instanceof InputError ? new Refused(422, error.message) : error;
  }
}
