/** The tables that come from baking. `segments` comes from the probe. */
export const TABLE_NAMES = ["clips", "contacts", "air", "frames", "rigs"] as const;

export type TableName = (typeof TABLE_NAMES)[number];

/** Those of a study of the encounter director. The first is its summary row. */
export const ENCOUNTER_TABLE_NAMES = ["encounters", "placements", "outcomes", "searches", "players"] as const;

export type EncounterTableName = (typeof ENCOUNTER_TABLE_NAMES)[number];
