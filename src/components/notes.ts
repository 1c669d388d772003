// "gaitbench/notes": all that a note can import from us. Users' notes depend on it, so it only ever grows.

import "../../features/install/page.ts";

export { chart } from "../../components/notebook/chart.ts";
export { slider } from "../../components/notebook/slider.ts";
export { stage } from "../../components/notebook/stage.ts";
export { table, tuning } from "../../components/notebook/table.ts";
