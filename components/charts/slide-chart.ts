import * as Plot from "@observablehq/plot";
import { brief } from "../../core/format.ts";
import { ACCENT } from "../colours.ts";
import type { Chart } from "./with-playhead.ts";

export interface SlideBar {
  name: string;
  /** m/s. */
  slide: number;
  detail?: string;
}

/** Bars of slide, worst first. The axis reaches at least `least` m/s, so that a little slide looks little. */
export function slideChart(bars: readonly SlideBar[], least: number, width: number): Chart | string {
  if (bars.length === 0) return "Nothing here travels on planted feet.";
  const sorted = bars.toSorted((a, b) => b.slide - a.slide);
  const y = (_: SlideBar, i: number): number => i;
  return Plot.plot({
    width,
    height: 34 + 20 * sorted.length,
    marginLeft: 108,
    marginRight: 40 + 5.5 * Math.max(0, ...sorted.map(({ detail }) => detail?.length ?? 0)),
    marginTop: 2,
    x: {
      label: "slide of planted feet (m/s)",
      labelArrow: false,
      ticks: width < 380 ? 2 : 4,
      domain: [0, Math.max(least, sorted[0].slide)],
    },
    y: { type: "band", label: null },
    marks: [
      Plot.axisY({ tickSize: 0, tickFormat: (i) => sorted[i].name, lineWidth: 10, textOverflow: "ellipsis" }),
      Plot.barX(sorted, { x: "slide", y, fill: ACCENT, fillOpacity: 0.75, rx: 2 }),
      Plot.text(sorted, {
        x: "slide",
        y,
        text: ({ slide, detail }) => [brief(slide), detail].filter(Boolean).join("  "),
        textAnchor: "start",
        dx: 5,
      }),
    ],
  });
}
