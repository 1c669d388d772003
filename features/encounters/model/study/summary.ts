import { group, mean, sum } from "d3-array";
import type { Log } from "./log.ts";

/** Times are means, over the players to whom it happened. null is what never did. */
export type Summary = {
  hours: number;
  placements: number;
  hits: number;
  hit_rate: number | null;
  first_armed_min: number | null;
  first_hit_min: number | null;
  /** The 95% interval of the hit rate. */
  hit_rate_low: number | null;
  hit_rate_high: number | null;
  hits_per_hour: number;
  between_hits_min: number | null;
  /** Of the players, those who met one in their run. */
  met_share: number;
  searches: number;
  /** Cells that a search examines. */
  examined: number | null;
};

/** Of those that are not null. */
const meanOf = (values: readonly (number | null)[]): number | null => mean(values) ?? null;

export function summarize(log: Log): Summary {
  const { players, searches, placements } = log;
  const [hours, hits] = [sum(players, (each) => each.hours), sum(players, (each) => each.hits)];
  const [low, high] = placements.length > 0 ? wilsonInterval(hits, placements.length) : [null, null];
  return {
    hours,
    placements: placements.length,
    hits,
    hit_rate: placements.length > 0 ? hits / placements.length : null,
    first_armed_min: meanOf(players.map((each) => each.first_armed_min)),
    first_hit_min: meanOf(players.map((each) => each.first_hit_min)),
    hit_rate_low: low,
    hit_rate_high: high,
    hits_per_hour: hits / hours,
    between_hits_min: meanOf(gapsBetweenHits(log)),
    met_share: sum(players, (each) => Number(each.hits > 0)) / players.length,
    searches: searches.length,
    examined: meanOf(searches.map((each) => each.examined)),
  };
}

/** Wilson's 95% interval, which holds for rates near 0 and 1 too. */
export function wilsonInterval(hits: number, tries: number): [number, number] {
  const z = 1.96;
  const [middle, spread] = [hits + z ** 2 / 2, z * Math.sqrt((hits * (tries - hits)) / tries + z ** 2 / 4)];
  return [Math.max(0, (middle - spread) / (tries + z ** 2)), Math.min(1, (middle + spread) / (tries + z ** 2))];
}

/** For each of the log's players, the counted minutes of their hits, in order. */
function hitTimes({ players, outcomes }: Log): number[][] {
  const hits = group(
    outcomes.filter(({ hit }) => hit),
    ({ run }) => run,
    ({ player }) => player,
  );
  return players.map(({ run, player }) =>
    (hits.get(run)?.get(player) ?? []).map(({ at_min }) => at_min).sort((a, b) => a - b),
  );
}

/** In counted minutes. A gap that outlasts its run is not seen, so long ones are under-counted. */
export const gapsBetweenHits = (log: Log): number[] =>
  hitTimes(log).flatMap((times) => times.slice(1).map((time, i) => time - times[i]));

/** The chance of a hit in a sitting: in a new world, and starting at any moment of a run. null where no run is that long. */
export function chancesInSittings(
  log: Log,
  lengths: readonly number[],
): { minutes: number; first: number | null; any: number | null }[] {
  const all = hitTimes(log).map((times, i) => ({ times, end: 60 * log.players[i].hours }));
  return lengths.map((minutes) => {
    const runs = all.filter(({ end }) => end >= minutes - 1e-6);
    const first = meanOf(runs.map(({ times }) => Number(times[0] <= minutes)));
    // A sitting is empty where it fits between two hits.
    const empty = runs.flatMap(({ times, end }) =>
      [...times, end].map((time, i) => Math.max(0, Math.min(time, end) - (times[i - 1] ?? 0) - minutes)),
    );
    const starts = sum(runs.map(({ end }) => end - minutes));
    return { minutes, first, any: starts > 1e-6 ? 1 - sum(empty) / starts : first };
  });
}
