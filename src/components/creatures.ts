export { creatureCards } from "../../features/creatures/view/creature-cards.ts";
export { creaturePicker } from "../../features/creatures/view/creature-picker.ts";
export { creatureView } from "../../features/creatures/view/creature-view.ts";
export { animatorPanel, noCreatures } from "../../features/creatures/view/panels.ts";
export { Roster } from "../../features/creatures/view/roster.ts";
