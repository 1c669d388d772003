import { choice, menu } from "../../../components/controls/choice.ts";
import { controlPanel, fieldset } from "../../../components/controls/declared.ts";
import { parameterControl } from "../../../components/controls/slider.ts";
import { html, setText } from "../../../components/dom.ts";
import { figureButton } from "../../../components/figure/note-button.ts";
import { Task } from "../../../components/jobs/task.ts";
import { messageOf } from "../../../core/errors.ts";
import { capitalized } from "../../../core/format.ts";
import { unchanged } from "../../../core/memo.ts";
import { RATE } from "../../../locomotion/motor/input.ts";
import type { FittingRoom, Tab } from "../../character/tab.ts";
import type { Hit } from "../physics/hit-log.ts";
import { loadPhysics } from "../physics/load.ts";
import { HIT_KEYS, HIT_PARAMETERS, STIFFNESS_PRESETS } from "../physics/parameters.ts";
import { HIT_FIGURES } from "./figures.ts";
import { HitStage, type Scene } from "./hit-stage.ts";
import { METRICS, stiffnessCharts } from "./stiffness-charts.ts";

const labelled = (...values: string[]): [string, string][] =>
  values.map((value) => [value, capitalized(value.replaceAll("-", " "))]);

/** A stage to throw balls on, the ragdoll's sliders, and what stiffness does. */
export function hitsTab({ store, listen }: FittingRoom): Tab {
  const view = new HitStage(store);
  const charts = stiffnessCharts(METRICS, (name) => figureButton(store, HIT_FIGURES, name));

  const presets = choice("Stiffness preset", labelled(...Object.keys(STIFFNESS_PRESETS)), undefined, (name) => {
    const hertz = STIFFNESS_PRESETS[name as keyof typeof STIFFNESS_PRESETS];
    store.set("hits.stiffness", hertz === HIT_PARAMETERS["hits.stiffness"].default ? undefined : hertz);
  });
  const sliders = HIT_KEYS.flatMap((key) => [parameterControl(store, key), key === "hits.stiffness" ? presets : []]);
  const overlay = html`<input type="checkbox" onchange=${() => (view.skeleton.visible = !view.skeleton.visible)}>`;
  const grounds = choice("Ground", labelled("flat", "slopes"), "flat", (ground) => view.begin({ ground } as Scene));
  const rates = [
    ["1", "Full speed"],
    ["0.25", "¼"],
    ["0", "Pause"],
  ] as const;
  const speeds = choice("Speed", rates, "1", (rate) => (view.rate = Number(rate)));
  const controls = controlPanel(
    fieldset("Ragdoll", ...sliders),
    fieldset("Stage", grounds, speeds, html`<label>${overlay} Collision skeleton</label>`),
  );
  controls.classList.add("gb-hit-controls");

  const moves = choice("Motion", labelled("stand", "walk", "run", "barrage"), view.scene.move, (move) =>
    view.begin(move === "barrage" ? { barrage: true } : ({ move, barrage: false } as Scene)),
  );
  let [aim, turn] = ["", 0];
  const throwOne = (): void => {
    const parts = view.playing?.pass.parts ?? [];
    if (parts.length > 0) view.throwAtPart(aim || parts[++turn % parts.length].name);
  };
  view.stage.element.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && event.target === view.stage.element) throwOne();
  });
  const aims = html`<span>`;
  const count = html`<output class="gb-readout gb-hit-count">`;
  const last = html`<output class="gb-readout" aria-live="off">`;
  const notice = html`<p class="gb-hit-notice" role="status">`;
  view.stage.element.append(
    html`<div class="gb-overlay gb-top">${moves}<span>${aims}<button onclick=${throwOne}>Throw</button></span></div>`,
    html`<div class="gb-overlay gb-bottom">${last}${count}</div>`,
  );
  const stage = html`<div class="gb-player gb-hits">${view.stage.element}${notice}</div>`;

  view.listen(() => {
    if (!view.playing) return;
    const { run, pass } = view.playing;
    const left = Math.ceil((run.total - run.steps) / RATE);
    moves.select(view.scene.barrage ? "barrage" : view.scene.move);
    setText(count, `${pass.log.hits} of ${pass.log.throws.length} hit${view.scene.barrage ? ` · ${left} s left` : ""}`);
    setText(last, describe(pass.log.throws.findLast(({ part }) => part !== null)));
  });

  const [task, same, sameParts] = [new Task(), unchanged(), unchanged()];
  const refuse = (reason: string): void => {
    view.open = false;
    view.stage.element.hidden = charts.element.hidden = true;
    charts.update(null);
    notice.replaceChildren(reason);
  };
  async function show(signal: AbortSignal): Promise<void> {
    const { character, settings } = store;
    if (!character) return;
    const moveset = character.moveset(settings);
    if (!moveset)
      return refuse(
        `${character.name} has no clip that walks or runs forward, so a ragdoll has no controller to follow. Add a walk or a run, or give a clip that role on the Overview.`,
      );
    if (!view.playing) notice.replaceChildren("Loading the physics…");
    const physics = await loadPhysics(character.body);
    signal.throwIfAborted();
    const target = { character, moveset, physics, settings };
    view.open = true;
    view.stage.element.hidden = false;
    view.update(target);
    charts.element.hidden = physics.lack !== null;
    charts.update(physics.lack ? null : target);
    if (!sameParts(physics)) {
      aim = "";
      const options = [["", "Each part in turn"] as const, ...labelled(...physics.parts.map(({ name }) => name))];
      aims.replaceChildren(menu("Aim at", options, aim, (part) => (aim = part)));
    }
    if (physics.lack) notice.replaceChildren(`${character.name}: ${physics.lack}`);
    else if (settings["hits.physicality"])
      notice.replaceChildren("Click the character to throw a ball at that spot. Drag to look round.");
    else
      notice.replaceChildren(
        "Physicality is 0, so balls bounce off and move nothing. ",
        html`<button onclick=${() => store.set("hits.physicality", 1)}>Turn the ragdoll on</button>`,
      );
  }

  listen((open) => {
    const hertz = store.settings["hits.stiffness"] ?? HIT_PARAMETERS["hits.stiffness"].default;
    presets.select(Object.entries(STIFFNESS_PRESETS).find(([, each]) => each === hertz)?.[0]);
    if (same(open, store.character, store.settings)) return;
    if (open) return task.start(show, (error) => refuse(`The physics could not start: ${messageOf(error)}`));
    task.stop();
    view.open = false;
    charts.update(null);
  });
  return { controls, stage, results: html`<div>${charts.element}</div>` };
}

function describe(hit: Hit | undefined): string {
  if (!hit?.part) return "No hit yet";
  const [[, part]] = labelled(hit.part);
  if (hit.deflection_deg === null) return `${part}: it does not give`;
  return `${part}: ${hit.deflection_deg.toFixed(0)}°${hit.recovery_s ? `, back in ${hit.recovery_s.toFixed(2)} s` : ""}`;
}
