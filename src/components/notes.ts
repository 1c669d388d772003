// "gaitbench/notes": all that a note can import from us. Users' notes depend on it, so it only ever grows.

import "../../features/install/page.ts";

export { chart, showTable } from "../../components/notebook/figures.ts";
export { gameSliders, slider } from "../../components/notebook/slider.ts";
export { gameStage, stage } from "../../components/notebook/stage.ts";
export { table, tuning } from "../../components/notebook/table.ts";
