import { clamp } from "../../math/numbers.ts";
import { html } from "../dom.ts";

/** A longer table draws only the rows in view, and this many on either side. */
export const WHOLE = 150;
const MARGIN = 12;
/** Pixels. Rows in a window must be of one known height, a little more than any needs. */
const ROW = 27;

/** The body of a table that scrolls within `scroller`. It stands spacers in for the rows of a long one that are out of view. */
export class RowWindow {
  readonly body = html`<tbody>`;
  private count = 0;
  private from = 0;
  private lines: HTMLElement[] = [];

  /** `lineAt` must give the same element for a row that has not changed. */
  constructor(
    private readonly scroller: HTMLElement,
    private readonly lineAt: (index: number) => HTMLElement,
  ) {
    scroller.addEventListener("scroll", () => this.draw(), { passive: true });
    new ResizeObserver(() => requestAnimationFrame(() => this.draw())).observe(scroller);
  }

  get windowed(): boolean {
    return this.count > WHOLE;
  }

  draw(count = this.count): void {
    const resized = count !== this.count;
    this.count = count;
    const size = this.windowed ? Math.ceil(this.scroller.clientHeight / ROW) + 2 * MARGIN : count;
    const from = this.windowed
      ? clamp(Math.floor(this.scroller.scrollTop / ROW) - MARGIN, 0, Math.max(0, count - size))
      : 0;
    const lines = Array.from({ length: Math.min(size, count) }, (_, i) => this.lineAt(from + i));
    const same = lines.length === this.lines.length && lines.every((line, i) => line === this.lines[i]);
    if (!resized && from === this.from && same) return;
    const focused = this.lines.indexOf(document.activeElement as HTMLElement);
    const refocused = focused < 0 ? undefined : lines[this.from + focused - from];
    for (const [i, line] of lines.entries()) {
      line.style.height = this.windowed ? `${ROW}px` : "";
      line.setAttribute("aria-rowindex", String(from + i + 2));
    }
    this.body.replaceChildren(...spacer(from), ...lines, ...spacer(count - from - lines.length));
    [this.from, this.lines] = [from, lines];
    refocused?.focus({ preventScroll: true });
  }

  /** Scrolls the table, and never the page, to a row that is out of view. */
  reveal(index: number): void {
    const { scroller, body } = this;
    const line = this.lines[index - this.from];
    const top = (line?.offsetTop ?? body.offsetTop + index * ROW) - scroller.scrollTop;
    if (top < body.offsetTop || top > scroller.clientHeight - (line?.offsetHeight ?? ROW))
      scroller.scrollTop += top - scroller.clientHeight / 2;
    this.draw();
  }
}

const spacer = (rows: number): HTMLElement[] =>
  rows > 0 ? [html`<tr aria-hidden="true" style=${{ height: `${rows * ROW}px` }}></tr>`] : [];
