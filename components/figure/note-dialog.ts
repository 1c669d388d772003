import { messageOf } from "../../core/errors.ts";
import { newNote } from "../../project/notes/front-matter.ts";
import { writeKept } from "../document/kept-draft.ts";
import { html } from "../dom.ts";
import { askNotes, createNote, fileNameOf, urlOf } from "./notes-api.ts";

/** Where a tab keeps the name of the note whose editor is open. */
export const EDITING = "editing-note";

/** A form that stays open, with the error, until `submit` succeeds. It then shows what that gives, or else closes. */
export function noteDialog(title: string, fields: Node, verb: string, submit: () => Promise<Node | undefined>): void {
  const problem = html`<p class="gb-alert" role="alert" hidden>`;
  const go = html<HTMLButtonElement>`<button class="gb-primary">${verb}</button>`;
  let busy = false;
  const onsubmit = async (event: Event): Promise<void> => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    try {
      const outcome = await submit();
      if (!outcome) return dialog.close();
      form.replaceWith(html`<div>${outcome}</div>`);
      dialog.querySelector<HTMLElement>("a, button")?.focus();
    } catch (error) {
      [problem.hidden, problem.textContent, busy] = [false, messageOf(error), false];
    }
  };
  const form = html`<form onsubmit=${onsubmit}>${fields}${problem}
    <p class="gb-row">${go}<button type="button" onclick=${() => dialog.close()}>Cancel</button></p></form>`;
  const dialog: HTMLDialogElement = html<HTMLDialogElement>`<dialog class="card gb-head gb-arrival gb-note-dialog" aria-label=${title}><h2>${title}</h2>${form}</dialog>`;
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
}

export function titleField(value: string): HTMLInputElement {
  const field = html<HTMLInputElement>`<input type="text" required pattern=".*[^ ].*" aria-label="Title" placeholder="Title" autocomplete="off">`;
  field.value = value;
  field.onfocus = () => field.select();
  return field;
}

/** Asks for a title, and goes to the new note with its editor open. */
export function offerNewNote(): void {
  const title = titleField("");
  const fields = html`<div>${title}<p class="gb-hint">It is saved in the project's notes folder, and is private until you mark it for the report.</p></div>`;
  noteDialog("New note", fields, "Create", async () => {
    const name = fileNameOf(title.value);
    const answer = await createNote(name, `${newNote(title.value)}\n`);
    writeKept(EDITING, name);
    location.assign(urlOf(answer, name));
    return undefined;
  });
}

/** Changes a note as it now is on disk. */
export async function changeNote(name: string, change: (text: string) => string): Promise<string> {
  const { text: was } = await askNotes({ action: "read", name });
  if (was === null) throw new Error(`"${name}" is no longer there.`);
  const answer = await askNotes({ action: "save", name, text: change(was), was });
  if (answer.conflict) throw new Error(`"${name}" changed just now, so nothing was written. Try again.`);
  return urlOf(answer, name);
}
