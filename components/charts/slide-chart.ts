import { evidenceChart } from "../../exporters/report/evidence-chart.ts";
import type { BarEvidence } from "../../findings/survey/finding.ts";
import type { Chart } from "./with-playhead.ts";

export type SlideBar = BarEvidence["bars"][number];

/** Bars of slide in m/s, worst first. The axis goes at least to `reach`, so that a little slide looks little. */
export function slideChart(slides: readonly SlideBar[], reach: number, width: number): Chart | string {
  if (slides.length === 0) return "Nothing here travels on planted feet.";
  const bars = slides.toSorted((a, b) => b.value - a.value);
  return evidenceChart({ kind: "bars", x: "slide of planted feet (m/s)", bars, reach }, width);
}
