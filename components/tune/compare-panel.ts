import { computed } from "@preact/signals-core";
import { messageOf } from "../../core/errors.ts";
import { characterMetricsOf } from "../../locomotion/moveset/moveset.ts";
import type { Settings } from "../../locomotion/parameters/parameters.ts";
import { differences } from "../../tables/tuning.ts";
import { menu } from "../controls/choice.ts";
import { html } from "../dom.ts";
import { figureButton } from "../figure/note-button.ts";
import { labFor } from "../jobs/lab.ts";
import { Task } from "../jobs/task.ts";
import { follow, steady } from "../reactive.ts";
import { compareWith, presetsOf, rivalOf } from "../state/presets.ts";
import type { Store } from "../state/store.ts";
import { differenceTable } from "./difference-table.ts";
import { TUNE_FIGURES } from "./figures.ts";

const INTRO =
  "Choose values to compare with. A ghost, which is a see-through copy of your character, then runs on them beside it, and every difference is listed here.";

/** A/B: chooses the values that the ghost runs on, and tabulates how the present ones differ. */
export function comparePanel(store: Store): HTMLElement {
  const [rivals, listing] = [computed(() => rivalOf(store)), steady(() => presetsOf(store))];
  const picker = html`<span class="gb-grow">`;
  const result = comparisonTable(store, () => rivals.value, "Ghost");
  const add = figureButton(store, TUNE_FIGURES, "comparison", () => ({
    label: rivals.value?.name,
    against: rivals.value?.settings,
  }));
  const swap = (): void => {
    const [rival, { settings }] = [rivalOf(store), store];
    if (!rival) return;
    compareWith(store, "Swapped out", settings);
    store.tune(rival.settings);
  };
  const swapper = html`<button title="Take the ghost's values, and give it yours" onclick=${swap}>Swap</button>`;
  const element = html`<div><div class="gb-row">Ghost ${picker}${swapper}${add}</div>${result}</div>`;

  follow(element, () => {
    const [rival, presets] = [rivals.value, listing.value];
    swapper.hidden = !rival;
    const choose = (id: string): void => {
      const preset = presets.find((each) => each.id === id);
      if (id === "none") store.choose({ rival: undefined });
      else if (id === "now") compareWith(store, "Snapshot", store.settings);
      else if (typeof preset?.settings === "string") store.status.say({ kind: "error", text: preset.settings });
      else if (preset) compareWith(store, preset.name, preset.settings);
    };
    const listed = presets.find(({ name }) => name === rival?.name);
    const options: [string, string][] = [
      ["none", "None"],
      ...(rival && !listed ? [["shown", rival.name] as [string, string]] : []),
      ["now", "A snapshot of the present values"],
      ...presets.map(({ id, name }): [string, string] => [id, name]),
    ];
    picker.replaceChildren(menu("Compare with", options, rival ? (listed?.id ?? "shown") : "none", choose));
  });
  return element;
}

/** How the present values differ from the rival's, whose column is headed `label`. */
export function comparisonTable(
  store: Store,
  rivalNow: () => { name: string; settings: Settings } | null,
  label: string,
): HTMLElement {
  const result = html`<div class="gb-comparison">`;
  const task = new Task();
  follow(result, () => {
    const [{ character, settings, course }, rival] = [store, rivalNow()];
    const moveset = character?.moveset(settings);
    result.ariaBusy = String(rival !== null);
    if (!character || !moveset || !rival) {
      task.stop();
      return result.replaceChildren(html`<p class="gb-hint">${INTRO}</p>`);
    }
    task.start(
      async (signal) => {
        const cells = [rival.settings, settings];
        const [theirs, ours] = await labFor(store, character).ask("sweep", { cells, course }, { signal });
        if (!theirs || !ours) throw new Error("With the ghost's Measuring values, no clip walks or runs.");
        const before = { ...rival, metrics: theirs };
        const rows = differences(characterMetricsOf(moveset), before, { settings, metrics: ours });
        result.replaceChildren(differenceTable(rows, label, "Yours"));
        result.ariaBusy = "false";
      },
      (error) => result.replaceChildren(html`<p class="gb-hint">${messageOf(error)}</p>`),
    );
  });
  return result;
}
