export { cannotDrive } from "../../components/overview/overview-panels.ts";
export { courseSweep } from "../../components/sweep/course-sweep.ts";
export { SWEEP_FIGURES } from "../../components/sweep/figures.ts";
export { sweepPanel } from "../../components/sweep/sweep-view.ts";
export { tuneView } from "../../components/tune/tune-view.ts";
