import { goingsOf } from "../../../locomotion/game/fix/goings.ts";
import { matchOf } from "../../../locomotion/game/fix/matches.ts";
import { canPlay, GamePlayer } from "../../../locomotion/game/play/game-player.ts";
import { settled, steadySlide } from "../../../locomotion/game/play/steady-state.ts";

/** A character going one way, with its slide. */
export function steadyState(set, changed, going) {
  const player = new GamePlayer(set, changed);
  return { ...settled(player, changed, going), slide: steadySlide(player, changed, going) };
}

/** One for each of its paces. */
export const matchesOf = (set, changed = {}) =>
  canPlay(set) ? goingsOf(set).map((named) => matchOf(set, changed, named)) : [];
