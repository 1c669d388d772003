import { range } from "../../../../math/numbers.ts";
import { seededRandom } from "../../../../math/random.ts";
import type { Opening } from "../budget.ts";
import { Director, type Listener } from "../director.ts";
import { ENCOUNTER_KEYS, type EncounterTuning, TICKS } from "../parameters/parameters.ts";
import { Explorer } from "../play/explorer.ts";
import { Inhabited } from "../play/inhabited.ts";
import { generateCave } from "../world/generate-cave.ts";
import { Routes } from "../world/routes.ts";

/** All that a simulation's results depend on. It is plain data. */
export interface Study {
  tuning: EncounterTuning;
  /** Counted hours, over all players. */
  hours: number;
  seed: number;
}

const CAVE_KEYS = ENCOUNTER_KEYS.filter((key) => key.startsWith("cave.") && key !== "cave.count");
const [CAVES, STARTS, PLAYERS, DIRECTOR, OPENINGS] = range(5);
/** Steps by the plastic number's inverse powers cover a square evenly. */
const [ACROSS, DOWN] = [0.7548776662466927, 0.5698402909980532];

/** The caves of the latest study, by index, since they take longer to make than a run takes. */
let kept = { key: "", routes: [] as Routes[] };

/** The runs of a study. Each is independent, so they can be done anywhere and in any order. */
export function runsOf({ tuning, hours }: Study): number[] {
  return range(Math.max(1, Math.ceil((3600 * hours) / (tuning["run.players"] * tuning["run.length"]) - 1e-9)));
}

/** The counted ticks that each player has in a run. The last run takes what is left. */
export function quotaOf({ tuning, hours }: Study, run: number): number {
  const length = tuning["run.length"];
  return TICKS * Math.min(length, (3600 * hours) / tuning["run.players"] - run * length);
}

export const caveOf = ({ tuning }: Study, run: number): number => run % tuning["cave.count"];

export function routesOf(study: Study, run: number): Routes {
  const [key, index] = [JSON.stringify([study.seed, CAVE_KEYS.map((each) => study.tuning[each])]), caveOf(study, run)];
  if (kept.key !== key) kept = { key, routes: [] };
  kept.routes[index] ??= new Routes(generateCave(seedOf(study.seed, CAVES, index), study.tuning));
  return kept.routes[index];
}

/** Sets up one run. The explorers' paths do not depend on the director, so every rule meets the same ones. */
export function directorOf(study: Study, run: number, listener: Listener): Director {
  const { tuning, seed } = study;
  const routes = routesOf(study, run);
  const inhabited = new Inhabited(tuning["director.inhabitedReach"]);
  const start = seedOf(seed, STARTS, run) % routes.waypoints.length;
  const players = range(tuning["run.players"]).map(
    (player) => new Explorer(routes, inhabited, tuning, seededRandom(seedOf(seed, PLAYERS, run, player)), start),
  );
  const openings = players.map((_, player) => openingOf(seed, run * players.length + player));
  const world = { cave: routes.cave, inhabited, players, openings };
  return new Director(world, tuning, seedOf(seed, DIRECTOR, run), quotaOf(study, run), listener);
}

/**
 * Each is uniform, and a study's are spread evenly from a random start. Drawn independently, the mean wait of 100
 * players would stray by 1.3 minutes from seed to seed, and hide a smaller change that a slider made.
 */
function openingOf(seed: number, nth: number): Opening {
  const start = seededRandom(seedOf(seed, OPENINGS));
  return [(start() + nth * ACROSS) % 1, (start() + nth * DOWN) % 1];
}

const seedOf = (...path: number[]): number => path.reduce((seed, part) => seededRandom(seed ^ part)() * 2 ** 32, 0);
