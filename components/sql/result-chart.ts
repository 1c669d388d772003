import { counted } from "../../core/format.ts";
import type { Row } from "../../tables/table.ts";
import { menu, named } from "../controls/choice.ts";
import { html } from "../dom.ts";
import { type Channels, chooseChannels } from "./choose-chart.ts";
import { plotResult } from "./plot-result.ts";
import type { Result } from "./result.ts";

/** Beyond these an SVG chart is slow to draw and past reading. */
const MOST_ROWS = 10_000;
const MOST_NAMES = 100;

export const NO_CHART = "To get a chart, select a number and a name, or two numbers.";

export const chartedRows = (result: Result): Row[] => result.rows(MOST_ROWS);

/** The chart of those rows of a result, and a line that says so if it leaves some out. */
export function plotRows({ columns, length }: Result, rows: Row[], channels: Channels, width: number): Element[] {
  const axes = columns.filter(({ name, numeric }) => !numeric && (name === channels.x || name === channels.y));
  const shown = axes.reduce((kept, { name }) => withFirstNames(kept, name), rows);
  const part = shown.length < length ? `The chart shows ${counted(shown.length, "row")} of the result.` : "";
  return [plotResult(columns, shown, channels, width), html`<p class="gb-hint">${part}</p>`];
}

/** A chart of a result, with pickers that change `channels`. It follows its card's width until `signal` aborts. */
export function resultChart(result: Result, signal: AbortSignal): { element: HTMLElement; channels: Channels | null } {
  const { columns } = result;
  const rows = chartedRows(result);
  const channels = chooseChannels(columns, rows);
  if (!channels)
    return {
      element: html`<section class="card gb-query-chart"><p class="gb-hint">${NO_CHART}</p></section>`,
      channels,
    };

  const plot = html`<div class="gb-query-plot">`;
  const hint = html`<p class="gb-hint">`;
  let width = 0;

  const draw = () => {
    const [chart, part] = plotRows(result, rows, channels, width);
    plot.replaceChildren(chart);
    hint.textContent = part.textContent;
  };

  const picker = (channel: keyof Channels, label: string) => {
    const names = named(columns.map(({ name }) => name));
    const options = channel === "colour" ? [["", "none"] as const, ...names] : names;
    const select = menu(label, options, channels[channel] ?? "", (name) => {
      Object.assign(channels, { [channel]: name || null });
      draw();
    });
    return html`<label>${label} ${select}</label>`;
  };

  const element = html`<section class="card gb-query-chart">
    <div class="gb-row gb-wrap gb-query-bar">${picker("x", "x")}${picker("y", "y")}${picker("colour", "Colour")}</div>
    ${plot}${hint}
  </section>`;

  // The hint has the card's inner width, and unlike the plot is not made taller by drawing.
  const observer = new ResizeObserver(() => {
    if (hint.clientWidth === width || hint.clientWidth === 0) return;
    width = hint.clientWidth;
    requestAnimationFrame(draw);
  });
  observer.observe(hint);
  signal.addEventListener("abort", () => observer.disconnect());
  return { element, channels };
}

function withFirstNames(rows: Row[], column: string): Row[] {
  const names = new Set([...new Set(rows.map((row) => row[column]))].slice(0, MOST_NAMES));
  return rows.filter((row) => names.has(row[column]));
}
