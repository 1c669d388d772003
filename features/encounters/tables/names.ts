/** Those of a study of the encounter director. The first is its summary row. */
export const ENCOUNTER_TABLE_NAMES = ["encounters", "placements", "outcomes", "searches", "players"] as const;

export type EncounterTableName = (typeof ENCOUNTER_TABLE_NAMES)[number];

/** The summary's columns that a terminal shows. */
export const BRIEF_SUMMARY = "hours placements hits hit_rate first_armed_min first_hit_min hits_per_hour".split(" ");
