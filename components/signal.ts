/** Tells listeners that something changed. */
export class Signal {
  private readonly listeners = new Set<() => void>();

  emit(): void {
    for (const listener of [...this.listeners]) listener();
  }

  /** Calls `listener` now and at every change, and returns the way to stop. */
  listen(listener: () => void): () => void {
    this.listeners.add(listener);
    listener();
    return () => void this.listeners.delete(listener);
  }

  /** Listens for as long as `element` is on the page, so that a chart that is drawn again leaves nothing behind. */
  follow(element: Element, listener: () => void): void {
    const born = performance.now();
    let shown = false;
    const stop = this.listen(() => {
      shown ||= element.isConnected;
      if (!element.isConnected && (shown || performance.now() - born > 10_000)) stop();
      else listener();
    });
  }

  /** Yields what `select` gives whenever that changes and is defined. A page's cells can depend on this. */
  async *watch<T>(select: () => T | undefined): AsyncGenerator<T> {
    let wake = (): void => {};
    let last: T | undefined;
    const stop = this.listen(() => wake());
    try {
      for (;;) {
        const value = select();
        if (value !== undefined && value !== last) {
          last = value;
          yield value;
        } else await new Promise<void>((resolve) => (wake = resolve));
      }
    } finally {
      stop();
    }
  }
}
