import "../../features/install/page.ts";

export { pageHead } from "../../components/frame/page-head.ts";
export { Playhead } from "../../components/state/playhead.ts";
export { Store } from "../../components/state/store.ts";
