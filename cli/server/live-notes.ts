import { Notebook } from "../notes/notebook.ts";
import { printable } from "../output/printable.ts";
import type { Call } from "../publish/call.ts";
import type { LiveSite } from "./live-site.ts";

/** Keeps a site's notes in step with the folder, and with what is being typed. */
export class LiveNotes {
  readonly notebook: Notebook;
  private told: readonly string[] = [];

  constructor(
    call: Call,
    private readonly site: LiveSite,
  ) {
    this.notebook = new Notebook(call);
  }

  async update(): Promise<void> {
    if (!(await this.notebook.update())) return;
    const { notes } = this.notebook;
    this.site.setNotes(notes);
    for (const problem of notes.problems)
      if (!this.told.includes(problem)) console.error(printable(`error: ${problem}`));
    this.told = notes.problems;
  }

  /** A page opens on the saved note, so that a reload gets away from unsaved code that never ends. */
  async opening(url: string): Promise<void> {
    if (this.notebook.endPreviewAt(url)) await this.update();
  }
}
