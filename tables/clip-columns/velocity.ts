import { round } from "../../math/numbers.ts";
import { DEGREES } from "../../math/vector.ts";
import type { Column } from "./column.ts";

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
  help: "From root motion, or from how fast planted feet move back. 0 for a clip known to stay put, and null where it cannot be told.",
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
  help: "How far the body turns over the clip.",
  settled: true,
  value: ({ measure: { travel } }) => travel && travel.turn * DEGREES,
};

export const travel_scale: Column<number> = {
  order: 31,
  type: "number",
  help: "What [retargeting](files.md#characters) multiplies its lengths and speeds by.",
  settled: true,
  value: (_, asset) => asset.scale,
};
