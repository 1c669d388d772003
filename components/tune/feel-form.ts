import { computed, untracked } from "@preact/signals-core";
import { precise } from "../../core/format.ts";
import { PARAMETERS } from "../../locomotion/parameters/parameter-list.ts";
import type { Key } from "../../locomotion/parameters/parameters.ts";
import { TARGETS, type TargetKey } from "../../locomotion/tuner/feel.ts";
import { METRICS, type Metrics } from "../../locomotion/tuner/metrics.ts";
import { TUNABLE } from "../../locomotion/tuner/search-space.ts";
import { html } from "../dom.ts";
import { follow } from "../reactive.ts";
import type { Choices } from "../state/choices.ts";
import type { Store } from "../state/store.ts";

export type Wishes = NonNullable<Choices["tuner"]>;

/** What the user has asked of the tuner for the present character. */
export function wishesOf({ choices: { tuner }, character }: Store): Wishes {
  return tuner && tuner.character === character?.name
    ? tuner
    : { character: character?.name ?? "", targets: {}, pins: [], seed: 1 };
}

/** The targets, the pins and the seed. `show` puts the present feel in the fields that are empty. */
export function feelForm(store: Store): { element: HTMLElement; show(metrics: Metrics | null): void } {
  const wish = (change: Partial<Wishes>): void => store.choose({ tuner: { ...wishesOf(store), ...change } });
  const keys = Object.keys(TARGETS) as TargetKey[];
  const fields = keys.map((key) => {
    const field = html<HTMLInputElement>`<input type="number" step="any" min="0.001" max="1000" aria-label=${`Target: ${METRICS[key].label}`}>`;
    field.oninput = () => {
      const stated = keys.flatMap((each, i) => (fields[i].value === "" ? [] : [[each, fields[i].valueAsNumber]]));
      wish({ targets: Object.fromEntries(stated) });
    };
    return field;
  });
  const toggle = (key: Key): void => {
    const { pins } = wishesOf(store);
    wish({ pins: pins.includes(key) ? pins.filter((each) => each !== key) : [...pins, key] });
  };
  const pins = TUNABLE.map(
    (key) =>
      html`<button type="button" title=${PARAMETERS[key].help} onclick=${() => toggle(key)}>${PARAMETERS[key].label}</button>`,
  );
  const seed = html<HTMLInputElement>`<input type="number" step="1" min="0" required aria-label="Seed">`;
  seed.oninput = () => seed.validity.valid && wish({ seed: seed.valueAsNumber });
  const summary = html`<summary>`;
  const element = html`<div>
    <div class="gb-targets">${keys.map((key, i) => html`<label title=${METRICS[key].help}><span>${METRICS[key].label} <small class="muted">${METRICS[key].unit}</small></span>${fields[i]}</label>`)}</div>
    <details class="gb-pins">${summary}<div class="gb-wrap" role="group" aria-label="Pins">${pins}</div>
      <label class="gb-hint">Seed ${seed} The same seed gives the same answer.</label></details>
  </div>`;

  follow(element, () => {
    const wishes = wishesOf(store);
    for (const [i, key] of TUNABLE.entries()) pins[i].ariaPressed = String(wishes.pins.includes(key));
    const pinned = wishes.pins.map((key) => PARAMETERS[key].label).join(", ");
    summary.textContent = pinned ? `Pinned: ${pinned}` : "Pin the values that it must leave alone";
  });
  // What is being typed stays as it is.
  const whose = computed(() => store.character?.name);
  follow(element, () => {
    void whose.value;
    const wishes = untracked(() => wishesOf(store));
    for (const [i, key] of keys.entries()) fields[i].value = String(wishes.targets[key] ?? "");
    seed.valueAsNumber = wishes.seed;
  });
  return {
    element,
    show(metrics) {
      for (const [i, key] of keys.entries()) fields[i].placeholder = precise(metrics?.[key]);
    },
  };
}
