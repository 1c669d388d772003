import { counted } from "../../core/format.ts";
import { againstDefaults } from "../../exporters/report/summary.ts";
import type { Input } from "../../project/site.ts";
import { html } from "../dom.ts";
import { download } from "../download.ts";
import { sliderWorker } from "../jobs/slider-worker.ts";
import { eventual, follow } from "../reactive.ts";
import { standardRun } from "../state/outcome.ts";
import type { Store } from "../state/store.ts";
import { differenceTable } from "../tune/difference-table.ts";

const MOST_INPUTS_SHOWN = 100;

/** It follows the standard run, so that the worker gives the findings first. */
export function tunedTable(store: Store): HTMLElement {
  const runs = standardRun(store);
  const table = eventual(
    () => runs.value,
    async ({ character, settings, outcome }) => {
      const metrics =
        Object.keys(settings).length > 0 && (await sliderWorker(character).ask("againstDefaults", settings));
      return outcome && metrics
        ? differenceTable(againstDefaults(outcome.moveset, settings, metrics), "Default", "Tuned")
        : html`<p>Nothing is tuned: every value is its default. <a href="./tune.html">Tune it</a></p>`;
    },
    store.status.fail,
  );
  const element = html`<div>`;
  follow(element, () => element.replaceChildren(table.value ?? ""));
  return element;
}

/** The files that the site was made from, with their hashes. It says so while the page shows something else. */
export function inputTable(store: Store, inputs: readonly Input[]): HTMLElement {
  const row = ({ file, sha256 }: Input): HTMLElement =>
    html`<tr><td>${file}</td><td class="gb-ellipsis gb-hash" title=${sha256}><code>${sha256}</code></td></tr>`;
  const rows = inputs.slice(0, MOST_INPUTS_SHOWN).map(row);
  const save = (): void =>
    download("SHA256SUMS", inputs.map(({ line }) => `${line}\n`).join(""), "application/octet-stream");
  const caveat = html`<span>Unsaved changes and dropped files are not among them.</span>`;
  const element = html`<div class="gb-inputs">
    <div class="gb-table" tabindex="0" role="region" aria-label="Inputs"><table><tbody>${rows}</tbody></table></div>
    <p class="gb-hint">${rows.length < inputs.length ? `The first ${rows.length} of ` : ""}${counted(inputs.length, "file")}. <button class="gb-link" onclick=${save}>Download the list</button> to check them with <code>sha256sum -c</code>. ${caveat}</p>
  </div>`;
  follow(element, () => (caveat.hidden = store.added.length + store.editor.unsaved.value.length === 0));
  return element;
}
