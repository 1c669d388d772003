import * as Plot from "@observablehq/plot";
import { brief, columnTitle, shortName } from "../../core/format.ts";
import { largest } from "../../math/numbers.ts";
import type { ClipRow } from "../../tables/clips.ts";
import { ACCENT, MUTED } from "../colours.ts";
import { html } from "../dom.ts";

/** What can be set against speed. */
export const COMPARISONS = ["stride_m", "cadence_spm", "duty", "slide_mps", "air_s", "phase_anchor"] as const;

type Comparison = (typeof COMPARISONS)[number];

/** Beyond this many clips, dots are small, have no error bars, and are left out where another hides them. */
const CROWD = 200;

const idOf = (row: ClipRow): string => `${row.file}#${row.clip}`;

/** Every clip that travels, by speed and one other measure. A click picks the nearest. */
export function compareChart(
  rows: readonly ClipRow[],
  y: Comparison,
  chosen: string,
  pick: (id: string) => void,
  width: number,
  height: number,
): Element {
  const shown = rows.filter((row) => row.gait !== null && row[y] !== null);
  if (shown.length === 0) return html`<p class="gb-hint">No clip that travels has this measure.</p>`;
  const dot = { x: "speed_mps", y };
  const isChosen = (row: ClipRow): boolean => idOf(row) === chosen;
  const named = shown.filter((row) => isChosen(row) || (row.role !== null && row.duty !== null) || shown.length < 3);
  const title = (row: ClipRow): string =>
    `${row.clip}\n${brief(row.speed_mps)} m/s, ${columnTitle(y)} ${brief(row[y])}`;
  const crowded = shown.length > CROWD;
  const uncertain = shown.filter((row) => !crowded && row.speed_error_mps);
  const chart = Plot.plot({
    width,
    height,
    marginRight: 34,
    marginTop: 24,
    x: { label: "speed (m/s)", labelArrow: false, zero: true, nice: true, ticks: 5, grid: true },
    y: { label: columnTitle(y), labelArrow: false, zero: true, nice: true, ticks: 4, grid: true },
    marks: [
      Plot.ruleY(uncertain, {
        y,
        x1: (row) => row.speed_mps - row.speed_error_mps,
        x2: (row) => row.speed_mps + row.speed_error_mps,
        stroke: MUTED,
      }),
      Plot.dot(crowded ? apart(shown, y, width / 3, height / 3) : shown, {
        ...dot,
        r: crowded ? 2.5 : 4.5,
        fill: { value: (row) => (row.role ? ACCENT : MUTED), scale: null },
        fillOpacity: 0.85,
      }),
      Plot.dot(shown.filter(isChosen), { ...dot, r: 8, stroke: "currentColor" }),
      Plot.text(named, { ...dot, text: (row) => shortName(row.clip), dy: 15, lineWidth: 10, textOverflow: "ellipsis" }),
      Plot.tip(shown, Plot.pointer({ ...dot, title })),
    ],
  });
  chart.addEventListener("click", () => chart.value && pick(idOf(chart.value)));
  return chart;
}

/** One clip for each cell of a grid, and then those with roles, which are drawn on top. */
function apart(rows: readonly ClipRow[], y: Comparison, across: number, down: number): ClipRow[] {
  const step = (key: Comparison | "speed_mps", cells: number): number =>
    largest(rows.map((row) => row[key] ?? 0)) / cells;
  const [wide, high] = [step("speed_mps", across), step(y, down)];
  const cellOf = (row: ClipRow): string =>
    `${Math.round((row.speed_mps ?? 0) / wide)} ${Math.round((row[y] ?? 0) / high)}`;
  return [...new Map(rows.map((row) => [cellOf(row), row])).values(), ...rows.filter(({ role }) => role)];
}
