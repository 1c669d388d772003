/** The slots that a character's clips can fill. */
export const ROLES = ["idle", "walk", "run", "jump", "running-jump", "jump-start", "fall", "land"] as const;

export type Role = (typeof ROLES)[number];
