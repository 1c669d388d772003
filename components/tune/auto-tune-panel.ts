import { messageOf } from "../../core/errors.ts";
import { percent, precise } from "../../core/format.ts";
import { characterMetricsOf } from "../../locomotion/moveset/moveset.ts";
import type { Settings } from "../../locomotion/parameters/parameters.ts";
import { METRICS } from "../../locomotion/tuner/metrics.ts";
import { SLOWDOWNS, type TradeOff } from "../../locomotion/tuner/trade-off.ts";
import type { Tuned, TuneRequest } from "../../locomotion/tuner/tune.ts";
import { round } from "../../math/numbers.ts";
import { same } from "../../project/file/edit.ts";
import type { Character } from "../../project/library/character.ts";
import { differences, type Side } from "../../tables/tuning.ts";
import { onPick } from "../charts/on-pick.ts";
import { tradeOffChart } from "../charts/trade-off-chart.ts";
import { html } from "../dom.ts";
import { figureButton } from "../figure/note-button.ts";
import { labFor } from "../jobs/lab.ts";
import { Task } from "../jobs/task.ts";
import { follow } from "../reactive.ts";
import { compareWith } from "../state/presets.ts";
import type { Store } from "../state/store.ts";
import { differenceTable } from "./difference-table.ts";
import { feelForm, wishesOf } from "./feel-form.ts";
import { TUNE_FIGURES } from "./figures.ts";

/** Takes the feel that the user wants, searches on a worker, and applies the answer with the old values as the ghost. */
export function autoTunePanel(store: Store): HTMLElement {
  const feel = feelForm(store);
  const [search, glance] = [new Task(), new Task()];
  const go = html`<button class="gb-primary">Auto-tune</button>`;
  const stop = html`<button type="button" hidden onclick=${() => halt("Stopped. Nothing was changed.")}>Stop</button>`;
  const bar = html<HTMLProgressElement>`<progress class="gb-grow" aria-label="Search" hidden>`;
  const [verdict, chart, table] = [html`<div role="status">`, html`<div>`, html`<div>`];
  /** The values that a search under way began from. */
  let searching: Settings | null = null;

  let adopt: (side: Side) => void = () => {};
  onPick<Side>(chart, (side) => adopt(side));

  function halt(message: string): void {
    search.stop();
    setBusy(null);
    verdict.replaceChildren(html`<p class="gb-hint">${message}</p>`);
  }

  function setBusy(from: Settings | null): void {
    searching = from;
    [go.hidden, stop.hidden, bar.hidden] = [from !== null, from === null, from === null];
    bar.value = 0;
  }

  async function run(character: Character, request: TuneRequest, signal: AbortSignal): Promise<void> {
    const lab = labFor(store, character);
    const tuned = await lab.ask("tune", request, { signal, progress: (fraction) => (bar.value = fraction) });
    setBusy(null);
    const before: Side = { settings: request.settings, metrics: tuned.before };
    const characterMetrics = characterMetricsOf(character.requireMoveset(request.settings));
    const points: TradeOff[] = [];
    let shown: Side;
    const addChart = figureButton(store, TUNE_FIGURES, "trade-off", () => ({
      before: plotted(before),
      after: plotted(shown),
      points: points.map(plotted),
    }));
    const addTable = figureButton(store, TUNE_FIGURES, "comparison", () => ({
      label: "Before",
      against: before.settings,
    }));
    const draw = (): void => chart.replaceChildren(addChart, tradeOffChart(points, before, shown, element.clientWidth));
    adopt = (side) => {
      shown = side;
      store.tune(side.settings);
      const answer = same(side.settings, tuned.settings) ? tuned : null;
      const rows = differences(characterMetrics, before, side, answer?.goals ?? {});
      table.replaceChildren(html`<div class="gb-row">${addTable}</div>`, differenceTable(rows, "Before", "After"));
      verdict.replaceChildren(summary(before, side, answer));
      draw();
    };
    if (!same(tuned.settings, request.settings)) compareWith(store, "Before auto-tune", request.settings);
    adopt({ settings: tuned.settings, metrics: tuned.after });
    const from = { ...request, settings: tuned.settings };
    await Promise.all(
      SLOWDOWNS.map(async (slowdown) => {
        points.push(await lab.ask("tradeOff", { request: from, slowdown }, { signal }));
        draw();
      }),
    );
  }

  const onsubmit = (event: Event): void => {
    event.preventDefault();
    const { character, settings, course } = store;
    if (!character) return;
    const { targets, pins, seed } = wishesOf(store);
    for (const part of [verdict, chart, table]) part.replaceChildren();
    setBusy(settings);
    const request = { settings, course, targets, pins, seed };
    search.start(
      (signal) => run(character, request, signal),
      (error) => halt(messageOf(error)),
    );
  };
  const element = html`<div class="gb-auto-tune"><form onsubmit=${onsubmit}>
    <p class="gb-hint">This searches for values that slide less. Type any targets that you have: what you leave empty stays within 10% of what it is now.</p>
    ${feel.element}<div class="gb-row">${go}${stop}${bar}</div></form>${verdict}${chart}${table}</div>`;

  follow(element, () => {
    void [store.character, store.course];
    halt("");
    for (const part of [verdict, chart, table]) part.replaceChildren();
  });
  follow(element, () => {
    const { character, settings, course } = store;
    if (searching && searching !== settings) halt("Stopped, since you changed a value that it began from.");
    if (!character?.moveset(settings)) return;
    glance.start(
      async (signal) =>
        feel.show((await labFor(store, character).ask("sweep", { cells: [settings], course }, { signal }))[0]),
      () => feel.show(null),
    );
  });
  return element;
}

/** Only what the chart draws of it. */
function plotted({ metrics, slowdown }: Side & { slowdown?: number }): object {
  const keys = ["full_speed_s", "stop_s", "turn_s", "unlocked_mps", "pop_mps2"] as const;
  return { slowdown, metrics: Object.fromEntries(keys.map((key) => [key, metrics[key] && round(metrics[key], 4)])) };
}

function summary(before: Side, after: Side, tuned: Tuned | null): HTMLElement {
  const outcome = (key: "unlocked_mps" | "lock_feet_m"): HTMLElement => {
    const [was, now] = [before, after].map(({ metrics }) => metrics[key] ?? 0);
    const change = was > 0 ? `, ${percent(Math.abs(now / was - 1))} ${now <= was ? "less" : "more"}` : "";
    return html`<strong>${precise(now)} ${METRICS[key].unit}${change}</strong>`;
  };
  const lock =
    after.metrics.lock_feet_m === null
      ? ""
      : html`<span> The lock has to move the feet by ${outcome("lock_feet_m")}.</span>`;
  const lead = same(before.settings, after.settings)
    ? "No better values were found, so nothing was changed."
    : html`<span>Without the foot lock it now slides ${outcome("unlocked_mps")}.${lock} The ghost beside it has the old values, and Undo brings them back.</span>`;
  return html`<div><p>${lead}</p>${(tuned?.shortfalls ?? []).map((text) => html`<p class="gb-worse">${text}</p>`)}</div>`;
}
