import { distinct } from "../../core/distinct.ts";
import { brief, shortName } from "../../core/format.ts";
import { round } from "../../math/numbers.ts";
import { clipOverrideOf } from "../../project/file/overrides.ts";
import type { Character } from "../../project/library/character.ts";
import type { ClipAsset } from "../../project/library/clip-asset.ts";
import { clipRow } from "../../tables/clips.ts";
import { choice } from "../controls/choice.ts";
import { html } from "../dom.ts";
import type { Playhead } from "../state/playhead.ts";
import type { Store } from "../state/store.ts";

const SEAMS = {
  closed: "its last key repeats its first",
  wrapped: "its last key did not repeat its first, so one was added",
  open: "its ends do not meet",
};

const LOOPING = Object.entries({ guess: "as guessed", true: "loop", false: "one-shot" });

/** Corrects whether a clip loops, and cuts named ranges from it. */
export function clipEditor(store: Store, character: Character, asset: ClipAsset, playhead: Playhead): HTMLElement {
  const path = ["files", asset.file, "clips", asset.cutFrom ?? asset.name];
  const { loop, ranges = {} } = clipOverrideOf(store.project, asset.file, asset.cutFrom ?? asset.name);
  const clip = asset.clip();
  if (asset.cutFrom !== null) {
    const { from = 0, to = 0 } = ranges[asset.name] ?? {};
    const remove = (): void => {
      store.choose({ clip: `${asset.file}#${asset.cutFrom}` });
      store.edit([...path, "ranges", asset.name], undefined);
    };
    return html`<p>This is ${brief(from)} to ${brief(to)} s of <strong>${asset.cutFrom}</strong>. <button data-focus="range" onclick=${remove}>Remove this range</button></p>`;
  }

  const { cycle_from_s, cycle_to_s } = clipRow(character, asset, {});
  const taken = character.assets.filter(({ file }) => file === asset.file).map(({ name }) => name);
  const free = distinct([...taken, `${shortName(asset.name)} ${cycle_to_s === null ? "part" : "cycle"}`]).at(-1);
  const name = html<HTMLInputElement>`<input type="text" class="gb-grow" aria-label="Range name" required value=${free}>`;
  const [from, to] = [cycle_from_s ?? 0, cycle_to_s ?? clip.duration].map(
    (time, i) =>
      html<HTMLInputElement>`<input type="number" aria-label=${i ? "Range end" : "Range start"} required step="any" min="0" max=${clip.duration + 1e-3} value=${round(time, 3)}>`,
  );
  const loops = html<HTMLInputElement>`<input type="checkbox" checked=${cycle_to_s !== null}>`;
  const here = (field: HTMLInputElement): HTMLElement =>
    html`<button type="button" title="Use the playhead's time" onclick=${() => (field.valueAsNumber = round(playhead.time, 3))}>now</button>`;
  const check = (): void => {
    name.setCustomValidity(taken.includes(name.value) ? "Another clip in this file has that name." : "");
    to.setCustomValidity(to.valueAsNumber > from.valueAsNumber ? "" : "The end must be later than the start.");
  };
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    store.edit([...path, "ranges", name.value], {
      from: from.valueAsNumber,
      to: to.valueAsNumber,
      ...(loops.checked && { loop: true }),
    });
    store.choose({ clip: `${asset.file}#${name.value}` });
  };
  return html`<div class="gb-clip-editor">
    <p>${choice("Loop", LOOPING, String(loop ?? "guess"), (value) => store.edit([...path, "loop"], value === "guess" ? undefined : value === "true"))}</p>
    <p class="gb-hint gb-lines">It plays as a ${clip.loop ? "loop" : "one-shot"}; ${SEAMS[clip.seam]}.</p>
    <form onsubmit=${onsubmit} oninput=${check}>
      <p class="gb-hint gb-lines">${cycle_to_s === null ? "Cut a named range from it, to measure and use as a clip of its own." : "These times are its cleanest cycle. Cut that, or any range, to measure and use as a clip of its own."}</p>
      <p><span>from ${from} s ${here(from)}</span> <span>to ${to} s ${here(to)}</span></p>
      <p>${name} <label>${loops} close into a loop</label> <button data-focus="range" onclick=${check}>Cut range</button></p>
    </form>
  </div>`;
}
