import { batch, computed, effect, signal } from "@preact/signals-core";
import { attempt, messageOf } from "../../core/errors.ts";
import { fileStem } from "../../exporters/output/files.ts";
import { type Mark, splitNote, withMark, withTitle } from "../../project/notes/front-matter.ts";
import { mergeNote } from "../../project/notes/merge.ts";
import type { NoteAnswer, NoteRequest } from "../../project/notes/requests.ts";
import { readKept, writeKept } from "../document/kept-draft.ts";
import { askNotes, fileNameOf, urlOf } from "../figure/notes-api.ts";

interface Kept {
  text: string;
  base: string | null;
  /** Whether its page was left in the usual way, and so did not hang on this text. */
  calm: boolean;
}

/** Milliseconds without a key before the page shows what has been typed. */
const PAUSE = 350;

/** The tab's own copy comes first. The other outlasts the tab. */
const STORAGES = [(): Storage => sessionStorage, (): Storage => localStorage];

/** A note's text as it is being edited, beside its file's. Whatever is unsaved is kept in the browser. */
export class NoteDraft {
  /** The file's text: undefined until it has been read, and null where there is no file. */
  readonly disk = signal<string | null | undefined>(undefined);
  readonly text = signal("");
  /** What the file held when the unsaved changes were begun. */
  private readonly base = signal<string | null>(null);
  readonly unsaved = computed(() => this.text.value !== (this.base.value ?? ""));
  readonly conflict = computed(() => this.disk.value !== undefined && this.disk.value !== this.base.value);
  /** Why the last thing that was asked for failed. */
  readonly problem = signal("");
  private failed?: NoteRequest["action"];
  private queue: Promise<unknown> = Promise.resolve();
  private kept: Kept | undefined;
  /** Whether the page has been told to show unsaved text. */
  private previewed = false;
  private readonly stopKeeping: () => void;

  constructor(
    private readonly site: string,
    readonly name: string,
  ) {
    const [own, left] = STORAGES.map((storage) => readKept<Kept>(this.keyOf(name), storage));
    this.kept = own ?? left ?? undefined;
    if (this.kept) [this.text.value, this.base.value] = [this.kept.text, this.kept.base];
    let shown = this.kept?.calm ? undefined : this.text.peek();
    const leave = (): void => this.keep(name, true);
    addEventListener("pagehide", leave);
    const stop = effect(() => {
      const [text, unsaved] = [this.text.value, this.unsaved.value];
      this.keep(name, false);
      if (text === shown) return;
      shown = undefined;
      const timer = setTimeout(() => (unsaved || this.previewed ? this.preview() : undefined), PAUSE);
      return () => clearTimeout(timer);
    });
    this.stopKeeping = () => {
      stop();
      removeEventListener("pagehide", leave);
    };
  }

  /** Reads the file again. */
  refresh(): Promise<void> {
    return this.reporting("read", async () => this.receive((await askNotes({ action: "read", name: this.name })).text));
  }

  /** Writes nothing while there is a conflict, unless `over` the file's text as it was last read. */
  save(over = false): Promise<void> {
    return this.reporting("save", async () => {
      const [text, was] = [this.text.peek(), over ? (this.disk.peek() ?? null) : this.base.peek()];
      if (!this.unsaved.peek()) return;
      const answer = await askNotes({ action: "save", name: this.name, text, was });
      batch(() => {
        if (!answer.conflict) this.base.value = text;
        this.receive(answer.text);
      });
    });
  }

  discard(): void {
    batch(() => {
      this.base.value = this.disk.peek() ?? null;
      this.text.value = this.base.peek() ?? "";
    });
  }

  /** Saves the unsaved text as a private note of its own, and goes back to the file's. Gives the new note's URL. */
  saveAside(): Promise<string> {
    return this.inTurn(async () => {
      // The note's own name may be one that only this system allows.
      const stem = this.name.replace(/\.md$/i, "").replace(/[^/]*$/, (last) => fileStem(last));
      for (let copy = 1; ; copy++) {
        const tail = ` (my version${copy > 1 ? ` ${copy}` : ""})`;
        const name = `${stem}${tail}.md`;
        const text = withTitle(withMark(this.text.peek(), false), titleOf(this.text.peek(), this.name) + tail);
        const answer = await askNotes({ action: "save", name, text, was: null });
        if (answer.conflict) continue;
        this.discard();
        return urlOf(answer, name);
      }
    });
  }

  /** Changes the file's mark, and saves nothing else. */
  mark(mark: Mark): Promise<void> {
    return this.reporting("save", async () => {
      const was = this.disk.peek() ?? "";
      this.settle(await askNotes({ action: "save", name: this.name, text: withMark(was, mark), was }));
      // Any save ends the preview.
      if (this.unsaved.peek()) void this.preview();
    });
  }

  /** Unsaved changes go with it, still unsaved. */
  rename(title: string): Promise<{ name: string; url: string }> {
    return this.inTurn(async () => {
      const [was, to] = [this.disk.peek() ?? "", this.name.replace(/[^/]*$/, () => fileNameOf(title))];
      this.refuseConflict();
      const answer = await askNotes({ action: "rename", name: this.name, to, text: withTitle(was, title), was });
      if (answer.conflict) this.settle(answer);
      const unsaved = this.unsaved.peek() && withTitle(this.text.peek(), title);
      this.discard();
      this.stopKeeping();
      batch(() => {
        this.base.value = answer.text;
        this.text.value = unsaved || (answer.text ?? "");
      });
      this.keep(to, true);
      return { name: to, url: urlOf(answer, to) };
    });
  }

  /** Gives the text, unsaved changes included, by which it can be brought back. */
  remove(): Promise<string> {
    return this.inTurn(async () => {
      this.refuseConflict();
      const text = this.text.peek();
      this.settle(await askNotes({ action: "remove", name: this.name, was: this.disk.peek() ?? "" }));
      this.discard();
      return text;
    });
  }

  /** Resolves once all that has been asked for is done. */
  idle(): Promise<void> {
    return this.inTurn(async () => {});
  }

  private refuseConflict(): void {
    if (this.conflict.peek()) throw new Error("First choose between your text and the file's, in the editor.");
  }

  private preview(): Promise<void> {
    return this.reporting("preview", async () => {
      this.previewed = this.unsaved.peek();
      await askNotes({ action: "preview", name: this.name, text: this.previewed ? this.text.peek() : null });
    });
  }

  private settle({ text, conflict }: NoteAnswer): void {
    this.receive(text);
    if (conflict) throw new Error("The file changed just now, so nothing was done. Try again.");
  }

  private receive(disk: string | null): void {
    const [base, text] = [this.base.peek(), this.text.peek()];
    const merged = this.unsaved.peek() ? mergeNote(base, text, disk) : (disk ?? "");
    batch(() => {
      this.disk.value = disk;
      if (merged !== null) [this.base.value, this.text.value] = [disk, merged];
    });
  }

  private keep(name: string, calm: boolean): void {
    const key = this.keyOf(name);
    const last = this.kept;
    this.kept = this.unsaved.value ? { text: this.text.value, base: this.base.value, calm } : undefined;
    for (const storage of STORAGES) {
      if (this.kept) writeKept(key, this.kept, storage);
      // Another tab's unsaved text stays.
      else if (last && readKept<Kept>(key, storage)?.text === last.text)
        attempt(() => storage().removeItem(`gaitbench:${key}`));
    }
  }

  private keyOf(name: string): string {
    return `${this.site}:note:${name}`;
  }

  /** One request follows another, so that an older answer never lands last. */
  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => {});
    return done;
  }

  /** A failure stays until the same thing succeeds, so that a preview does not wipe away why a save failed. */
  private async reporting(kind: NoteRequest["action"], work: () => Promise<void>): Promise<void> {
    const problem = await this.inTurn(work).then(() => "", messageOf);
    if (!problem && kind !== "save" && kind !== this.failed) return;
    [this.problem.value, this.failed] = [problem, kind];
  }
}

/** As near as can be told without compiling it. */
export function titleOf(text: string, name: string): string {
  const { title, body } = splitNote(text);
  const heading = /^# +(.+)/m.exec(body)?.[1].replace(/&#(\d{1,3});/g, (_, code) => String.fromCodePoint(Number(code)));
  return title ?? heading ?? name.replace(/^.*\/|\.md$/gi, "");
}
