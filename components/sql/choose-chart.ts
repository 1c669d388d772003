import type { Row } from "../../tables/table.ts";
import type { Column } from "./result.ts";

/** Column names. */
export interface Channels {
  x: string;
  y: string;
  colour: string | null;
}

export type Mark = "bar" | "line" | "dot";

/** As many as the palette tells apart. */
const MOST_COLOURS = 10;
const TIMES = ["time_s", "frame", "step"];

/** A first guess at a chart, which favours the columns selected first. Null where there is nothing to plot. */
export function chooseChannels(columns: Column[], rows: Row[]): Channels | null {
  const filled = columns.filter(({ name }) => rows.some((row) => row[name] !== null));
  const numbers = filled.filter((column) => column.numeric).map(({ name }) => name);
  const labels = filled.filter((column) => !column.numeric).map(({ name }) => name);
  const time = TIMES.find((name) => numbers.includes(name));
  const [first, second] = numbers.filter((name) => !TIMES.includes(name));
  if (first === undefined) return null;

  const distinct = (name: string) => new Set(rows.map((row) => row[name])).size;
  const colourBesides = (axis?: string) => {
    const fit = labels.filter((name) => name !== axis && distinct(name) > 1 && distinct(name) <= MOST_COLOURS);
    // Beside an axis of names, a colour that differs on every row adds nothing.
    const grouping = fit.filter((name) => axis === undefined || name === "gait" || distinct(name) < rows.length);
    return fit.includes("foot") ? "foot" : (grouping[0] ?? null);
  };
  if (time) return { x: time, y: first, colour: colourBesides() };
  if (second !== undefined && (filled[0].numeric || labels.length === 0))
    return { x: first, y: second, colour: colourBesides() };
  if (labels.length === 0) return null;
  const label = labels.includes("clip") ? "clip" : labels[0];
  return { x: first, y: label, colour: colourBesides(label) };
}

/** Lines over time, bars where each name has one value, and dots otherwise, since stacked bars would show a sum. */
export function chooseMark({ x, y }: Channels, columns: Column[], rows: Row[]): Mark {
  const isNumeric = (name: string) => columns.some((column) => column.name === name && column.numeric);
  if (isNumeric(x) === isNumeric(y)) return isNumeric(x) && TIMES.includes(x) ? "line" : "dot";
  const label = isNumeric(x) ? y : x;
  return new Set(rows.map((row) => row[label])).size === rows.length ? "bar" : "dot";
}
