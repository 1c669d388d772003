import { longestAir } from "../../analysis/measure/air.ts";
import { lengthOf } from "../../math/spans.ts";
import type { Column } from "./column.ts";
import { transitionOf } from "./transition-of.ts";

export const air_s: Column<number> = {
  order: 17,
  type: "number",
  help: "The longest time with no foot near the floor.",
  listed: true,
  value: ({ measure }) => {
    const flight = longestAir(measure.air);
    return flight ? lengthOf(flight) : null;
  },
};

export const rise_m: Column<number> = {
  order: 18,
  type: "number",
  help: "How far the hips rise in its longest time in the air, from take-off.",
  value: ({ measure }) => longestAir(measure.air)?.rise ?? null,
};

export const wind_up_s: Column<number> = {
  order: 25,
  type: "number",
  help: "For a jump, the time before it leaves the ground.",
  value: ({ measure }) => measure.jump?.windUp ?? null,
};

export const recovery_s: Column<number> = {
  order: 26,
  type: "number",
  help: "For a jump, the time after it lands.",
  value: ({ measure }) => measure.jump?.recovery ?? null,
};

export const speed_before_mps: Column<number> = {
  order: 27,
  type: "number",
  help: "The ground speed as a start, stop, pivot or turn begins, or before a jump leaves the ground.",
  value: (summary, asset) => (summary.measure.jump ?? transitionOf(summary, asset))?.speedBefore ?? null,
};

export const speed_after_mps: Column<number> = {
  order: 28,
  type: "number",
  help: "The ground speed as a start, stop, pivot or turn ends, or after a jump lands.",
  value: (summary, asset) => (summary.measure.jump ?? transitionOf(summary, asset))?.speedAfter ?? null,
};
