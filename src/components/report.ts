export { publishHint, reportHead } from "../../components/report/report-head.ts";
export { reportFigures, reportStyle, reportSummary, reportWork } from "../../components/report/report-sections.ts";
export { reportStages } from "../../components/report/report-stages.ts";
export { ReportStudy } from "../../components/report/report-study.ts";
