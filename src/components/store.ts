import "../../features/install/page.ts";

export { figureButton } from "../../components/figure/note-button.ts";
export { pageHead } from "../../components/frame/page-head.ts";
export { watch } from "../../components/reactive.ts";
export { load } from "../../components/state/open-store.ts";
export { painted } from "../../components/state/painted.ts";
export { Playhead } from "../../components/state/playhead.ts";
export { Store } from "../../components/state/store.ts";
