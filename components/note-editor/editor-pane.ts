import { type Signal, signal } from "@preact/signals-core";
import { messageOf } from "../../core/errors.ts";
import { menu, named } from "../controls/choice.ts";
import { html, setText } from "../dom.ts";
import { follow } from "../reactive.ts";
import type { NoteDraft } from "./note-draft.ts";
import { SNIPPETS } from "./snippets.ts";

/** A note's source, beside its page. */
export function editorPane(draft: NoteDraft, open: Signal<boolean>, isGame: boolean): HTMLElement {
  const box = html<HTMLTextAreaElement>`<textarea aria-label="The note's text" spellcheck="false" autocapitalize="off" autocomplete="off">`;
  box.oninput = () => (draft.text.value = box.value);
  const snippets = SNIPPETS.filter(({ game }) => isGame || !game);
  const insert = menu("Insert", [["", "Insert…"], ...named(snippets.map(({ label }) => label))], "", (label) => {
    insert.value = "";
    insertBlock(box, snippets.find((each) => each.label === label)?.text ?? "");
  });
  const state = html`<span class="gb-hint gb-grow gb-ellipsis" role="status">`;
  const keys = /Mac|iP/.test(navigator.platform) ? "Cmd+S" : "Ctrl+S";
  const save = html`<button class="gb-primary" title=${keys} onclick=${() => draft.save()}>Save note</button>`;
  // Through the box, so that its Undo brings the text back.
  const revert = (): void => {
    box.select();
    type(box, draft.disk.peek() ?? "");
    draft.discard();
  };
  const discard = html`<button onclick=${revert}>Discard</button>`;
  const element = html`<aside class="gb-head gb-note-editor" aria-label="Note editor">
    <div class="gb-row">${insert}${state}${discard}${save}<button onclick=${() => (open.value = false)}>Close</button></div>
    ${conflictNotice(draft, revert)}${box}</aside>`;

  follow(element, () => {
    const text = draft.text.value;
    if (box.value === text) return;
    const { selectionStart, selectionEnd, scrollTop } = box;
    Object.assign(box, { value: text, selectionStart, selectionEnd, scrollTop });
  });
  follow(element, () => {
    const unsaved = draft.unsaved.value;
    // The keyboard would be lost with a button that is disabled under it.
    save.ariaDisabled = discard.ariaDisabled = String(!unsaved);
    save.classList.toggle("gb-primary", unsaved);
    box.readOnly = draft.disk.value === undefined;
    setText(state, unsaved ? `Unsaved. ${keys} saves it.` : draft.disk.value === null ? "There is no file." : "Saved");
  });
  // Ahead of the top bar's, which saves the sliders' values.
  const onKey = (event: KeyboardEvent): void => {
    if (event.key !== "s" || event.altKey || !(event.ctrlKey || event.metaKey)) return;
    if (!draft.unsaved.peek() && !element.contains(document.activeElement)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    void draft.save();
  };
  addEventListener("keydown", onKey, { capture: true });
  return element;
}

/** Both texts stay as they are until one of these is chosen. */
function conflictNotice(draft: NoteDraft, revert: () => void): HTMLElement {
  const aside = signal("");
  const theirs = html`<pre tabindex="0">`;
  const keepBoth = (): unknown =>
    draft.saveAside().then(
      (url) => (aside.value = url),
      (error) => (draft.problem.value = messageOf(error)),
    );
  const choices = html`<div class="gb-alert" role="alert"><p>The file was changed by something else while you were editing, so your text is not saved yet.</p>
    <details><summary>See the file's text</summary>${theirs}</details>
    <p class="gb-row gb-wrap"><button class="gb-primary" title="Save yours as a second note" onclick=${keepBoth}>Keep both</button>
      <button onclick=${() => draft.save(true)}>Keep only mine</button><button onclick=${revert}>Keep only the file's</button></p></div>`;
  const link = html<HTMLAnchorElement>`<a>a note of its own</a>`;
  const kept = html`<p class="gb-hint" role="status">Your text is now ${link}. This is the file's.</p>`;
  const element = html`<div>${choices}${kept}</div>`;
  follow(element, () => {
    choices.hidden = !draft.conflict.value;
    setText(theirs, draft.conflict.value ? (draft.disk.value ?? "") : "");
    if (draft.unsaved.value) aside.value = "";
    kept.hidden = aside.value === "";
    link.href = aside.value;
  });
  return element;
}

/** On lines of its own after the cursor's, and after the block that the cursor is in. */
function insertBlock(box: HTMLTextAreaElement, text: string): void {
  const { value } = box;
  const blocks = [...value.matchAll(/^---\n.*?\n---$|^(`{3,}).*?^\1`*$/gms)];
  const around = blocks.find(
    ({ index, 0: block }) => index <= box.selectionEnd && box.selectionEnd <= index + block.length,
  );
  const from = around ? around.index + around[0].length : box.selectionEnd;
  const end = value.includes("\n", from) ? value.indexOf("\n", from) : value.length;
  box.setSelectionRange(end, end);
  type(box, `${end === 0 || value[end - 1] === "\n" ? "\n" : "\n\n"}${text}`);
}

/** Unlike setting its value, this goes into the box's history. */
function type(box: HTMLTextAreaElement, text: string): void {
  box.focus();
  document.execCommand("insertText", false, text);
}
