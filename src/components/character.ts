export { characterView } from "../../components/character/character-view.ts";
