import type { Moveset } from "../moveset/moveset.ts";
import type { Tuning } from "../parameters/parameters.ts";

/** What to tell a game that plays one gait's clip on its own. Speeds are in m/s. */
export interface Playback {
  role: "walk" | "run";
  /** Move the character at this to play the clip at rate 1. */
  clipSpeed: number;
  gameSpeed: number;
  /** Or keep the game's speed, and play the clip at this rate. */
  rate: number;
}

export function playbackOf(moveset: Moveset, tuning: Tuning): Playback[] {
  return (["walk", "run"] as const).map((role) => {
    const [clipSpeed, gameSpeed] = [moveset[role].speed, tuning[`move.${role}Speed`] * tuning["move.speedScale"]];
    return { role, clipSpeed, gameSpeed, rate: gameSpeed / clipSpeed };
  });
}
