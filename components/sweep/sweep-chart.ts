import * as Plot from "@observablehq/plot";
import { scaleLinear } from "d3";
import { precise, titled } from "../../core/format.ts";
import type { Value } from "../../core/parameters.ts";
import { type Axis, cellsOf, type Grid, type Metric } from "../../core/sweep.ts";
import type { Chart } from "../charts/with-playhead.ts";
import { ACCENT } from "../colours.ts";
import type { Sweepable, Values } from "./sweepable.ts";

type Declared = Sweepable["declared"];

/** A combination that has been run, with its place along each axis. */
export interface SweepCell {
  values: Values;
  column: number;
  row: number;
  result: number;
}

export interface SweepPicture {
  declared: Declared;
  axes: Axis[];
  cells: SweepCell[];
  metric: Metric;
  /** The present values, and the cell to point out as the best. */
  now: Values;
  least?: SweepCell;
  width: number;
  height: number;
}

export function cellsShown({ axes, metrics }: Grid, metric: string): SweepCell[] {
  const rows = axes[1]?.values.length ?? 1;
  return cellsOf(axes).flatMap((values, i) => {
    const result = metrics[i]?.[metric] ?? null;
    return result === null ? [] : { values, column: Math.floor(i / rows), row: i % rows, result };
  });
}

export const describeValues = (declared: Declared, values: Values, separator: string): string =>
  Object.entries(values)
    .map(([key, value]) => {
      const { label, unit = "" }: { label: string; unit?: string } = declared[key];
      return `${label} ${precise(value)} ${unit}`.trim();
    })
    .join(separator);

const numeric = ({ values }: Axis): boolean => typeof values[0] === "number" && values.length > 1;

/** Numbers lie at their own values, and the settings of a choice at 0, 1, 2. */
const placeOn = (axis: Axis, value: Value | undefined): number =>
  numeric(axis) ? Number(value) : axis.values.indexOf(value as Value);

function scaleOf(declared: Declared, axis: Axis, padding: number): Plot.ScaleOptions {
  const [first, last] = [axis.values[0], axis.values.at(-1)].map((value) => placeOn(axis, value));
  const pad = ((last - first) / (axis.values.length - 1) || 1) * (numeric(axis) ? padding : 0.5);
  const named = { ticks: [...axis.values.keys()], tickFormat: (i: number) => precise(axis.values[i]) };
  return {
    label: titled(declared[axis.key]),
    labelArrow: false,
    domain: [first - pad, last + pad],
    ...(!numeric(axis) && named),
  };
}

function inside({ domain }: Plot.ScaleOptions, at: number): boolean {
  const [from, to] = domain as number[];
  return at >= from && at <= to;
}

const tipOf = (declared: Declared, { label, unit }: Metric) => ({
  title: ({ values, result }: SweepCell) =>
    `${label}: ${precise(result)} ${unit}\n${describeValues(declared, values, "\n")}`,
});

const HALO = { fill: "currentColor", stroke: "var(--theme-background)", fontWeight: 650 };

export function heatMap({ declared, axes, cells, metric, now, least, width, height }: SweepPicture): Chart {
  const [across, up] = axes;
  const place = {
    x: ({ values }: Pick<SweepCell, "values">) => placeOn(across, values[across.key]),
    y: ({ values }: Pick<SweepCell, "values">) => placeOn(up, values[up.key]),
  };
  const [x, y] = [scaleOf(declared, across, 0.5), scaleOf(declared, up, 0.5)];
  // Cells are even, whatever rounding has done to their values.
  const [xEdge, yEdge] = [x, y].map(({ domain }, i) => scaleLinear([0, axes[i].values.length], domain as number[]));
  const present = [{ values: now }].filter((each) => inside(x, place.x(each)) && inside(y, place.y(each)));
  const box = {
    x1: ({ column }: SweepCell) => xEdge(column),
    x2: ({ column }: SweepCell) => xEdge(column + 1),
    y1: ({ row }: SweepCell) => yEdge(row),
    y2: ({ row }: SweepCell) => yEdge(row + 1),
  };
  return Plot.plot({
    width,
    height: height - 50,
    marginLeft: numeric(up) ? 44 : 64,
    marginBottom: 36,
    x,
    y,
    color: { scheme: "viridis", reverse: metric.least, legend: cells.length > 0, label: titled(metric) },
    marks: [
      Plot.frame({ fill: "currentColor", fillOpacity: 0.05 }),
      Plot.rect(cells, { ...box, fill: "result", shapeRendering: "crispEdges", ariaDescription: "cells" }),
      Plot.rect(least ? [least] : [], { ...box, stroke: "#111", strokeWidth: 1.5 }),
      Plot.text(least ? [least] : [], { ...place, text: () => "least", fill: "#111", fontSize: 9 }),
      Plot.dot(present, { ...place, r: 5, fill: "#fff", stroke: "#111" }),
      Plot.text(present, { ...place, text: () => "now", dy: -13, ...HALO }),
      Plot.rect(
        cells,
        Plot.pointer({ ...box, px: place.x, py: place.y, stroke: "#fff", strokeWidth: 2, maxRadius: 400 }),
      ),
      Plot.tip(cells, Plot.pointer({ ...place, ...tipOf(declared, metric), maxRadius: 400 })),
    ],
  });
}

/** The first parameter along the bottom, and a line for each value of the second. */
export function sweepLines({ declared, axes, cells, metric, now, least, width, height }: SweepPicture): Chart {
  const [across, second] = axes as [Axis, Axis?];
  const place = { x: ({ values }: SweepCell) => placeOn(across, values[across.key]), y: "result" };
  const series =
    second && (({ values }: SweepCell) => (numeric(second) ? values[second.key] : precise(values[second.key])));
  const x = scaleOf(declared, across, 0);
  const present = [placeOn(across, now[across.key])].filter((at) => inside(x, at));
  const color = second && {
    legend: cells.length > 0,
    label: titled(declared[second.key]),
    ...(numeric(second) && { scheme: "viridis" as const, range: [0.1, 0.9] }),
  };
  return Plot.plot({
    width,
    height: height - (second ? 50 : 0),
    marginLeft: 44,
    marginTop: 28,
    marginBottom: 36,
    x: { ...x, inset: 8 },
    y: { label: titled(metric), labelArrow: false, grid: true, zero: true, nice: true },
    color,
    marks: [
      Plot.ruleX(present, { strokeDasharray: "3 3" }),
      Plot.text(present, { x: (at) => at, frameAnchor: "top", text: () => "now", ...HALO }),
      Plot.line(cells, { ...place, z: "row", stroke: series ?? ACCENT, strokeWidth: 2 }),
      Plot.dot(cells, { ...place, fill: series ?? ACCENT, r: second ? 2 : 3, ariaDescription: "cells" }),
      Plot.dot(least ? [least] : [], { ...place, r: 6, stroke: "currentColor" }),
      Plot.text(least ? [least] : [], { ...place, text: () => "least", dy: 15, ...HALO }),
      Plot.tip(cells, Plot.pointer({ ...place, ...tipOf(declared, metric), maxRadius: 400 })),
    ],
  });
}
