import { computed, effect, signal, untracked } from "@preact/signals-core";
import { listed } from "../../core/format.ts";
import { type Mark, splitNote } from "../../project/notes/front-matter.ts";
import { NOTES_FOLDER } from "../../project/notes/requests.ts";
import { menu } from "../controls/choice.ts";
import { readKept, writeKept } from "../document/kept-draft.ts";
import { html, setText } from "../dom.ts";
import { EDITING, noteDialog, titleField } from "../figure/note-dialog.ts";
import { store } from "../notebook/shared.ts";
import { follow, steady } from "../reactive.ts";
import { editorPane } from "./editor-pane.ts";
import { NoteDraft, titleOf } from "./note-draft.ts";

export interface NoteTools {
  element: HTMLElement;
  /** Called whenever the file has changed. */
  refresh(): void;
}

let draft: NoteDraft | undefined;

/** The row at the top of a note under `open`: edit, rename, delete and mark for the report. */
export function noteTools(name: string): NoteTools {
  // Another file has come to have this address.
  void draft?.idle().then(() => setTimeout(() => location.reload()));
  const element = html`<div class="gb-head gb-note-tools">`;
  effect(() => {
    const { site, library } = store;
    if (draft || !site || !library) return;
    untracked(() => {
      draft = new NoteDraft(site.id, name);
      element.append(toolsOf(draft));
      void draft.refresh();
    });
  });
  return { element, refresh: () => void draft?.refresh() };
}

function toolsOf(draft: NoteDraft): DocumentFragment {
  const open = signal(readKept(EDITING) === draft.name || draft.unsaved.peek());
  const pane = editorPane(draft, open, Boolean(store.library?.game));
  document.body.append(pane);
  const edit = html`<button onclick=${() => (open.value = !open.value)}>Edit</button>`;
  const deleted = signal<string | undefined>(undefined);
  const restore = (): void => {
    draft.text.value = deleted.value ?? "";
    void draft.save();
  };
  const back = html`<button onclick=${restore}>Bring it back</button>`;
  const ofFile = html`<span class="gb-note-file">
    <button onclick=${() => offerRename(draft, open.peek())}>Rename…</button>
    <button onclick=${() => offerDelete(draft, (text) => ([deleted.value, open.value] = [text, false]))}>Delete…</button>
    <span class="gb-hint gb-grow gb-ellipsis">${NOTES_FOLDER}/${draft.name}</span>${markControl(draft)}</span>`;
  const problem = html`<p class="gb-alert" role="alert">`;

  follow(edit, () => {
    const text = draft.disk.value;
    ofFile.hidden = typeof text !== "string";
    back.hidden = text !== null || deleted.value === undefined;
    edit.title = draft.unsaved.value ? "It has unsaved changes" : "";
    edit.classList.toggle("gb-unsaved", draft.unsaved.value);
    problem.hidden = draft.problem.value === "";
    setText(problem, draft.problem.value);
    // Beside the text where that is open, since the top of the page may be out of view.
    if (open.value) pane.firstElementChild?.after(problem);
    else edit.parentElement?.after(problem);
  });
  follow(edit, () => {
    const had = pane.contains(document.activeElement);
    pane.hidden = !open.value;
    edit.ariaExpanded = String(open.value);
    document.body.classList.toggle("gb-editing", open.value);
    writeKept(EDITING, open.value ? draft.name : null);
    if (open.value) pane.querySelector("textarea")?.focus();
    else if (had) edit.focus();
  });
  if (location.hash === "#end") showEnd();
  return html.fragment`<div class="gb-row gb-wrap">${edit}${back}${ofFile}</div>`;
}

/** The last heading is that of what was just added. It stays in view while the cells above it take their room. */
function showEnd(): void {
  const main = document.querySelector("main") as HTMLElement;
  const observer = new ResizeObserver(() => [...main.querySelectorAll(":scope > h2")].at(-1)?.scrollIntoView());
  observer.observe(main);
  for (const type of ["wheel", "pointerdown", "keydown"])
    addEventListener(type, () => observer.disconnect(), { once: true });
  history.replaceState(history.state, "", location.pathname + location.search);
}

/** One click marks it for the whole project's report, which is the narrowest audience. The menu then widens that. */
function markControl(draft: NoteDraft): HTMLElement {
  const mark = steady(() => splitNote(draft.disk.value ?? "").mark);
  const names = steady(() => store.library?.characters.map(({ name }) => name) ?? []);
  // A report of one file is never of the whole project.
  const first = computed((): Mark => (store.site?.whole || !store.character ? true : [store.character.name]));
  const box = html<HTMLInputElement>`<input type="checkbox">`;
  const change = async (to: Mark): Promise<void> => {
    await draft.mark(to);
    box.checked = mark.value !== false;
  };
  box.onchange = () => change(box.checked && first.value);
  const scope = html`<span>`;
  const element = html`<span class="gb-row gb-wrap gb-note-mark"><label>${box} Include in the report</label>${scope}</span>`;
  follow(element, () => {
    const now = mark.value;
    box.checked = now !== false;
    if (now === false) return scope.replaceChildren(html`<span class="gb-hint">It is private now.</span>`);
    const marks = [true, now, ...names.value.map((name) => [name])];
    const options = new Map(
      marks.map((each) => [
        JSON.stringify(each),
        Array.isArray(each) ? `of anything with ${listed(each)}` : "of the whole project",
      ]),
    );
    const refocus = scope.contains(document.activeElement);
    scope.replaceChildren(
      menu("Which reports", [...options], JSON.stringify(now), (value) => change(JSON.parse(value))),
    );
    if (refocus) scope.querySelector("select")?.focus();
  });
  return element;
}

function offerRename(draft: NoteDraft, editing: boolean): void {
  const title = titleField(titleOf(draft.disk.peek() ?? "", draft.name));
  const fields = html`<div>${title}<p class="gb-hint">Its file is renamed too, and other notes' links to it follow.</p></div>`;
  noteDialog("Rename the note", fields, "Rename", async () => {
    const { name, url } = await draft.rename(title.value.trim());
    if (editing) writeKept(EDITING, name);
    location.replace(url);
    return undefined;
  });
}

function offerDelete(draft: NoteDraft, deleted: (text: string) => void): void {
  const warning = html`<p>This deletes ${NOTES_FOLDER}/${draft.name} from the disk. You can bring it back until you leave this page.</p>`;
  noteDialog("Delete the note", warning, "Delete", async () => void deleted(await draft.remove()));
}
