import { type Table, tableOf } from "../tables/table.ts";
import type { Finding } from "./survey/finding.ts";

const FINDING_COLUMNS = {
  id: "text",
  severity: "text",
  file: "text",
  clip: "text",
  time_s: "number",
  message: "text",
  fix: "text",
  character: "text",
  muted: "text",
  line: "integer",
} as const;

export function findingsTable(findings: readonly Finding[]): Table {
  const rows = findings.map(({ keys, stage, evidence, about, span, joint, removes, ...row }) => ({
    ...row,
    character: row.character || null,
  }));
  return tableOf(FINDING_COLUMNS, rows);
}
