// For the cells that every note is given. What a note's author imports is in notes.ts.

import "../../features/install/page.ts";
import { pageHead } from "../../components/frame/page-head.ts";
import type { Attachment } from "../../components/loading/site-bakes.ts";
import { store } from "../../components/notebook/shared.ts";
import { dataFiles } from "../../components/state/data-files.ts";
import { load } from "../../components/state/open-store.ts";

document.getElementById("observablehq-main")?.classList.add("gb-note");

export const noteFrame = {
  head(): HTMLElement {
    const head = pageHead(store);
    head.classList.add("gb-note-head");
    return head;
  },
  load: (bake: Attachment, project: Attachment): Promise<void> => load(store, bake, project),
  attach(tables: Attachment, inputs: Attachment): void {
    dataFiles.value = { tables, inputs };
  },
  openOn: (character: string): void => store.glanceAt(character),
};
