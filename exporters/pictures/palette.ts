import type { Side } from "../../animation/rig.ts";

/** Blue and orange stay apart for colour-blind readers. */
export const SIDE_COLOURS: Record<Side, string> = { left: "#4269d0", right: "#e8833a" };

export const ACCENT = "#1f9e89";
export const MUTED = "#9498a0";
export const FLAGGED = "#d9534a";
