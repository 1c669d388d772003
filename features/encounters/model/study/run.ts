import { InputError } from "../../../../core/errors.ts";
import type { Creature } from "../creature.ts";
import type { Listener, Seat } from "../director.ts";
import { minutesOf, TICKS } from "../parameters/parameters.ts";
import type { Search } from "../placing/search.ts";
import { WATER } from "../world/cave.ts";
import { distanceBetween } from "../world/ray.ts";
import { joinLogs, type Log, type PlayerRow, type SearchRow } from "./log.ts";
import { caveOf, directorOf, quotaOf, routesOf, runsOf, type Study } from "./study.ts";

/** Milliseconds, for the time that each search takes. */
export type Clock = () => number;

/** For each player and counted hour. Each is a row of the log, so a study with more would outgrow the memory. */
const MOST_SEARCHES = 20_000;

/**
 * Simulates some of a study's runs, or all.
 *
 * @example
 * summarize(runStudy({ tuning: resolveEncounters({ "director.rule": "hidden" }), hours: 300, seed: 1 }));
 */
export function runStudy(study: Study, runs: readonly number[] = runsOf(study), clock?: Clock): Log {
  return joinLogs(runs.map((run) => logOf(study, run, clock)));
}

function logOf(study: Study, run: number, clock?: Clock): Log {
  const routes = routesOf(study, run);
  const log: Log = { players: [], searches: [], placements: [], outcomes: [] };
  const creatures: Creature[] = [];
  const tries: number[] = [];
  const quota = quotaOf(study, run);
  const mostSearches = MOST_SEARCHES * study.tuning["run.players"] * Math.max(1, minutesOf(quota) / 60);

  const listener: Listener = {
    searching(seat, perform) {
      const before = clock?.() ?? 0;
      const search = perform();
      const time_ms = clock ? clock() - before : null;
      if (log.searches.length >= mostSearches) throw tooManySearches(study, run);
      log.searches.push(searchRowOf(run, seat, search, time_ms));
      tries[seat.index] = (tries[seat.index] ?? 0) + 1;
      return search;
    },
    placed(seat, creature, search) {
      const { x, y, z } = creature;
      const fill = search?.end ? search : null;
      log.placements.push({
        run,
        player: seat.index,
        at_min: minutesOf(seat.player.counted),
        placement: creatures.push(creature) - 1,
        waited_s: search && (seat.player.counted - seat.budget.armedAt) / TICKS,
        searches: search && tries[seat.index],
        x,
        y,
        z,
        distance_m: distanceBetween(creature, seat.player),
        depth: fill?.depth[fill.site] ?? null,
        score: fill?.score[fill.site] ?? null,
        reachable: routes.reaches(x, y, z),
        flooded: routes.cave.at(x, y, z) === WATER,
      });
      tries[seat.index] = 0;
    },
    ended(seat, creature, reason) {
      const placement = creatures.lastIndexOf(creature);
      const witness = director.seats.findIndex(({ player }) => player === creature.witness);
      log.outcomes[placement] = {
        run,
        player: seat.index,
        at_min: minutesOf(seat.player.counted),
        placement,
        hit: reason === "hit",
        reason,
        state: creature.state,
        distance_m: distanceBetween(creature, seat.player),
        age_s: (director.tick - creature.born) / TICKS,
        witness: witness < 0 ? null : witness,
        closest_m: null,
      };
    },
  };
  const director = directorOf(study, run, listener);
  const armed = director.seats.map(({ budget }) => budget.armedAt);
  while (!director.finished) director.step(director.nextTick());

  // A hit is judged while the creature is still emerging.
  for (const [i, { witness, closest }] of creatures.entries()) if (witness) log.outcomes[i].closest_m = closest;
  log.players = armed.map((armedAt, player): PlayerRow => {
    const own = log.outcomes.filter((outcome) => outcome.player === player);
    const hits = own.filter(({ hit }) => hit).map(({ at_min }) => at_min);
    return {
      run,
      player,
      cave: caveOf(study, run),
      hours: minutesOf(quota) / 60,
      first_armed_min: study.tuning["director.rule"] !== "natural" && armedAt <= quota ? minutesOf(armedAt) : null,
      first_hit_min: hits.length > 0 ? Math.min(...hits) : null,
      placements: own.length,
      hits: hits.length,
    };
  });
  return log;
}

const tooManySearches = ({ tuning }: Study, run: number): InputError =>
  new InputError(
    `Run ${run} needs over ${MOST_SEARCHES} searches for a player's hour. Raise director.searchEvery (${tuning["director.searchEvery"]}), or loosen the rules for a site.`,
  );

/** Written out in full: a row that gains its keys one by one is many times slower to make, and larger. */
function searchRowOf(run: number, { index, player }: Seat, search: Search, time_ms: number | null): SearchRow {
  // In the order of `REJECTS`.
  const [trail, inhabited, overhead, floor, high, shallow, ground, fluid, view] = search.rejects;
  return {
    run,
    player: index,
    at_min: minutesOf(player.counted),
    found: search.site >= 0,
    ended_by: search.end,
    admitted: search.count,
    examined: search.examined,
    candidates: search.candidates,
    time_ms,
    rejected_trail: trail,
    rejected_inhabited: inhabited,
    rejected_overhead: overhead,
    rejected_floor: floor,
    rejected_high: high,
    rejected_shallow: shallow,
    rejected_ground: ground,
    rejected_fluid: fluid,
    rejected_view: view,
  };
}
