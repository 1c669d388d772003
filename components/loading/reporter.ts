import { messageOf } from "../../core/errors.ts";
import type { Say } from "../jobs/web-jobs.ts";
import { Signal } from "../signal.ts";

export interface Status {
  kind: "busy" | "done" | "error";
  text: string;
}

/** Milliseconds between two reports of progress, since each wakes every listener. */
const PROGRESS_INTERVAL = 100;

/** The line of status at the head of a page. */
export class Reporter extends Signal {
  status: Status | null = { kind: "busy", text: "Loading the baked clips…" };
  private reported = -Infinity;

  say(status: Status | null): void {
    this.status = status;
    this.emit();
  }

  /** Runs work that may tell of its progress, and then takes that off the line again. */
  async meanwhile<T>(work: (say: Say) => Promise<T>): Promise<T> {
    let said: Status | null = null;
    try {
      return await work((text) => {
        const before = this.status;
        this.busy(text);
        if (this.status !== before) said = this.status;
      });
    } finally {
      if (said && this.status === said) this.say(null);
    }
  }

  protected readonly busy: Say = (text) => {
    if (performance.now() - this.reported < PROGRESS_INTERVAL) return;
    this.reported = performance.now();
    this.say({ kind: "busy", text });
  };

  protected readonly fail = (error: unknown): void => this.say({ kind: "error", text: messageOf(error) });

  /** Runs something that may fail, showing `busy` meanwhile and then whatever text it returns, or its error. */
  protected async attempt(busy: string | null, work: () => Promise<string | Status | null>): Promise<void> {
    if (busy) this.say({ kind: "busy", text: busy });
    try {
      const text = await work();
      this.say(typeof text === "string" ? { kind: "done", text } : text);
    } catch (error) {
      this.fail(error);
    }
  }
}
