import { html, prose } from "../dom.ts";
import { follow } from "../reactive.ts";
import type { StatusLine } from "../state/status-line.ts";

/** Milliseconds that good news stays for: a moment, and time to read each character. An error stays until it is closed. */
const [MOMENT, PER_CHARACTER] = [5000, 80];

/** The status, whole. One that is too long for its line rises over the page, and so moves nothing. */
export function statusMessage(status: StatusLine): HTMLElement {
  const element = html`<div class="gb-status" role="status">`;
  const close = (): HTMLElement =>
    html`<button class="gb-link" aria-label="Close the message" onclick=${() => status.say(null)}></button>`;
  let timer = 0;
  follow(element, () => {
    const now = status.now.value;
    element.dataset.kind = now?.kind ?? "";
    element.replaceChildren(
      now ? html`<p class="gb-message"><span>${prose(now.text)}</span>${now.kind === "busy" ? "" : close()}</p>` : "",
    );
    clearTimeout(timer);
    if (now?.kind === "done")
      timer = window.setTimeout(() => status.say(null), MOMENT + PER_CHARACTER * now.text.length);
  });
  return element;
}
