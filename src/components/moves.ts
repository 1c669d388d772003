export { casePlayer } from "../../components/moves/case-player.ts";
export { MOVE_FIGURES } from "../../components/moves/figures.ts";
export { moveAnswer, moveGrid, sourceKey } from "../../components/moves/move-grid.ts";
export { MoveStudy } from "../../components/moves/move-study.ts";
export { polarMap } from "../../components/moves/polar-map.ts";
export { cannotDrive } from "../../components/overview/overview-panels.ts";
export { parameterPanel } from "../../components/tune/parameter-panel.ts";
export { speedsPanel } from "../../components/tune/speeds-panel.ts";
