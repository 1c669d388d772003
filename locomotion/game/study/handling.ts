import { best, norm, wrapAngle } from "../../../math/numbers.ts";
import { RATE, STEP } from "../../motor/input.ts";
import type { Changed } from "../formula.ts";
import type { GameSet } from "../game-set.ts";
import { GamePlayer } from "../play/game-player.ts";
import { paceNames } from "../play/paces.ts";
import { type Going, inputOf, settled } from "../play/steady-state.ts";

/** How soon a game's character answers the stick at its fastest pace, in seconds. null for what it never does. */
export type Handling = Record<"start_s" | "stop_s" | "turn_s", number | null>;

/** Eased values never quite arrive, so each is timed to this fraction of the way. */
const ARRIVED = 0.9;
const LONGEST_S = 10;

export function handlingOf(set: GameSet, changed: Changed): Handling {
  const player = new GamePlayer(set, changed);
  const { root } = player.request;
  const speedAt = (pace: string): number => settled(player, changed, { pace }).ground.speed;
  const pace = best(paceNames(set.character), speedAt) ?? "walk";
  const top = speedAt(pace);
  const time = (from: Going, to: Going, arrived: () => boolean): number | null => {
    const input = inputOf(to);
    player.restart(changed, inputOf(from), pace);
    for (let steps = 0; top > 0 && steps < LONGEST_S * RATE; steps++) {
      player.advance(input, pace);
      if (arrived()) return steps * STEP;
    }
    return null;
  };
  const [standing, ahead] = [{ pace, stick: 0 }, { pace }];
  const turned = (): boolean => Math.abs(wrapAngle(root.yaw)) >= ARRIVED * Math.PI;
  return {
    start_s: time(standing, ahead, () => norm(root.vx, root.vz) >= ARRIVED * top),
    stop_s: time(ahead, standing, () => norm(root.vx, root.vz) <= (1 - ARRIVED) * top),
    turn_s: set.character.movement.facing === "aim" ? null : time(ahead, { pace, heading: Math.PI }, turned),
  };
}
