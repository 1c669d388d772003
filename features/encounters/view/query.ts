import type { QueryTables } from "../../../components/state/query-tables.ts";

export const ENCOUNTER_QUERIES: QueryTables = {
  descriptions: {
    encounters: "The summary of the encounter director's study, in one row.",
    placements: "Each creature that the director placed.",
    outcomes: "How each placement ended. Join it to them on run and placement.",
    searches: "Each search for a site: its cost, and its rejects by reason.",
    players: "Each simulated player's run.",
    encounter_sweep: "The last sweep on the Encounters page: a row per combination.",
  },
  examples: [
    {
      title: "Hit rate by distance",
      needs: "placements",
      sql: `-- How often a creature is met, by how far from the player it was placed.
SELECT 2 * floor(placements.distance_m / 2) AS placed_m, avg(hit::INTEGER) AS hit_rate, count(*) AS placements
FROM placements JOIN outcomes USING (run, placement)
GROUP BY ALL ORDER BY placed_m`,
    },
  ],
  tables: async (store) => (store.project.encounters ? (await import("./tables.ts")).encounterTables(store) : []),
};
