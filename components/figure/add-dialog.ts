import { decodeText } from "../../core/decode-text.ts";
import { distinct } from "../../core/distinct.ts";
import { type Cell, withCells } from "../../project/notes/cells.ts";
import { newNote } from "../../project/notes/front-matter.ts";
import { type ListedNote, NOTE_MEGABYTES } from "../../project/notes/requests.ts";
import { readKept, writeKept } from "../document/kept-draft.ts";
import { html } from "../dom.ts";
import type { Addition } from "./note-button.ts";
import { changeNote, noteDialog, titleField } from "./note-dialog.ts";
import { askNotes, createNote, fileNameOf, urlOf } from "./notes-api.ts";

/** Where a tab keeps the name of the note that it last added to. */
const LAST = "last-note";

/** Asks which note, writes the cells into it, and offers to open it. */
export async function offerToAdd(addition: Addition): Promise<void> {
  const { heading, character, attachment } = addition;
  const notes = await askNotes({ action: "list" }).then(
    (answer) => answer.notes,
    // Adding meets the same failure, and shows it.
    (): ListedNote[] => [],
  );
  const stems = notes.map(({ name }) => name.replace(/\.md$/i, ""));
  const title = titleField(distinct([...stems, character ? `Notes on ${character}` : "Notes"]).at(-1) as string);
  let chosen = notes.find(({ name }) => name === readKept(LAST));
  const option = (note?: ListedNote): HTMLElement => {
    const onchange = (): void => {
      chosen = note;
      title.disabled = note !== undefined;
    };
    return html`<label><input type="radio" name="note" checked=${note === chosen} onchange=${onchange}> ${note?.title ?? "A new note"}
      ${note?.marked ? html`<span class="gb-tag">in the report</span>` : ""}</label>`;
  };
  title.disabled = chosen !== undefined;
  const copied = attachment ? ` ${attachment.name} is copied into the notes folder.` : "";
  const fields = html`<div><p class="gb-hint">${heading}.${copied}</p>
    <fieldset><legend>Add it to</legend><div class="gb-note-choices">${notes.map(option)}</div>${option()}${title}</fieldset></div>`;

  noteDialog("Add to a note", fields, "Add", async () => {
    const cells = await attached(addition);
    const add = (text: string): string => withCells(text, heading, cells);
    const name = chosen?.name ?? fileNameOf(title.value);
    const url = chosen
      ? await changeNote(name, add)
      : urlOf(await createNote(name, add(newNote(title.value, character))), name);
    writeKept(LAST, name);
    return html.fragment`<p role="status">Added to <strong>${chosen?.title ?? title.value}</strong>.</p>
      <form method="dialog" class="gb-row"><a class="gb-go" href=${`${url}#end`}>Open the note</a><button>Stay here</button></form>`;
  });
}

/** The cells, with the name that their file has been given in notes/. */
async function attached({ cells, attachment }: Addition): Promise<Cell[]> {
  if (!attachment) return cells;
  if (attachment.content.size > NOTE_MEGABYTES.attachment << 20)
    throw new Error(`A file that is added to a note may be ${NOTE_MEGABYTES.attachment} MB at most.`);
  const text = decodeText(new Uint8Array(await attachment.content.arrayBuffer()));
  const stem = attachment.name.replace(/^.*\/|\.\w+$/g, "").replace(/[^\p{L}\p{N}_-]+/gu, "-");
  for (let copy = 1; ; copy++) {
    const file = `recordings/${stem.slice(0, 40)}${copy > 1 ? `-${copy}` : ""}.csv`;
    const { conflict } = await askNotes({ action: "attach", name: file, text });
    if (!conflict) return cells.map((cell) => ({ ...cell, file }));
  }
}
