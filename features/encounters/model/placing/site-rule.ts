import type { EncounterTuning } from "../parameters/parameters.ts";
import { type Cave, STONE, WATER } from "../world/cave.ts";
import { CANDIDATE, FLUID, GROUND, HIGH, SHALLOW } from "./search.ts";

/** Where the creature may live: low, well under the surface, on base stone and out of fluid. */
export class SiteRule {
  private readonly below: number;
  private readonly cover: number;

  constructor(
    private readonly cave: Cave,
    tuning: EncounterTuning,
  ) {
    [this.below, this.cover] = [tuning["director.belowY"], tuning["director.cover"]];
  }

  verdictOn(x: number, y: number, z: number): number {
    const { cave } = this;
    if (y >= this.below) return HIGH;
    if (cave.surfaceAt(x, z) - y < this.cover) return SHALLOW;
    if (cave.at(x, y - 1, z) !== STONE) return GROUND;
    return cave.at(x, y, z) === WATER ? FLUID : CANDIDATE;
  }
}
