import { kindOf } from "../../analysis/measure/kind.ts";
import type { Column } from "./column.ts";

export const kind: Column<string> = {
  order: 32,
  type: "text",
  help: "What sort of move it is: `idle`, `cycle`, `start`, `stop`, `pivot` (a reversal on the move), `turn` (on the spot), `jump`, `fall`, `land` or `other`.",
  listed: true,
  value: ({ measure, clip }, { rig, hints }) => kindOf(measure, clip, rig, hints),
};

export const stance: Column<string> = {
  order: 33,
  type: "text",
  help: "`stand`, `crouch` or `prone`.",
  settled: true,
  value: ({ measure }) => measure.stance,
};
