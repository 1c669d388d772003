import { signal } from "@preact/signals-core";
import { messageOf } from "../../core/errors.ts";
import type { Say } from "../jobs/web-jobs.ts";

export interface Status {
  kind: "busy" | "done" | "error";
  text: string;
}

/** Milliseconds between two reports of progress. */
const PROGRESS_INTERVAL = 100;

/** What the page is doing, or last did. */
export class StatusLine {
  readonly now = signal<Status | null>({ kind: "busy", text: "Loading the clips…" });
  private reported = -Infinity;

  get busy(): boolean {
    return this.now.value?.kind === "busy";
  }

  say(status: Status | null): void {
    this.now.value = status;
  }

  readonly fail = (error: unknown): void => this.say({ kind: "error", text: messageOf(error) });

  readonly progress: Say = (text) => {
    if (performance.now() - this.reported < PROGRESS_INTERVAL) return;
    this.reported = performance.now();
    this.say({ kind: "busy", text });
  };

  /** Runs work that may tell of its progress, and then puts back what the line said before. */
  async meanwhile<T>(work: (say: Say) => Promise<T>): Promise<T> {
    let [before, said] = [this.now.peek(), null as Status | null];
    try {
      return await work((text) => {
        if (this.now.peek() !== said) before = this.now.peek();
        const last = this.now.peek();
        this.progress(text);
        if (this.now.peek() !== last) said = this.now.peek();
      });
    } finally {
      if (said && this.now.peek() === said) this.say(before);
    }
  }

  /** Runs something that may fail, showing `busy` meanwhile and then whatever text it returns, or its error. */
  async attempt(busy: string | null, work: () => Promise<string | Status | null>): Promise<void> {
    if (busy) this.say({ kind: "busy", text: busy });
    try {
      const text = await work();
      this.say(typeof text === "string" ? { kind: "done", text } : text);
    } catch (error) {
      this.fail(error);
    }
  }
}
