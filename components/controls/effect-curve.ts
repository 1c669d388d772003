import { computed, type ReadonlySignal } from "@preact/signals-core";
import { line, scaleLinear } from "d3";
import { messageOf } from "../../core/errors.ts";
import { precise } from "../../core/format.ts";
import { spaced } from "../../core/sweep.ts";
import { PARAMETERS } from "../../locomotion/parameters/parameter-list.ts";
import type { NumberKey } from "../../locomotion/parameters/parameters.ts";
import type { Effect } from "../../locomotion/tuner/effects.ts";
import { best, largest, range, smallest } from "../../math/numbers.ts";
import { html, svg } from "../dom.ts";
import { labFor } from "../jobs/lab.ts";
import { Task } from "../jobs/task.ts";
import { follow, steady } from "../reactive.ts";
import type { Store } from "../state/store.ts";
import type { Reading } from "./declared.ts";

const SAMPLES = 15;
/** Milliseconds of quiet before the workers start, so that they do not compete with a drag. */
const SETTLE = 200;
/** The curve's height covers at least this fraction of its metric, so that a slider with no effect looks flat. */
const LEAST_SPAN = 0.3;

type Sample = [value: number, metric: number];

/**
 * What a slider does to the metric that it affects, all else being as it is. Only a curve in view is computed, and it
 * is faint while it is out of date. It is plain SVG because a Plot for each slider would be too slow under a drag.
 */
export function effectCurve(
  store: Store,
  key: NumberKey,
  { label, unit, help }: Effect,
  slider: HTMLInputElement,
  reading: ReadonlySignal<Reading | undefined>,
): HTMLElement {
  const [path, dot, text] = [svg`<path>`, html`<i>`, html`<span>`];
  const element = html`<div class="gb-curve" role="img" aria-busy="true"><svg viewBox="0 0 100 100" preserveAspectRatio="none">${path}</svg>${dot}${text}</div>`;
  const task = new Task();
  let [present, visible, stale, timer] = [0, false, true, 0];
  let samples = new Map<number, number | null>();

  async function compute(signal: AbortSignal): Promise<void> {
    const { character, settings, course } = store;
    if (!character?.moveset(settings)) return;
    const grid = spaced(Math.max(Number(slider.min), PARAMETERS[key].limits[0]), Number(slider.max), SAMPLES);
    const values = [...new Set([...grid, present])].filter((value) => stale || !samples.has(value));
    const metrics = await labFor(store, character).ask("curve", { key, values, settings, course }, { signal });
    if (stale) samples = new Map();
    for (const [i, value] of values.entries()) samples.set(value, metrics[i]);
    stale = false;
    draw();
  }

  function draw(): void {
    element.ariaBusy = String(stale);
    const points = [...samples].filter((each): each is Sample => each[1] !== null).sort(([a], [b]) => a - b);
    dot.hidden = points.length === 0;
    if (points.length === 0) {
      path.removeAttribute("d");
      text.textContent = "";
      return;
    }
    const [values, metrics] = [0, 1].map((axis) => points.map((point) => point[axis]));
    const [low, high] = [smallest(metrics), largest(metrics)];
    const margin = Math.max(0, LEAST_SPAN * high - (high - low), 1e-3) / 2;
    const x = scaleLinear([Number(slider.min), Number(slider.max)], [0, 100]).clamp(true);
    const y = scaleLinear([low - margin, high + margin], [100, 0]);
    const metricAt = scaleLinear(values, metrics).clamp(true);
    const here = points.length > 1 ? metricAt(present) : low;
    path.setAttribute("d", line()(points.map(([value, metric]) => [x(value), y(metric)])) ?? "");
    Object.assign(dot.style, { left: `${x(present)}%`, top: `${y(here)}%` });
    text.textContent = `${label} ${samples.has(present) ? "" : "≈"}${precise(here)} ${unit}`;
    const heights = (from: number): number[] => range(5).map((i) => y(metricAt(x.invert(from + 10 * i))));
    const [left, right] = [heights(0), heights(60)];
    const room = {
      "top right": smallest(right),
      "bottom right": 100 - largest(right),
      "top left": smallest(left),
      "bottom left": 100 - largest(left),
    };
    // The text takes the corner that the curve leaves clearest.
    element.dataset.corner = best(Object.entries(room), ([, clear]) => Math.min(clear, 60))?.[0];
    element.title = `${help}: from ${precise(low)} to ${precise(high)} ${unit} along this slider.`;
    element.ariaLabel = `${element.title} Now ${precise(here)}.`;
  }

  function schedule(): void {
    task.stop();
    clearTimeout(timer);
    if (!visible || (!stale && samples.has(present))) return;
    timer = window.setTimeout(() => task.start(compute, (error) => (element.title = messageOf(error))), SETTLE);
  }

  new IntersectionObserver((entries) => {
    visible = entries[entries.length - 1].isIntersecting;
    schedule();
  }).observe(element);

  const others = steady(() => ({ ...store.settings, [key]: undefined }));
  const original = computed(() => store.character?.original);
  follow(element, () => {
    void [others.value, original.value, store.course];
    [stale, element.ariaBusy] = [true, "true"];
    schedule();
  });
  let ends = "";
  follow(element, () => {
    if (!reading.value) return;
    present = Number(reading.value.value);
    // A typed value may have stretched the slider.
    stale ||= ends !== `${slider.min} ${slider.max}`;
    ends = `${slider.min} ${slider.max}`;
    draw();
    schedule();
  });
  return element;
}
