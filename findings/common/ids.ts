/** Only a comparison with a baseline gives these. */
export const BASELINE_IDS = ["regression", "clip-gone", "clip-new"] as const;

/** Project files and scripts refer to these, so they never change. */
export const FINDING_IDS = [
  "unreadable-file",
  "budget",
  "suspect-units",
  "skeleton-mismatch",
  "game-speed",
  "loop-pop",
  "doubled-closing-key",
  "missing-closing-key",
  "foot-slide",
  "feet-above-floor",
  "feet-under-floor",
  "drift",
  "limp",
  "out-of-phase",
  "height-jump",
  "slow-wind-up",
  "missing-role",
  "flipped-quaternions",
  "in-place",
  "worst-transition",
  "empty-face",
  "face-off-canvas",
  "texture-size",
  "holes-without-scissor",
  "unknown-role",
  "feet-off-floor",
  "limb-backwards",
  "unused-mute",
  "unused-budget",
  ...BASELINE_IDS,
] as const;

export type FindingId = (typeof FINDING_IDS)[number];
