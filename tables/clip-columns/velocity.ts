import { round } from "../../math/numbers.ts";
import { DEGREES } from "../../math/vector.ts";
import type { Column } from "./column.ts";
import { transitionOf } from "./transition-of.ts";

export const root_motion: Column<boolean> = {
  order: 7,
  type: "boolean",
  help: "Whether the clip has root motion, or is in place.",
  settled: true,
  value: ({ clip }) => clip.travels,
};

export const speed_mps: Column<number> = {
  order: 11,
  type: "number",
  help: "The ground speed to move it at: that of its root motion, or how fast its planted feet move back. 0 for a clip known to stay put, and empty where it cannot be told.",
  listed: true,
  settled: true,
  value: ({ measure }) => measure.travel?.speed ?? (measure.stays ? 0 : null),
};

export const heading_deg: Column<number> = {
  order: 12,
  type: "number",
  help: "The direction of travel from the facing: 0 forward, 90 left, 180 back.",
  listed: true,
  settled: true,
  // Straight back is 180, whichever side rounding falls on.
  value: ({ measure: { travel } }) =>
    travel && (round(travel.heading * DEGREES, 1) === -180 ? 180 : travel.heading * DEGREES),
};

export const speed_error_mps: Column<number> = {
  order: 20,
  type: "number",
  help: "How far either way an in-place speed may be out. It is never under 3%.",
  value: ({ measure }) => measure.speedError,
};

export const turn_deg: Column<number> = {
  order: 21,
  type: "number",
  help: "How far the body turns over the clip. Left is positive.",
  settled: true,
  value: (summary, asset) => {
    const turn = (summary.measure.travel ?? transitionOf(summary, asset))?.turn;
    return turn === undefined ? null : turn * DEGREES;
  },
};

export const travel_scale: Column<number> = {
  order: 31,
  type: "number",
  help: "What [retargeting](files.md#characters) multiplies its lengths and speeds by.",
  settled: true,
  value: (_, asset) => asset.scale,
};

export const slope_deg: Column<number> = {
  order: 34,
  type: "number",
  help: "The slope of the ground that it was made for, along its travel. Uphill is positive.",
  settled: true,
  value: ({ measure: { travel } }) => travel && travel.slope * DEGREES,
};

export const distance_m: Column<number> = {
  order: 35,
  type: "number",
  help: "The length of the root's path, seen from above.",
  settled: true,
  value: ({ measure: { travel, stays, distance } }) => (travel || stays ? distance : null),
};

export const speed_low_mps: Column<number> = {
  order: 36,
  type: "number",
  help: "The least that an in-place speed may be.",
  value: ({ measure }) => measure.speedRange?.low ?? null,
};

export const speed_high_mps: Column<number> = {
  order: 37,
  type: "number",
  help: "The most that an in-place speed may be.",
  value: ({ measure }) => measure.speedRange?.high ?? null,
};

export const speed_doubt: Column<string> = {
  order: 38,
  type: "text",
  help: "Where an in-place speed is not known within 5%, [why](measurements.md#doubt).",
  value: ({ measure }) => measure.speedRange?.doubt ?? null,
};
