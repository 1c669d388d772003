export { encountersView } from "../../features/encounters/view/encounters-view.ts";
