export { reportFigure } from "../../components/report/figures.ts";
export { publishHint, reportHead } from "../../components/report/report-head.ts";
export { reportStages } from "../../components/report/report-stages.ts";
export { ReportStudy } from "../../components/report/report-study.ts";
