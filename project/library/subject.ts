import type { Settings } from "../../locomotion/parameters/parameters.ts";
import type { Character } from "./character.ts";

/** A character with the settings that it is measured under. */
export interface Subject {
  character: Character;
  settings: Settings;
}

/** Pairs them, with the character's clips made for those settings where they depend on them. */
export const subjectFor = (character: Character, settings: Settings): Subject => ({
  character: character.under(settings),
  settings,
});
