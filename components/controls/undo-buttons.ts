import { html } from "../dom.ts";
import { readDraft, writeDraft } from "../state/draft.ts";
import { recorded, stepped, type Timeline } from "../state/history.ts";
import type { Store } from "../state/store.ts";

/** Undo and redo for the character's values, by button or by the usual keys. The history lasts from page to page. */
export function undoButtons(store: Store): HTMLElement {
  let [id, timeline]: [string, Timeline | undefined] = ["", undefined];
  const step = (by: -1 | 1): void => {
    const next = timeline && stepped(timeline, by);
    if (!next) return;
    timeline = next;
    writeDraft(id, next);
    store.tune(next.steps[next.at]);
  };
  const button = (label: string, keys: string, by: -1 | 1): HTMLButtonElement =>
    html<HTMLButtonElement>`<button class="gb-icon gb-undo" aria-label=${label} title=${`${label} a change of values (${keys})`} onclick=${() => step(by)}>
      <svg viewBox="0 0 16 16" transform=${by > 0 ? "scale(-1 1)" : null}><path d="M6 2.5 2.5 6 6 9.5M2.5 6H10a3.75 3.75 0 0 1 0 7.5H7"></path></svg></button>`;
  const [undo, redo] = [button("Undo", "Ctrl+Z", -1), button("Redo", "Ctrl+Shift+Z", 1)];
  const element = html`<span class="gb-row">${undo}${redo}</span>`;

  store.follow(element, () => {
    const { site, character, settings } = store;
    if (site && character) {
      const present = `${site.id}:history:${character.name}`;
      const before = present === id ? timeline : (readDraft<Timeline>(present) ?? undefined);
      [id, timeline] = [present, recorded(before, settings, Date.now())];
      if (timeline !== before) writeDraft(id, timeline);
    }
    undo.disabled = !timeline || !stepped(timeline, -1);
    redo.disabled = !timeline || !stepped(timeline, 1);
  });
  addEventListener("keydown", (event) => {
    const by = { z: event.shiftKey ? 1 : -1, y: 1 }[event.key?.toLowerCase()] as -1 | 1 | undefined;
    const typing = (event.target as Element).matches?.("textarea, input:not([type=range], [type=checkbox])");
    if (!by || typing || !element.offsetParent || event.altKey || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    step(by);
  });
  return element;
}
