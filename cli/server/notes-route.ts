import type { IncomingMessage, ServerResponse } from "node:http";
import * as z from "zod";
import { InputError } from "../../core/errors.ts";
import type { NoteAnswer, NoteRequest } from "../../project/notes/requests.ts";
import type { Location } from "../files/locate.ts";
import { attachFile, checkSize, readNote, removeNote, renameNote, saveNote } from "../notes/editing.ts";
import type { LiveNotes } from "./live-notes.ts";
import { answer, checkWritable, Refused, readPosted } from "./page-request.ts";

const [name, text] = [z.string().max(1000), z.string()];

const bodySchema: z.ZodType<NoteRequest> = z.discriminatedUnion("action", [
  z.object({ action: z.literal("list") }),
  z.object({ action: z.literal("read"), name }),
  z.object({ action: z.literal("preview"), name, text: text.nullable() }),
  z.object({ action: z.literal("save"), name, text, was: text.nullable() }),
  z.object({ action: z.literal("rename"), name, to: name, text, was: text }),
  z.object({ action: z.literal("remove"), name, was: text }),
  z.object({ action: z.literal("attach"), name, text }),
]);

/** Answers a POST of a `NoteRequest` with a `NoteAnswer`, once the site's pages show what it did. */
export async function handleNotes(
  request: IncomingMessage,
  response: ServerResponse,
  location: Location,
  notes: LiveNotes,
): Promise<void> {
  const body = await readPosted(request, bodySchema, '{ "action": "save", "name": ..., "text": ..., "was": ... }');
  try {
    const outcome = await act(body, location, notes);
    await notes.update();
    answer(response, 200, { text: null, ...outcome, notes: notes.notebook.listed } satisfies NoteAnswer);
  } catch (error) {
    throw error instanceof InputError ? new Refused(422, error.message) : error;
  }
}

async function act(body: NoteRequest, location: Location, { notebook }: LiveNotes): Promise<Partial<NoteAnswer>> {
  const { root } = location;
  if (body.action === "list") return {};
  if (body.action === "read") return { text: readNote(root, body.name) };
  if (body.action === "preview") {
    checkSize(Buffer.byteLength(body.text ?? ""), "note");
    notebook.preview(body.name, body.text);
    return {};
  }
  checkWritable(location);
  if (body.action === "attach") return attachFile(root, body.name, body.text) ? {} : { conflict: true };
  const done =
    body.action === "save"
      ? await saveNote(root, body.name, body.text, body.was)
      : body.action === "rename"
        ? await renameNote(root, body.name, body.to, body.text, body.was)
        : removeNote(root, body.name, body.was);
  if (!done) return { text: readNote(root, body.name), conflict: true };
  notebook.preview(body.name, null);
  return { text: readNote(root, body.action === "rename" ? body.to : body.name) };
}
