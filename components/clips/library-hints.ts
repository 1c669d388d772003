import { framedClips } from "../../project/site.ts";
import { html } from "../dom.ts";
import { follow } from "../reactive.ts";
import { measureAll } from "../state/measuring.ts";
import type { Store } from "../state/store.ts";

/** Says that `count` clips of a large library have no metrics under the present thresholds, and offers to get them. */
export function unmeasuredHint(store: Store, count: number): HTMLElement | "" {
  if (count === 0) return "";
  const button = html<HTMLButtonElement>`<button onclick=${() => measureAll(store)}>Measure them</button>`;
  follow(button, () => (button.disabled = store.status.busy));
  return html`<span class="gb-unmeasured"><span class="gb-hint">${count} ${count === 1 ? "clip" : "clips"} not measured under these thresholds</span> ${button}</span>`;
}

/** Says that a large library's `frames` table is not whole, and offers the rest. */
export function framesHint({ library, loader }: Store, add: () => void): HTMLElement | "" {
  if (!library || loader.small) return "";
  return html`<p class="gb-frames-hint">This library is large, so <code>frames</code> holds only the ${framedClips(library.characters).size} clips that are played on the Tune page. The other tables are whole. <button onclick=${add}>Add every clip's frames</button></p>`;
}
