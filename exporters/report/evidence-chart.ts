import * as Plot from "@observablehq/plot";
import { precise } from "../../core/format.ts";
import type { BarEvidence, Evidence, LineEvidence } from "../../findings/survey/finding.ts";
import { ACCENT, FLAGGED, MUTED, SIDE_COLOURS } from "../pictures/palette.ts";

/** More points than a chart has pixels only make the file larger. */
const MOST_POINTS = 600;
const OTHER_COLOURS = [ACCENT, "#a463f2", "#b8860b", "#d6589f"];
/** Pixels that a letter takes, roughly. Without a browser, text cannot be measured. */
const LETTER = 6;

/** A finding's evidence as one SVG, with its key inside. Outside a browser, give it a `document` to draw with. */
export function evidenceChart(evidence: Evidence, width: number, document?: Document): ReturnType<typeof Plot.plot> {
  const options = evidence.kind === "lines" ? lineOptions(evidence, width) : barOptions(evidence, width);
  return Plot.plot({ width, document, ...options });
}

function lineOptions({ x, y, lines, marks = [], levels = [] }: LineEvidence, width: number): Plot.PlotOptions {
  const others = lines.filter(({ side, reference }) => !side && !reference);
  const colours = lines.map((line) => {
    if (line.side) return SIDE_COLOURS[line.side];
    return line.reference ? MUTED : OTHER_COLOURS[others.indexOf(line) % OTHER_COLOURS.length];
  });
  let [left, row] = [0, 0];
  const key = (lines.length > 1 ? lines : []).map(({ name, reference }, i) => {
    // The key shares its last row with the label of x.
    const room = LETTER * (name.length + 4);
    if (left > 0 && left + room > width - 60 - LETTER * x.length) [left, row] = [0, row + 1];
    left += room;
    const place = { frameAnchor: "bottom-left", dx: left - room, dy: 42 + 13 * row } as const;
    return Plot.text([`${reference ? "┅" : "━"} ${name}`], { ...place, fill: colours[i], fontWeight: 600 });
  });
  const keyHeight = key.length > 0 ? 13 * (row + 1) : 0;
  const halo = { fill: "currentColor", stroke: "var(--theme-background-alt)", strokeWidth: 4 };
  return {
    height: 160 + keyHeight,
    marginLeft: 44,
    marginTop: 24,
    marginBottom: 32 + keyHeight,
    ariaLabel: `${y} against ${x}`,
    x: { label: x, labelArrow: false, ticks: width / 90 },
    y: { label: y, labelArrow: false, grid: true, ticks: 4, nice: true },
    marks: [
      Plot.ruleY(levels, { y: "y", strokeDasharray: "2 3" }),
      Plot.ruleX(marks, { x: "x", stroke: FLAGGED }),
      lines.map(({ points, reference }, i) =>
        Plot.line(thinned(points), {
          stroke: colours[i],
          strokeWidth: reference ? 1.2 : 1.8,
          strokeDasharray: reference ? "4 3" : undefined,
        }),
      ),
      Plot.text(levels, { y: "y", text: "label", frameAnchor: "right", dy: -7, ...halo }),
      marks.map((mark, i) =>
        Plot.text([mark], {
          x: "x",
          text: "label",
          frameAnchor: "top",
          ...besideRule(mark.x, lines),
          dy: 12 * (i % 3),
          ...halo,
        }),
      ),
      key,
    ],
  };
}

/** A rule's label goes on the side that has more room. */
function besideRule(x: number, lines: LineEvidence["lines"]): Plot.TextOptions {
  const points = lines[0]?.points ?? [];
  const late = points.length > 0 && x > (points[0][0] + points[points.length - 1][0]) / 2;
  return late ? { textAnchor: "end", dx: -4 } : { textAnchor: "start", dx: 4 };
}

/** Keeps the highest and the lowest of each stretch, since a spike is often what a finding is about. */
function thinned(points: [number, number][]): [number, number][] {
  if (points.length <= MOST_POINTS) return points;
  const size = Math.ceil((2 * points.length) / MOST_POINTS);
  return Array.from({ length: Math.ceil(points.length / size) }).flatMap((_, i) => {
    const stretch = points.slice(i * size, (i + 1) * size);
    const sorted = stretch.toSorted((a, b) => a[1] - b[1]);
    return stretch.filter((point) => point === sorted[0] || point === sorted.at(-1));
  });
}

function barOptions({ x, bars, limit, reach = 0 }: BarEvidence, width: number): Plot.PlotOptions {
  const y = (_: unknown, i: number): number => i;
  const names = Math.min(0.4 * width, LETTER * Math.max(4, ...bars.map(({ name }) => name.length)) + 6);
  const limits = limit ? [limit] : [];
  const marginTop = limit ? 16 : 2;
  return {
    height: marginTop + 32 + 20 * bars.length,
    marginTop,
    marginBottom: 32,
    marginLeft: names + 10,
    marginRight: 48 + LETTER * Math.max(0, ...bars.map(({ detail = "" }) => detail.length)),
    ariaLabel: x,
    x: { label: x, labelArrow: false, ticks: width / 110 },
    y: { type: "band", label: null, padding: 0.2 },
    marks: [
      Plot.axisY({ tickSize: 0, tickFormat: (i) => bars[i].name, lineWidth: names / 10, textOverflow: "ellipsis" }),
      Plot.barX(bars, {
        x: "value",
        y,
        fill: ({ side, flagged }: BarEvidence["bars"][number]) =>
          side ? SIDE_COLOURS[side] : flagged ? FLAGGED : ACCENT,
        fillOpacity: 0.8,
        rx: 2,
      }),
      Plot.ruleX([reach], { stroke: "none" }),
      Plot.ruleX(limits, { x: "x", strokeDasharray: "2 3" }),
      Plot.text(limits, { x: "x", text: "label", frameAnchor: "top", dy: -12 }),
      Plot.text(bars, {
        x: ({ value }) => Math.max(0, value),
        y,
        text: ({ value, detail }) => (detail ? `${precise(value)} · ${detail}` : precise(value)),
        textAnchor: "start",
        dx: 5,
      }),
    ],
  };
}
