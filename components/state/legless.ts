import type { Character } from "../../project/library/character.ts";

/** Whether its rig's legs are only placeholders, whose metrics mean nothing. */
export const isLegless = (character: Character | undefined): boolean => character?.puppet?.legs.length === 0;
