import { fileStem } from "../../exporters/output/files.ts";
import type { NoteAnswer, NoteRequest } from "../../project/notes/requests.ts";
import { ROUTES } from "../../project/site.ts";
import { post } from "../loading/post.ts";

/** Characters of a title that go into its file's name. */
const LONGEST_NAME = 48;

/** Throws what `open` says if it refuses. */
export async function askNotes(request: NoteRequest): Promise<NoteAnswer> {
  const response = await post(ROUTES.notes, request, "Nothing was saved");
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

export const fileNameOf = (title: string): string => `${fileStem([...title].slice(0, LONGEST_NAME).join(""))}.md`;

/** Makes a note, and never in another's place. */
export async function createNote(name: string, text: string): Promise<NoteAnswer> {
  const answer = await askNotes({ action: "save", name, text, was: null });
  if (answer.conflict) throw new Error(`There is a note named "${name}" already. Choose another name.`);
  return answer;
}

export function urlOf({ notes }: NoteAnswer, name: string): string {
  return notes.find((note) => note.name.normalize() === name.normalize())?.url ?? "/";
}
