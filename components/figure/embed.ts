import { signal } from "@preact/signals-core";
import { messageOf } from "../../core/errors.ts";
import { html } from "../dom.ts";
import { follow } from "../reactive.ts";

/** undefined keeps what is shown. It is called again when a signal changes that it read before its first `await`. */
export type Draw = (width: number) => Promise<Node | string | undefined> | Node | string | undefined;

export const failure = (error: unknown): HTMLElement =>
  html`<div class="gb-alert" role="alert">${messageOf(error)}</div>`;

/** An element that shows what `draw` gives, or its error, and follows its own width. With a `guess` at that, it draws at once. */
export function embed(draw: Draw, guess = 0): HTMLElement {
  const element = html`<div class="gb-drawn">`;
  const width = signal(guess);
  // Drawing changes its height, which an observer may not do within the same frame.
  new ResizeObserver(() => requestAnimationFrame(() => (width.value = element.clientWidth || guess))).observe(element);
  let turn = 0;
  follow(element, async () => {
    if (width.value === 0) return;
    const mine = ++turn;
    const content = await (async () => draw(width.value))().catch(failure);
    if (content !== undefined && mine === turn && element.firstChild !== content) element.replaceChildren(content);
  });
  return element;
}

/** For parts that take their size from their place, as they do in a page's pane. */
export const sized = (rems: number, ...parts: Node[]): HTMLElement =>
  html`<div class="gb-sized" style=${{ height: `${rems}rem` }}>${parts}</div>`;
