export { slideChart } from "../../components/charts/slide-chart.ts";
export { unmeasuredHint } from "../../components/clips/library-hints.ts";
export { findingList } from "../../components/overview/finding-list.ts";
export { findingPlayer } from "../../components/overview/finding-player.ts";
export * from "../../components/overview/overview-panels.ts";
export { inputTable, tunedTable } from "../../components/overview/provenance.ts";
export { roleTable } from "../../components/overview/role-table.ts";
export { findingsIn } from "../../components/state/findings.ts";
export { runCourse } from "../../components/state/outcome.ts";
