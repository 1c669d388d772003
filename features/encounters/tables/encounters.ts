import type { Grid } from "../../../core/sweep.ts";
import { gridTable } from "../../../tables/grid.ts";
import { type Columns, type Table, tableOf } from "../../../tables/table.ts";
import { ENCOUNTER_PARAMETERS } from "../model/parameters/parameter-list.ts";
import type { EncounterKey } from "../model/parameters/parameters.ts";
import { REJECTS } from "../model/placing/search.ts";
import type { Log, OutcomeRow, PlacementRow, PlayerRow } from "../model/study/log.ts";
import { summarize } from "../model/study/summary.ts";
import { STUDY_METRICS } from "../model/study/sweep.ts";
import type { EncounterTableName } from "./names.ts";

type ColumnsOf<Row> = Record<keyof Row, Columns[string]>;

const WHOSE = { run: "integer", player: "integer" } as const;
const COUNTS = ["placements", "hits", "searches"];

const SUMMARY_COLUMNS: Columns = Object.fromEntries(
  Object.keys(STUDY_METRICS).map((name) => [name, COUNTS.includes(name) ? "integer" : "number"]),
);

const PLACEMENT_COLUMNS: ColumnsOf<PlacementRow> = {
  ...WHOSE,
  placement: "integer",
  at_min: "number",
  waited_s: "number",
  searches: "integer",
  x: "integer",
  y: "integer",
  z: "integer",
  distance_m: "number",
  depth: "integer",
  score: "number",
  reachable: "boolean",
  flooded: "boolean",
};

const OUTCOME_COLUMNS: ColumnsOf<OutcomeRow> = {
  ...WHOSE,
  placement: "integer",
  at_min: "number",
  hit: "boolean",
  reason: "text",
  state: "text",
  distance_m: "number",
  age_s: "number",
  witness: "integer",
  closest_m: "number",
};

const SEARCH_COLUMNS: Columns = {
  ...WHOSE,
  at_min: "number",
  found: "boolean",
  ended_by: "text",
  admitted: "integer",
  examined: "integer",
  candidates: "integer",
  ...Object.fromEntries(REJECTS.map((reason) => [`rejected_${reason}`, "integer"])),
  time_ms: "number",
};

const PLAYER_COLUMNS: ColumnsOf<PlayerRow> = {
  ...WHOSE,
  cave: "integer",
  hours: "number",
  first_armed_min: "number",
  first_hit_min: "number",
  placements: "integer",
  hits: "integer",
};

const COLUMNS = {
  placements: PLACEMENT_COLUMNS,
  outcomes: OUTCOME_COLUMNS,
  searches: SEARCH_COLUMNS,
  players: PLAYER_COLUMNS,
};

export const encounterTable = (name: EncounterTableName, log: Log): Table =>
  name === "encounters" ? tableOf(SUMMARY_COLUMNS, [summarize(log)]) : tableOf(COLUMNS[name], log[name]);

export const encounterSweepTable = (grid: Grid<EncounterKey>): Table =>
  gridTable(ENCOUNTER_PARAMETERS, grid, SUMMARY_COLUMNS);
