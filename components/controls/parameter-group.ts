import { capitalized } from "../../core/format.ts";
import type { Parameter } from "../../core/parameters.ts";

/** The controller's own groups, in the order of Tune's panel. */
export const GROUP_TITLES: Record<string, string> = {
  feet: "Feet",
  jump: "Jump",
  turn: "Turning",
  move: "Your game's movement",
  blend: "Blend",
  response: "Jump response",
  ballistic: "Ballistic jump",
  fade: "Transitions",
  transition: "Starts, stops and turns",
};

export const groupOf = (key: string, { group }: Pick<Parameter, "group">): string => group ?? key.split(".")[0];

export const groupTitle = (group: string): string => GROUP_TITLES[group] ?? capitalized(group);
