import { effect, signal } from "@preact/signals-core";
import { choice } from "../../../components/controls/choice.ts";
import { html } from "../../../components/dom.ts";
import type { Store } from "../../../components/state/store.ts";
import { sweepPanel } from "../../../components/sweep/sweep-view.ts";
import { lazy } from "../../../core/memo.ts";
import { studyAnswer } from "../model/study/answer.ts";
import { chartsTab } from "./charts-tab.ts";
import { directorPanel } from "./director-panel.ts";
import { encounterButton } from "./figures.ts";
import { replayTab } from "./replay-tab.ts";
import { type Result, Simulation } from "./simulation.ts";
import { studySweep } from "./study-sweep.ts";
import { RULE_WORDS } from "./words.ts";

/** The Encounters page: the director's sliders beside the charts, a replay or a sweep. A tab does no work until it is open. */
export function encountersView(store: Store): HTMLElement {
  const simulation = new Simulation(store);
  const [lead, body] = [
    html`<p class="gb-lead gb-lines" role="status">Simulating…</p>`,
    html`<div class="gb-study-body">`,
  ];
  const bar = html`<progress aria-label="Simulating" max="1">` as HTMLProgressElement;
  const tab = signal("");
  const makers: Record<string, () => HTMLElement> = {
    Charts: () => chartsTab(simulation),
    Replay: () => replayTab(simulation, () => tab.value === "Replay"),
    Sweep: () => {
      const add = encounterButton(store, "encounter-sweep", () => studySweep(store)?.chosen ?? {});
      return sweepPanel(store, () => (tab.value === "Sweep" ? studySweep(store) : undefined), add);
    },
  };
  const tabs = new Map(Object.entries(makers).map(([name, make]) => [name, lazy(() => body.appendChild(make()))]));
  const show = (name: string): void => {
    tab.value = element.dataset.tab = name;
    const open = tabs.get(name)?.();
    for (const each of body.children) each.toggleAttribute("hidden", each !== open);
    simulation.emit();
  };
  const names = [...tabs.keys()].map((name) => [name, name] as const);
  const element = html`<div class="gb-page gb-encounters" hidden>
    <div class="card gb-sliders">${directorPanel(store)}</div>
    <div class="gb-study-head"><div>${lead}
      <p class="gb-hint">A director places a rare creature near players who explore caves. These players are a model, set by the Explorer sliders, and not people: yours may differ.</p></div>
      ${choice("View", names, "Charts", show)}${bar}</div>
    ${body}
  </div>`;
  const absent = html`<div class="card gb-empty" hidden>
    <h2>This project has no encounter director</h2>
    <p>It simulates hours of play in voxel caves, to tune how often players meet a rare creature. Its values are kept under <code>"encounters"</code> in <code>gaitbench.json</code>.</p>
    <p><button class="gb-primary" onclick=${() => store.setInSections({ "director.rule": undefined })}>Add one</button></p>
  </div>`;

  effect(() => {
    element.hidden = !store.project.encounters;
    absent.hidden = !store.library || !element.hidden;
  });
  simulation.listen(() => {
    const { result, refusal, progress } = simulation;
    bar.value = progress ?? 0;
    element.ariaBusy = String(progress !== null || (!result && !refusal));
    element.toggleAttribute("data-refused", refusal !== "");
    if (refusal || result) lead.replaceChildren(refusal || describe(result as Result));
  });
  show("Charts");
  return html`<div>${absent}${element}</div>`;
}

function describe({ study, summary }: Result): DocumentFragment {
  const answer = studyAnswer(summary, (text) => html`<strong>${text}</strong>`);
  return html.fragment`With ${RULE_WORDS[study.tuning["director.rule"]]}, ${answer}`;
}
