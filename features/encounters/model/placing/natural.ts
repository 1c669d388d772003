import { type EncounterTuning, TICKS } from "../parameters/parameters.ts";
import { CHUNK } from "../play/inhabited.ts";
import type { Cave } from "../world/cave.ts";
import type { Point } from "../world/ray.ts";
import { CANDIDATE } from "./search.ts";
import { siteVerdict } from "./site-rule.ts";

/** Cells tried before it is taken that no site is near. */
const MOST_TRIES = 20_000;

/** Random spawning. Attempts succeed at a measured rate, so only the successes are simulated. */
export class Natural {
  constructor(
    private readonly cave: Cave,
    private readonly tuning: EncounterTuning,
    private readonly random: () => number,
  ) {}

  /** Ticks until the attempts around one player next succeed. */
  wait(): number {
    const rate = this.tuning["natural.attempts"] * this.tuning["natural.success"];
    return Math.ceil((-Math.log(1 - this.random()) * TICKS) / rate);
  }

  /** Any valid site in the chunks around a player; null if no slot is free beside the `living` ones of its own kind. */
  siteNear({ x, z }: Point, living: number): Point | null {
    const { cave, tuning, random } = this;
    if (random() < chanceOfFull(tuning["natural.slots"] - living, tuning["natural.others"])) return null;
    const reach = tuning["natural.reach"];
    const wide = 2 * reach + 1;
    const [west, north] = [Math.floor(x / CHUNK) - reach, Math.floor(z / CHUNK) - reach];
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const i = Math.floor(CHUNK * (west + wide * random()));
      const j = Math.floor(cave.height * random());
      const k = Math.floor(CHUNK * (north + wide * random()));
      if (cave.isFloor(i, j, k) && siteVerdict(cave, tuning, i, j, k) === CANDIDATE) return { x: i, y: j, z: k };
    }
    return null;
  }
}

/** Erlang's loss formula: how often others that come and go at random, `demand` of them on average, fill every slot. */
export function chanceOfFull(slots: number, demand: number): number {
  let chance = 1;
  for (let slot = 1; slot <= slots; slot++) chance = (demand * chance) / (slot + demand * chance);
  return chance;
}
