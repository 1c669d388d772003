import { computed } from "@preact/signals-core";
import { menu, named } from "../controls/choice.ts";
import { keepFocus } from "../controls/keep-focus.ts";
import { html } from "../dom.ts";
import { filesOfDrop } from "../loading/dropped.ts";
import { follow, steady } from "../reactive.ts";
import { followLink } from "../state/link.ts";
import type { Store } from "../state/store.ts";
import { addFilesAsking } from "./arrival-dialog.ts";
import { exportMenu } from "./export-menu.ts";
import { fileProblems } from "./file-problems.ts";
import { joinNavigation } from "./navigation.ts";
import { saveButtons } from "./save-buttons.ts";
import { statusMessage } from "./status-message.ts";
import { undoButtons } from "./undo-buttons.ts";

/** The frame of every page: the tools in the top bar, and the status bar. Both stay in view, and take no room from an edit. */
export function pageHead(store: Store): HTMLElement {
  const picker = html<HTMLInputElement>`<input type="file" multiple hidden aria-label="Clip files">`;
  picker.onchange = async () => {
    const files = new Map([...(picker.files ?? [])].map((file) => [file.name, file]));
    if (files.size > 0) await takeFiles(store, files);
    picker.value = "";
  };
  const characters = html`<span class="gb-characters">`;
  const tools = html`<div class="gb-head gb-row gb-tools">${characters}${picker}
    <button title="Clips, or a recording of your game. Or drop them anywhere on the page. They are read here, and never uploaded." onclick=${() => picker.click()}>Add files…</button>
    ${exportMenu(store)}${undoButtons(store)}${saveButtons(store)}
  </div>`;
  const { summary, empty } = fileProblems(store);

  const chosen = computed(() => store.character?.name);
  const names = steady(() => store.library?.characters.map(({ name }) => name) ?? []);
  follow(tools, () => {
    document.body.classList.toggle("gb-has-character", chosen.value !== undefined);
    const choose = (name: string): void => store.choose({ character: name });
    const list = menu("Character", named(names.value), chosen.value ?? "", choose);
    characters.replaceChildren(names.value.length > 1 ? list : "");
  });
  acceptDrops(store);
  followLink(store);
  joinNavigation(store, tools);
  keepFocus();
  return html`<div class="gb-head"><div class="gb-status-bar">${statusMessage(store.status)}${summary}</div>${empty}</div>`;
}

/** CSV files by themselves are recordings of a game, which are shown and not added. */
async function takeFiles(store: Store, files: Map<string, Blob>): Promise<void> {
  const recordings = files.size > 0 && [...files.keys()].every((path) => /\.[ct]sv$/i.test(path));
  if (!recordings) return addFilesAsking(store, files);
  return (await import("../recording/recording-panel.ts")).showRecordings(store, files);
}

function acceptDrops(store: Store): void {
  const veil = (shown: boolean): boolean => document.body.classList.toggle("gb-dropping", shown);
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    veil(true);
  });
  addEventListener("dragleave", (event) => event.relatedTarget === null && veil(false));
  addEventListener("drop", async (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    veil(false);
    await takeFiles(store, await filesOfDrop(event.dataTransfer));
  });
}
