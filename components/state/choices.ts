import type { Keep } from "../../locomotion/game/fix/propose-fix.ts";
import type { Key, Settings } from "../../locomotion/parameters/parameters.ts";
import type { Targets } from "../../locomotion/tuner/feel.ts";

/** What this tab is looking at. None of it is saved or undone. It lasts from page to page, until the tab closes. */
export interface Choices {
  character?: string;
  /** On the Game page: the character's object in the game, and what its fix keeps, which is null for no fix. */
  gameCharacter?: string;
  keep?: Keep | null;
  /** On the Report page: `game`, `defaults` or a preset. */
  against?: string;
  /** The id of the clip being looked at. */
  clip?: string;
  /** The name of a built-in course, or of one of the project's. */
  course?: string;
  /** The values that the present ones are compared with, and whose they are. */
  rival?: { character: string; name: string; settings: Settings };
  /** What was last typed into the auto-tuner, and into the Sweep page. */
  tuner?: { character: string; targets: Targets; pins: Key[]; seed: number };
  sweep?: SweepChoice;
  /** The command's `--character` and `--set` that this tab has taken, as JSON. */
  flags?: string;
}

/** An axis without ends covers its slider's range. */
export interface AxisChoice {
  key: string;
  from?: number;
  to?: number;
  count?: number;
}

export interface SweepChoice {
  x: AxisChoice;
  y: AxisChoice | null;
  metric: string;
  lines: boolean;
}
