import type { Grid } from "../../../core/sweep.ts";
import { gridTable } from "../../../tables/grid.ts";
import { type Columns, type Table, tableOf } from "../../../tables/table.ts";
import { ENCOUNTER_PARAMETERS } from "../model/parameters/parameter-list.ts";
import type { EncounterKey } from "../model/parameters/parameters.ts";
import { LOG_COLUMNS, type Log } from "../model/study/log.ts";
import { summarize } from "../model/study/summary.ts";
import { STUDY_METRICS } from "../model/study/sweep.ts";
import type { EncounterTableName } from "./names.ts";

const COUNTS = ["placements", "hits", "searches"];

const SUMMARY_COLUMNS: Columns = Object.fromEntries(
  Object.keys(STUDY_METRICS).map((name) => [name, COUNTS.includes(name) ? "integer" : "number"]),
);

export const encounterTable = (name: EncounterTableName, log: Log): Table =>
  name === "encounters" ? tableOf(SUMMARY_COLUMNS, [summarize(log)]) : tableOf(LOG_COLUMNS[name], log[name]);

export const encounterSweepTable = (grid: Grid<EncounterKey>): Table =>
  gridTable(ENCOUNTER_PARAMETERS, grid, SUMMARY_COLUMNS);
