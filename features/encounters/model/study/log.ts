import type { RowOf } from "../../../../tables/table.ts";
import type { Reason } from "../outcome.ts";
import { type FillEnd, REJECTS } from "../placing/search.ts";

const WHOSE = { run: "integer", player: "integer" } as const;

const REJECTED = Object.fromEntries(REJECTS.map((reason) => [`rejected_${reason}`, "integer"]));

/** `_min` is in a player's counted minutes, from the start of the run. `placement` counts from 0 in each run. */
export const LOG_COLUMNS = {
  /** One player's part in one run. */
  players: {
    ...WHOSE,
    cave: "integer",
    hours: "number",
    first_armed_min: "number",
    first_hit_min: "number",
    placements: "integer",
    hits: "integer",
  },
  searches: {
    ...WHOSE,
    at_min: "number",
    found: "boolean",
    ended_by: "text",
    admitted: "integer",
    examined: "integer",
    candidates: "integer",
    ...(REJECTED as Record<`rejected_${(typeof REJECTS)[number]}`, "integer">),
    /** By the clock, and so the one metric that a seed does not fix. */
    time_ms: "number",
  },
  placements: {
    ...WHOSE,
    placement: "integer",
    at_min: "number",
    /** Counted time since the player was armed, and the searches in it. */
    waited_s: "number",
    searches: "integer",
    x: "integer",
    y: "integer",
    z: "integer",
    distance_m: "number",
    depth: "integer",
    score: "number",
    /** Whether the explorer could walk there. */
    reachable: "boolean",
    flooded: "boolean",
  },
  outcomes: {
    ...WHOSE,
    placement: "integer",
    at_min: "number",
    hit: "boolean",
    reason: "text",
    state: "text",
    distance_m: "number",
    age_s: "number",
    /** Who woke it, and how near they came while it emerged. */
    witness: "integer",
    closest_m: "number",
  },
} as const;

type Rows = { [Name in keyof typeof LOG_COLUMNS]: RowOf<(typeof LOG_COLUMNS)[Name]> };
/** Those columns are null where it never happened, or does not apply. */
type Nullable<Row, Key extends keyof Row> = Omit<Row, Key> & { [Each in Key]: Row[Each] | null };

export type PlayerRow = Nullable<Rows["players"], "first_armed_min" | "first_hit_min">;
export type SearchRow = Nullable<Rows["searches"], "ended_by" | "time_ms"> & { ended_by: FillEnd | null };
export type PlacementRow = Nullable<Rows["placements"], "waited_s" | "searches" | "depth" | "score">;
export type OutcomeRow = Nullable<Rows["outcomes"], "witness" | "closest_m"> & { reason: Reason };

/** What happened in some runs. Each placement has its outcome at the same index. */
export interface Log {
  players: PlayerRow[];
  searches: SearchRow[];
  placements: PlacementRow[];
  outcomes: OutcomeRow[];
}

/** One log of several, in the order of their runs. */
export function joinLogs(logs: readonly Log[]): Log {
  const inOrder = <Row extends { run: number }>(rows: Row[]): Row[] => rows.sort((a, b) => a.run - b.run);
  return {
    players: inOrder(logs.flatMap((log) => log.players)),
    searches: inOrder(logs.flatMap((log) => log.searches)),
    placements: inOrder(logs.flatMap((log) => log.placements)),
    outcomes: inOrder(logs.flatMap((log) => log.outcomes)),
  };
}
