import { messageOf } from "../../core/errors.ts";
import { readRecording } from "../../loaders/recording/read-recording.ts";
import { checkLimit } from "../../loaders/scene/limits.ts";
import { judgeRecording } from "../../locomotion/recording/judge.ts";
import { menu, named } from "../controls/choice.ts";
import { html } from "../dom.ts";
import { figureAddition, noteButton } from "../figure/note-button.ts";
import type { Store } from "../state/store.ts";
import { RECORDING_FIGURES } from "./figures.ts";
import { recordingView } from "./recording-view.ts";

/** The page's own panel, which gets what is dropped in place of a dialog. */
let mounted: ReturnType<typeof createPanel> | undefined;

/** Lets the user choose recordings of their game, and shows their segments and footprints. It needs no project. */
export function recordingPanel(store: Store): HTMLElement {
  mounted = createPanel(store);
  return mounted.element;
}

export async function showRecordings(store: Store, files: Map<string, Blob>): Promise<void> {
  if (mounted?.element.checkVisibility()) {
    await mounted.add(files);
    return mounted.element.scrollIntoView({ block: "nearest" });
  }
  const panel = createPanel(store, html`<form method="dialog"><button>Close</button></form>`);
  const dialog = html<HTMLDialogElement>`<dialog class="card gb-head gb-arrival gb-recording-dialog" aria-label="Recording">${panel.element}</dialog>`;
  const before = mounted;
  mounted = panel;
  dialog.onclose = () => {
    dialog.remove();
    mounted = before;
  };
  document.body.append(dialog);
  dialog.showModal();
  await panel.add(files);
}

function createPanel(
  store: Store,
  close?: HTMLElement,
): { element: HTMLElement; add(files: Map<string, Blob>): Promise<void> } {
  const views = new Map<string, HTMLElement>();
  const picker = html<HTMLInputElement>`<input type="file" accept=".csv,.tsv" multiple hidden aria-label="Recordings">`;
  const names = html`<span class="gb-recording-names gb-ellipsis">`;
  const body = html`<div><p class="gb-hint">To see what the running game does, add the recorder with
    <code>gaitbench recorder GAME</code>, play, and drop its CSV file anywhere on this page. It is read here, and never uploaded.</p></div>`;

  function show(name: string): void {
    const refocus = names.contains(document.activeElement);
    names.replaceChildren(views.size > 1 ? menu("Recording", named([...views.keys()]), name, show) : name);
    if (refocus) names.querySelector("select")?.focus();
    body.replaceChildren(views.get(name) ?? "");
  }

  async function add(files: Map<string, Blob>): Promise<void> {
    for (const [name, file] of files) {
      body.replaceChildren(html`<p class="gb-hint" role="status">Reading ${name}…</p>`);
      const add = noteButton(store, "Recording", () => ({
        ...figureAddition(store, RECORDING_FIGURES, "recording"),
        heading: `Recording: ${name}`,
        attachment: { name, content: file },
      }));
      const view = await viewOf(name, file);
      if (view.role !== "alert") view.querySelector(".gb-recording-charts")?.before(add);
      views.set(name, view);
      show(name);
    }
  }

  picker.onchange = async () => {
    await add(new Map([...(picker.files ?? [])].map((file) => [file.name, file])));
    picker.value = "";
  };
  const element = html`<section class="gb-recording"><div class="gb-row"><h2>Recording</h2>${names}${picker}
    <button onclick=${() => picker.click()}>Choose…</button>${close ?? ""}</div>${body}</section>`;
  return { element, add };
}

export async function viewOf(name: string, file: Blob): Promise<HTMLElement> {
  try {
    checkLimit("recordingBytes", file.size);
    return recordingView(judgeRecording(readRecording(new Uint8Array(await file.arrayBuffer()))));
  } catch (error) {
    return html`<p role="alert">${name} cannot be read as a recording. ${messageOf(error)}</p>`;
  }
}
