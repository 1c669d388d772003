import type { CreatureState } from "../creature.ts";
import type { Reason } from "../outcome.ts";
import type { FillEnd, REJECTS } from "../placing/search.ts";

/** `_min` is in a player's counted minutes, from the start of the run. */
type Whose = { run: number; player: number };

/** One player's part in one run. */
export type PlayerRow = Whose & {
  cave: number;
  hours: number;
  /** null where it never happened. */
  first_armed_min: number | null;
  first_hit_min: number | null;
  placements: number;
  hits: number;
};

export type SearchRow = Whose &
  Record<`rejected_${(typeof REJECTS)[number]}`, number> & {
    at_min: number;
    found: boolean;
    ended_by: FillEnd | null;
    admitted: number;
    examined: number;
    candidates: number;
    /** By the clock, and so the one metric that a seed does not fix. */
    time_ms: number | null;
  };

/** `placement` counts from 0 in each run. */
export type PlacementRow = Whose & {
  placement: number;
  at_min: number;
  /** Counted time since the player was armed, and the searches in it. */
  waited_s: number | null;
  searches: number | null;
  x: number;
  y: number;
  z: number;
  distance_m: number;
  depth: number | null;
  score: number | null;
  /** Whether the explorer could walk there. */
  reachable: boolean;
  flooded: boolean;
};

export type OutcomeRow = Whose & {
  placement: number;
  at_min: number;
  hit: boolean;
  reason: Reason;
  state: CreatureState;
  distance_m: number;
  age_s: number;
  /** Who woke it, and how near they came while it emerged. */
  witness: number | null;
  closest_m: number | null;
};

/** What happened in some runs. Each placement has its outcome at the same index. */
export interface Log {
  players: PlayerRow[];
  searches: SearchRow[];
  placements: PlacementRow[];
  outcomes: OutcomeRow[];
}

/** One log of several, in the order of their runs. */
export function joinLogs(logs: readonly Log[]): Log {
  const all = <Row extends Whose>(rows: (log: Log) => Row[]): Row[] => logs.flatMap(rows).sort((a, b) => a.run - b.run);
  return {
    players: all(({ players }) => players),
    searches: all(({ searches }) => searches),
    placements: all(({ placements }) => placements),
    outcomes: all(({ outcomes }) => outcomes),
  };
}
