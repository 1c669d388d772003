import type { Creature } from "./creature.ts";
import { type EncounterTuning, TICKS } from "./parameters/parameters.ts";
import type { Player } from "./play/player.ts";
import { distanceBetween } from "./world/ray.ts";

/** `left` is a change of world. All but the first are misses. */
export const REASONS = ["hit", "dead", "left", "lease", "distance"] as const;

export type Reason = (typeof REASONS)[number];

/** How a placement for `owner` has ended, or null while it is pending. A natural spawn is nobody's, and has no lease. */
export function outcomeOf(
  creature: Creature,
  owner: Player,
  players: readonly Player[],
  tick: number,
  tuning: EncounterTuning,
): Reason | null {
  if (creature.isDead(tick)) return "dead";
  if (creature.witness) return "hit";
  if (tuning["director.rule"] === "natural") {
    if (players.every(({ place }) => place === "elsewhere")) return "left";
    return isAlone(creature, players, tuning["natural.despawnRange"]) ? "distance" : null;
  }
  if (owner.place === "elsewhere") return "left";
  if (tick - creature.born >= tuning["director.lease"] * TICKS) return "lease";
  return distanceBetween(creature, owner) >= tuning["director.abandonRange"] ? "distance" : null;
}

export const isAlone = (creature: Creature, players: readonly Player[], range: number): boolean =>
  players.every((player) => player.place === "elsewhere" || distanceBetween(creature, player) >= range);
