import type { Column } from "./column.ts";

export const loop: Column<boolean> = {
  order: 6,
  type: "boolean",
  help: "Whether it loops. A clip that ends as it starts is still a one-shot if it leaps once, or is one action on the spot.",
  listed: true,
  settled: true,
  value: ({ clip }) => clip.loop,
};

export const duration_s: Column<number> = {
  order: 8,
  type: "number",
  help: "From its first key to its last: 32 keys at 30 fps, the last repeating the first, last 31/30 s.",
  listed: true,
  settled: true,
  value: ({ clip }) => clip.duration,
};

export const fps: Column<number> = {
  order: 9,
  type: "number",
  help: "Frames a second, as it was keyed. Extra keys between frames do not count.",
  settled: true,
  value: ({ clip }) => clip.fps,
};

export const seam: Column<string> = {
  order: 24,
  type: "text",
  help: "`closed` where the last key repeats the first, `wrapped` where that key was missing and has been added, and `open` where the ends do not meet.",
  settled: true,
  value: ({ clip }) => clip.seam,
};

export const cycle_from_s: Column<number> = {
  order: 29,
  type: "number",
  help: "For a take that does not loop, the start of the cycle that would loop best.",
  value: ({ suggested }) => suggested?.from ?? null,
};

export const cycle_to_s: Column<number> = {
  order: 30,
  type: "number",
  help: "The end of that cycle.",
  value: ({ suggested }) => suggested?.to ?? null,
};
