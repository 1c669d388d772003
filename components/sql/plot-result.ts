import * as Plot from "@observablehq/plot";
import { max } from "d3";
import { columnTitle } from "../../core/format.ts";
import type { Row } from "../../tables/table.ts";
import { ACCENT, SIDE_COLOURS } from "../colours.ts";
import { type Channels, chooseMark } from "./choose-chart.ts";
import type { Column } from "./result.ts";

const FOOT_COLOURS = new Map(Object.entries(SIDE_COLOURS));
const HEIGHT = 270;
const MOST_IN_LEGEND = 20;

/** The chart of a result's rows with the chosen columns. */
export function plotResult(columns: Column[], rows: Row[], channels: Channels, width: number): Element {
  const isNumeric = (name: string) => columns.some((column) => column.name === name && column.numeric);
  const read = (name: string) => (isNumeric(name) ? (row: Row) => row[name] : (row: Row) => String(row[name] ?? "–"));
  // In the query's own order, so that ORDER BY sorts the chart.
  const namesIn = (name: string) => (isNumeric(name) ? undefined : [...new Set(rows.map(read(name)))].map(String));
  const { x, y, colour } = channels;
  const [xNames, yNames] = [namesIn(x), namesIn(y)];
  const paint = colour === null ? ACCENT : { value: read(colour), scale: "color" as const };
  const options = { x: read(x), y: read(y), tip: true };

  const mark = chooseMark(channels, columns, rows);
  const marks: Plot.Markish[] = [];
  if (mark === "bar") {
    marks.push((yNames ? Plot.barX : Plot.barY)(rows, { ...options, fill: paint }));
    marks.push((yNames ? Plot.ruleX : Plot.ruleY)([0]));
  } else if (mark === "line") {
    const series = columns.filter(({ name }) => rows.some((row) => typeof row[name] === "string"));
    const z = (row: Row) => JSON.stringify(series.map(({ name }) => row[name]));
    marks.push(Plot.line(rows, { ...options, z, sort: read(x), stroke: paint, tip: { format: { z: false } } }));
  } else {
    marks.push(Plot.dot(rows, { ...options, fill: paint, fillOpacity: 0.75, r: rows.length > 500 ? 1.5 : 4 }));
  }

  const marginLeft = yNames ? Math.min(width / 2.5, 16 + 7 * (max(yNames, (name) => name.length) ?? 0)) : 48;
  const marginBottom = xNames ? Math.min(120, 30 + 4.5 * (max(xNames, (name) => name.length) ?? 0)) : 40;
  if (yNames)
    marks.push(Plot.axisY({ label: null, tickSize: 0, lineWidth: (marginLeft - 10) / 12, textOverflow: "ellipsis" }));
  if (xNames) marks.push(Plot.axisX({ label: null, tickRotate: -35, lineWidth: 12, textOverflow: "ellipsis" }));
  const namedScale = (domain: string[]): Plot.ScaleOptions => ({
    type: mark === "bar" ? "band" : "point",
    domain,
    grid: mark !== "bar",
  });
  return Plot.plot({
    width,
    height: yNames ? 60 + yNames.length * Math.max(16, Math.min(36, (HEIGHT - 60) / yNames.length)) : HEIGHT,
    marginTop: yNames ? 8 : 28,
    marginLeft,
    marginBottom,
    style: { fontSize: "12px" },
    x: { label: columnTitle(x), ...(xNames ? namedScale(xNames) : { grid: true, nice: true }) },
    y: { label: columnTitle(y), ...(yNames ? namedScale(yNames) : { grid: true, nice: true }) },
    color: colour === null ? undefined : { label: columnTitle(colour), ...colourScale(namesIn(colour)) },
    marks,
  });
}

function colourScale(names: string[] | undefined): Plot.ScaleOptions {
  if (!names) return { type: "linear", scheme: "viridis", legend: true };
  const feet = names.every((name) => FOOT_COLOURS.has(name));
  const range = feet ? names.map((name) => FOOT_COLOURS.get(name)) : undefined;
  return { type: "categorical", domain: names, range, legend: names.length <= MOST_IN_LEGEND };
}
