import * as Plot from "@observablehq/plot";
import { median } from "d3";
import { ACCENT, MUTED } from "../../../components/colours.ts";
import { html } from "../../../components/dom.ts";
import { Task } from "../../../components/jobs/task.ts";
import { messageOf } from "../../../core/errors.ts";
import { unchanged } from "../../../core/memo.ts";
import { HIT_PARAMETERS } from "../physics/parameters.ts";
import type { Trial } from "../physics/trials.ts";
import type { Target } from "./hit-stage.ts";
import { askPhysics } from "./physics.ts";

/** Hertz, in the order that fills the charts in soonest. */
const STIFFNESSES = [3, 9, 30, 18, 6, 2, 1.5, 1];
/** Milliseconds of quiet before the worker starts. */
const SETTLE = 250;

export interface Metric {
  /** What notes call its chart. */
  name: string;
  title: string;
  help: string;
  axis: string;
  /** What the metric should stay under or over. */
  goal: [value: number, label: string];
  /** The end of the goal's line that the curve leaves clear for its label. */
  clear: "left" | "right";
  of(trial: Trial): (number | null)[];
}

export const METRICS: Metric[] = [
  {
    name: "hit-tracking",
    title: "Tracking error",
    help: "The most that a limb strays with no ball. The springs rest on the animation, so expect 0.",
    axis: "error (°)",
    goal: [2, "under 2°"],
    clear: "right",
    of: ({ tracking }) => [tracking],
  },
  {
    name: "hit-deflection",
    title: "Deflection",
    help: "How far a ball at each part turns its limb, standing: the median and the range.",
    axis: "deflection (°)",
    goal: [10, "over 10°"],
    clear: "left",
    of: ({ hits }) => hits.map((hit) => hit.deflection_deg),
  },
  {
    name: "hit-recovery",
    title: "Recovery time",
    help: "From those hits until the whole limb is back within 2° for good.",
    axis: "recovery (s)",
    goal: [1, "under 1 s"],
    clear: "right",
    of: ({ hits }) => hits.map((hit) => hit.recovery_s),
  },
];

function chart({ axis, goal, clear, of }: Metric, trials: readonly Trial[], present: number, width: number): Element {
  const rows = trials.flatMap((trial) => {
    const values = of(trial).filter((value) => value !== null);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return values.length > 0 ? [{ stiffness: trial.stiffness, middle: median(values) ?? 0, low, high }] : [];
  });
  const title = ({ stiffness, middle, low, high }: (typeof rows)[number]): string =>
    `${stiffness} Hz: ${middle.toFixed(2)}${high > low ? `, from ${low.toFixed(2)} to ${high.toFixed(2)}` : ""}`;
  return Plot.plot({
    width,
    height: 160,
    marginBottom: 34,
    x: {
      type: "log",
      label: "stiffness (Hz)",
      labelArrow: false,
      ticks: [1, 2, 3, 10, 20, 30],
      tickFormat: String,
      domain: [Math.min(1, present), Math.max(30, present)],
    },
    y: {
      label: axis,
      labelArrow: false,
      grid: true,
      domain: [0, Math.max(1.2 * goal[0], ...rows.map(({ high }) => high))],
    },
    marks: [
      Plot.areaY(rows, { x: "stiffness", y1: "low", y2: "high", fill: ACCENT, fillOpacity: 0.15 }),
      Plot.ruleY([goal[0]], { stroke: MUTED, strokeDasharray: "3 3" }),
      Plot.text([goal], { y: "0", text: "1", frameAnchor: clear, dx: clear === "left" ? 4 : 0, dy: -7, fill: MUTED }),
      Plot.ruleX([present], { strokeOpacity: 0.5 }),
      Plot.text([present], { x: Plot.identity, text: () => "now", frameAnchor: "top", textAnchor: "start", dx: 4 }),
      Plot.line(rows, { x: "stiffness", y: "middle", stroke: ACCENT }),
      Plot.dot(rows, { x: "stiffness", y: "middle", fill: ACCENT, title, tip: true }),
    ],
  });
}

/** Those metrics against stiffness, at full physicality and the other values as they are. `update(null)` stops the work. */
export function stiffnessCharts(
  metrics: readonly Metric[],
  add = (_name: string): Node | "" => "",
): { element: HTMLElement; update(target: Target | null): void } {
  const plots = metrics.map(() => html`<div>`);
  const status = html`<p class="gb-hint" role="status">`;
  const cards = metrics.map(
    ({ name, title, help }, i) =>
      html`<div class="card">${add(name)}<h2>${title}</h2><h3>${help}</h3>${plots[i]}</div>`,
  );
  const element = html`<div class="gb-hit-charts"><div class="gb-thirds">${cards}</div>${status}</div>`;
  const [task, same] = [new Task(), unchanged()];
  let trials: Trial[] = [];
  let present = 0;

  function draw(): void {
    const width = plots[0].clientWidth;
    if (width === 0 || present === 0) return;
    for (const [i, metric] of metrics.entries()) plots[i].replaceChildren(chart(metric, trials, present, width));
  }

  async function compute({ character, physics, settings }: Target, signal: AbortSignal): Promise<void> {
    const physical = { ...settings, "hits.physicality": 1 };
    element.ariaBusy = "true";
    await new Promise((resolve) => setTimeout(resolve, SETTLE));
    for (const stiffness of STIFFNESSES.filter((each) => !trials.some((trial) => trial.stiffness === each))) {
      signal.throwIfAborted();
      status.textContent = `Throwing at ${stiffness} Hz…`;
      const trial = await askPhysics(character, physics, "trial", { settings: physical, stiffness });
      signal.throwIfAborted();
      trials = [...trials, trial].sort((a, b) => a.stiffness - b.stiffness);
      draw();
    }
    element.ariaBusy = "false";
    const late = trials.flatMap(({ hits }) => hits).filter(({ recovery_s }) => recovery_s === null).length;
    const left = late > 0 ? ` ${late} hits had not died away by the next throw, and have no recovery time.` : "";
    status.textContent = `Measured at physicality 1, with your damping, joint range and impulse.${left}`;
  }

  const sameWidth = unchanged();
  new ResizeObserver(() => sameWidth(plots[0].clientWidth) || requestAnimationFrame(draw)).observe(plots[0]);

  let running = false;
  return {
    element,
    update(target) {
      if (!target) {
        running = false;
        return task.stop();
      }
      const { "hits.stiffness": stiffness, "hits.physicality": _, ...others } = target.settings;
      present = stiffness ?? HIT_PARAMETERS["hits.stiffness"].default;
      const stale = !same(target.moveset, JSON.stringify(others));
      if (stale) trials = [];
      const fail = (error: unknown): void => status.replaceChildren(messageOf(error));
      if (stale || !running) task.start((signal) => compute(target, signal), fail);
      running = true;
      draw();
    },
  };
}
