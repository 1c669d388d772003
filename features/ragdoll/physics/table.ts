import { type Columns, type Row, type Table, tableOf } from "../../../tables/table.ts";

const HIT_COLUMNS: Columns = {
  segment: "text",
  thrown_s: "number",
  aimed_at: "text",
  part: "text",
  hit_s: "number",
  impulse_ns: "number",
  deflection_deg: "number",
  recovery_s: "number",
  past_limit_deg: "number",
};

/** One row for each throw of a course. */
export const hitsTable = (throws: readonly Row[]): Table => tableOf(HIT_COLUMNS, throws);
