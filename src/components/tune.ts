export { cannotDrive } from "../../components/overview/overview-panels.ts";
export { TUNE_FIGURES } from "../../components/tune/figures.ts";
export { parameterPanel } from "../../components/tune/parameter-panel.ts";
export { presetBar } from "../../components/tune/preset-bar.ts";
export { resultTabs } from "../../components/tune/result-tabs.ts";
export { fallbackHint, tuneView } from "../../components/tune/tune-view.ts";
