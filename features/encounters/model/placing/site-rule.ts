import type { EncounterTuning } from "../parameters/parameters.ts";
import { type Cave, STONE, WATER } from "../world/cave.ts";
import { CANDIDATE, FLUID, GROUND, HIGH, SHALLOW } from "./search.ts";

/** Where the creature may live: low, well under the surface, on base stone and out of fluid. */
export function siteVerdict(cave: Cave, tuning: EncounterTuning, x: number, y: number, z: number): number {
  if (y >= tuning["director.belowY"]) return HIGH;
  if (cave.surfaceAt(x, z) - y < tuning["director.cover"]) return SHALLOW;
  if (cave.at(x, y - 1, z) !== STONE) return GROUND;
  return cave.at(x, y, z) === WATER ? FLUID : CANDIDATE;
}
