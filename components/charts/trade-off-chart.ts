import * as Plot from "@observablehq/plot";
import { precise } from "../../core/format.ts";
import { responseOf, SLOWDOWNS, type TradeOff } from "../../locomotion/tuner/trade-off.ts";
import type { Side } from "../../tables/tuning.ts";
import { ACCENT, GHOST } from "../colours.ts";
import { html } from "../dom.ts";

/** The least slide found at each speed of response, with where the values were and are. */
export function tradeOffChart(points: readonly TradeOff[], before: Side, shown: Side, width: number): HTMLElement {
  const sorted = points.toSorted((a, b) => a.slowdown - b.slowdown);
  const place = { x: ({ metrics }: Side) => responseOf(metrics), y: ({ metrics }: Side) => metrics.unlocked_mps };
  const describe = ({ metrics }: Side): string =>
    `full speed in ${precise(metrics.full_speed_s)} s, stop in ${precise(metrics.stop_s)} s, turn in ${precise(metrics.turn_s)} s\nslide ${precise(metrics.unlocked_mps)} m/s, pops ${precise(metrics.pop_mps2)} m/s²`;
  const chart = Plot.plot({
    width,
    height: 150,
    marginLeft: 36,
    marginTop: 22,
    marginBottom: 32,
    x: {
      label: "snappier ← time to start, stop and turn (s) → heavier",
      labelArrow: false,
      labelAnchor: "center",
      zero: true,
      nice: true,
      ticks: 5,
    },
    y: {
      label: "Slide without foot lock (m/s)",
      labelArrow: false,
      grid: true,
      zero: true,
      nice: true,
      ticks: 3,
      insetTop: 8,
    },
    marks: [
      Plot.line(sorted, { ...place, stroke: ACCENT, strokeWidth: 2 }),
      Plot.dot(sorted, { ...place, fill: ACCENT, r: 3.5 }),
      Plot.dot([before], { ...place, fill: GHOST, r: 4 }),
      Plot.text([before], { ...place, text: () => "before", dx: 7, textAnchor: "start" }),
      Plot.dot([shown], { ...place, stroke: "currentColor", r: 6 }),
      Plot.text([shown], { ...place, text: () => "after", dy: 14, fontWeight: 600 }),
      Plot.tip(sorted, Plot.pointerX({ ...place, title: describe, lineWidth: 18 })),
    ],
  });
  const hint =
    points.length < SLOWDOWNS.length
      ? `Tuning for other responses: ${points.length} of ${SLOWDOWNS.length}…`
      : "The least slide found for each response. Click a point to take its values.";
  return html`<div class="gb-trade-off">${chart}<p class="gb-hint">${hint}</p></div>`;
}
