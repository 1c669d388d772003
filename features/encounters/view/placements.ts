import { type Column, type DataTable, dataTable } from "../../../components/controls/data-table.ts";
import type { OutcomeRow, PlacementRow } from "../model/study/log.ts";
import type { Result } from "./simulation.ts";
import { REASON_WORDS } from "./words.ts";

export type Row = PlacementRow & { outcome: OutcomeRow };

const COLUMNS: Column<Row>[] = [
  { label: "Run", unit: "", value: ({ run }) => run, show: ({ run }) => String(run) },
  { label: "At", unit: "min", help: "Time spent exploring in that run", value: ({ at_min }) => at_min },
  { label: "Away", unit: "m", help: "From the player, as it was placed", value: ({ distance_m }) => distance_m },
  { label: "Outcome", value: ({ outcome }) => REASON_WORDS[outcome.reason] },
];

export const placementRows = ({ log }: Result): Row[] =>
  log.placements.map((row, i) => ({ ...row, outcome: log.outcomes[i] }));

export const placementTable = (pick: (row: Row) => void): DataTable<Row> => dataTable("Placements", COLUMNS, pick);
