// What a page may ask `open` to do with the project's notes. A name is a path within notes/, with forward slashes.

export const NOTES_FOLDER = "notes";

/** The most that the workbench edits as a note, and copies beside one. */
export const NOTE_MEGABYTES = { note: 1, attachment: 8 };

/**
 * `was` is the text that the page last read, or null for a file that it takes not to exist. Nothing is written over a
 * file that holds any other. A `preview` shows a text on the note's page without saving it, and null ends that.
 */
export type NoteRequest =
  | { action: "list" }
  | { action: "read"; name: string }
  | { action: "preview"; name: string; text: string | null }
  | { action: "save"; name: string; text: string; was: string | null }
  | { action: "rename"; name: string; to: string; text: string; was: string }
  | { action: "remove"; name: string; was: string }
  | { action: "attach"; name: string; text: string };

export interface ListedNote {
  name: string;
  title: string;
  /** Of its page, from the site's root. */
  url: string;
  marked: boolean;
}

export interface NoteAnswer {
  /** Of the note as it now is on disk; null where there is none. */
  text: string | null;
  notes: ListedNote[];
  /** Nothing was written, since the file is not as the page took it to be. */
  conflict?: true;
}
