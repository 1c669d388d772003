import { messageOf } from "../../core/errors.ts";
import { precise } from "../../core/format.ts";
import { unchanged } from "../../core/memo.ts";
import type { Value } from "../../core/parameters.ts";
import { cellsOf, type Grid, neighbourOn } from "../../core/sweep.ts";
import { toCsv } from "../../exporters/csv.ts";
import { best } from "../../math/numbers.ts";
import { onPick } from "../charts/on-pick.ts";
import { html } from "../dom.ts";
import { download } from "../download.ts";
import { Task } from "../jobs/task.ts";
import { follow } from "../reactive.ts";
import type { Store } from "../state/store.ts";
import { keepSweep } from "../state/sweep-result.ts";
import { cellsShown, describeValues, heatMap, type SweepCell, sweepLines } from "./sweep-chart.ts";
import { axesOf, sweepForm } from "./sweep-form.ts";
import type { Sweepable, SweepSource } from "./sweepable.ts";

const ARROWS: Record<string, number[]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowDown: [0, -1],
  ArrowUp: [0, 1],
};

/** `add` is its "Add to a note". */
export const sweepPanel = (store: Store, source: SweepSource, add: Node | ""): HTMLElement =>
  html`<div class="card gb-sweep-main">${sweepForm(source)}${sweepView(store, source, add)}</div>`;

/** Runs the chosen sweep whenever it or the other values change, and draws it as it fills in. */
export function sweepView(store: Store, source: SweepSource, add: Node | "" = ""): HTMLElement {
  /** The last one started, with what it was started on. */
  let sweep: { grid: Grid; of: Sweepable } | undefined;
  let [running, nextDraw] = [false, 0];
  const task = new Task();
  const lead = html`<p class="gb-lead gb-lines" role="status">`;
  const plot = html`<div class="gb-sweep-plot" tabindex="0" role="group" aria-label="The sweep. A click, or the arrow keys, take the values of a cell.">`;
  const bar = html<HTMLProgressElement>`<progress aria-label="Sweep">`;
  const [count, name] = [html`<span class="gb-hint gb-grow gb-ellipsis">`, html`<code>`];
  const toggle = html`<button onclick=${() => (running ? finish() : start())}>`;
  const save = (): void => {
    const table = sweep?.of.table(sweep.grid);
    if (table) download(`${sweep?.of.name}.csv`, toCsv(table.rows, Object.keys(table.columns)), "text/csv");
  };
  const element = html`<div class="gb-sweep-view">${lead}${plot}
    <div class="gb-row gb-wrap">${toggle}${bar}${count}<button onclick=${save}>Download CSV</button><a href="./query.html">Query it as ${name}</a>${add}</div></div>`;
  const adopt = ({ values }: SweepCell): void => source()?.adopt(values);

  function start(): void {
    const of = source();
    if (!of) return;
    const grid: Grid = { axes: axesOf(of), metrics: [] };
    [sweep, running, name.textContent] = [{ grid, of }, true, of.name];
    const progress = (done: number, total: number): void => {
      Object.assign(bar, { max: total, value: done });
      count.textContent = `${done} of ${total} ${of.runs}`;
      if (performance.now() > nextDraw) draw();
    };
    progress(0, cellsOf(grid.axes).length);
    task.start(
      (signal) => of.run(grid, progress, signal).then(finish),
      (error) => void finish().then(() => store.status.say({ kind: "error", text: messageOf(error) })),
    );
  }

  async function finish(): Promise<void> {
    task.stop();
    running = false;
    const failed = (): void =>
      store.status.say({ kind: "error", text: "This browser could not keep the sweep for the Query page." });
    if (sweep) await keepSweep(store, sweep.of.name, sweep.of.table(sweep.grid)).catch(failed);
    draw();
  }

  function draw(): void {
    const present = source();
    if (!sweep || !present || plot.clientWidth === 0) return;
    const began = performance.now();
    const { chosen, metrics, declared, now, caveat, blank } = present;
    const { axes } = sweep.grid;
    const [metric, cells] = [metrics[chosen.metric], cellsShown(sweep.grid, chosen.metric)];
    const flat = cells.every(({ result }) => Math.abs(result - cells[0].result) < 5e-4);
    const least = metric.least && !flat && !running ? best(cells, ({ result }) => -result) : undefined;
    const chart = axes.length > 1 && !chosen.lines ? heatMap : sweepLines;
    const { clientWidth: width, clientHeight: height } = plot;
    plot.replaceChildren(chart({ declared, axes, cells, metric, least, now, width, height }));
    [toggle.textContent, bar.style.visibility, element.ariaBusy] = [
      running ? "Stop" : "Run again",
      running ? "" : "hidden",
      String(running),
    ];
    const verdict = cells.length > 0 ? `These parameters do not change it. ${caveat}` : blank;
    lead.replaceChildren(
      least
        ? html.fragment`${metric.label} is least, <strong>${precise(least.result)} ${metric.unit}</strong>, at ${describeValues(declared, least.values, " and ")}. ${caveat} <button class="gb-link" onclick=${() => adopt(least)}>Take these values</button>`
        : `${running ? "Trying every combination of these values…" : `${metric.label}: ${metric.help}`} ${!running && flat ? verdict : "Click a cell to take its values."}`,
    );
    // However many cells there are, drawing takes a fifth of the time at most.
    nextDraw = performance.now() + Math.max(120, 4 * (performance.now() - began));
  }

  const [sameSweep, samePicture] = [unchanged(), unchanged()];
  follow(element, () => {
    const present = source();
    if (!present) return;
    const { chosen, settings, inputs } = present;
    // Adopting a cell changes only what is varied, so the sweep still holds.
    const fixed = Object.entries(settings).filter(([key]) => key !== chosen.x.key && key !== chosen.y?.key);
    if (!sameSweep(...inputs, JSON.stringify([chosen.x, chosen.y, fixed.sort()]))) start();
    if (!samePicture(sweep, JSON.stringify([settings, chosen]))) draw();
  });
  onPick(plot, adopt);
  plot.onkeydown = (event) => {
    const [present, move] = [source(), ARROWS[event.key]];
    if (!sweep || !present || !move) return;
    event.preventDefault();
    const values = sweep.grid.axes.flatMap((axis, i) =>
      move[i] ? [[axis.key, neighbourOn(axis, present.now[axis.key] as Value, move[i])]] : [],
    );
    present.adopt(Object.fromEntries(values));
  };
  new ResizeObserver(draw).observe(plot);
  return element;
}
