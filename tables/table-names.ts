/** The tables that come from baking. `segments` comes from the probe. */
export const TABLE_NAMES = ["clips", "contacts", "air", "frames", "rigs"] as const;

export type TableName = (typeof TABLE_NAMES)[number];
