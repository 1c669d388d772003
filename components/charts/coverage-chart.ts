import * as Plot from "@observablehq/plot";
import { brief, shortName } from "../../core/format.ts";
import { FLAGGED } from "../../exporters/pictures/palette.ts";
import type { Playback } from "../../locomotion/speed-matching/playback.ts";
import type { SpeedCoverage, SpeedRange } from "../../locomotion/speed-matching/speed-coverage.ts";
import type { Span } from "../../math/spans.ts";
import { ACCENT } from "../colours.ts";
import type { Chart } from "./with-playhead.ts";

const ROW = 44;
const HALO = { fill: "currentColor", stroke: "var(--theme-background-alt)", strokeWidth: 3 };

export const speedsText = ({ from, to }: Span): string => `${brief(from)} to ${brief(to)} m/s`;

/**
 * A bar for each clip over the speeds that it covers well, and a paler one for what stride warping could add. The gaps
 * between clips are shaded, and the game's `speeds` are ruled.
 */
export function coverageChart({ ranges, gaps }: SpeedCoverage, speeds: readonly Playback[], width: number): Chart {
  const y = (_: unknown, i: number): number => i;
  const top = 1.05 * Math.max(...ranges.map(({ widest }) => widest.to), ...speeds.map(({ gameSpeed }) => gameSpeed));
  const inset = { y, insetTop: 18, insetBottom: 6 };
  const bars = (span: "tuned" | "widest", fillOpacity: number): Plot.Markish =>
    Plot.barX(ranges, {
      ...inset,
      x1: (range: SpeedRange) => range[span].from,
      x2: (range: SpeedRange) => range[span].to,
      fill: ACCENT,
      fillOpacity,
      rx: 2,
      title: ({ clip, speed, tuned, widest }: SpeedRange) =>
        `${clip}, made for ${brief(speed)} m/s\nAs tuned: ${speedsText(tuned)}\nWith full stride warping: ${speedsText(widest)}`,
    });
  // A name goes on the side of its clip's speed that has more room.
  const names = (["start", "end"] as const).map((textAnchor) =>
    Plot.text(ranges, {
      filter: ({ speed }: SpeedRange) => speed < top / 2 === (textAnchor === "start"),
      x: ({ widest }: SpeedRange) => (textAnchor === "start" ? widest.from : widest.to),
      y,
      dy: -12,
      text: ({ clip }: SpeedRange) => shortName(clip),
      textAnchor,
      lineWidth: width / 25,
      textOverflow: "ellipsis",
      fontWeight: 600,
      ...HALO,
    }),
  );
  return Plot.plot({
    width,
    height: 52 + ROW * ranges.length,
    marginTop: 20,
    marginBottom: 32,
    marginLeft: 12,
    marginRight: 12,
    ariaLabel: "The speeds that each gait clip covers well",
    x: { label: "speed (m/s)", labelArrow: false, domain: [0, top], ticks: width / 70 },
    y: { type: "band", axis: null, padding: 0, domain: ranges.map(y) },
    marks: [
      Plot.rectX(gaps, {
        x1: "from",
        x2: "to",
        fill: FLAGGED,
        fillOpacity: 0.13,
        title: (gap) => `Gap: ${speedsText(gap)}`,
      }),
      bars("widest", 0.22),
      bars("tuned", 0.85),
      Plot.ruleX(speeds, { x: "gameSpeed", strokeDasharray: "2 2" }),
      Plot.tickX(ranges, { ...inset, x: "speed", strokeWidth: 2 }),
      names,
      Plot.text(speeds, { x: "gameSpeed", text: "role", frameAnchor: "top", dy: -13, ...HALO }),
    ],
  });
}
