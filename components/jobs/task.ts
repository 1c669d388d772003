/** Runs one piece of work at a time: starting another, or stopping, aborts the last. */
export class Task {
  private control?: AbortController;

  /** `failed` hears of any error but the abort. */
  start(work: (signal: AbortSignal) => Promise<void>, failed: (error: unknown) => void): void {
    this.stop();
    this.control = new AbortController();
    const { signal } = this.control;
    work(signal).catch((error) => signal.aborted || failed(error));
  }

  stop(): void {
    this.control?.abort();
  }
}
