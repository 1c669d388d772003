import { createIsland, FLAT, gentleHills, type Island, steepHills, terrace, type World } from "../motor/world.ts";
import type { Moveset } from "../moveset/moveset.ts";
import type { Course } from "./course.ts";

/** The island that suits a character: a few seconds' run from its middle to its shore. */
export function islandFor({ run, rig }: Moveset): Island {
  const radius = Math.max(7 * run.speed, 14 * rig.height);
  return createIsland(radius, gentleHills(radius), terrace(rig));
}

/** Metres from hill to hill on `slopes`: a fox and a giant each take a few strides to cross one. */
export const hillSpacing = ({ run, rig }: Moveset): number => Math.max(2.5 * run.speed, 8 * rig.height);

export function worldOfCourse({ ground }: Course, moveset: Moveset): World {
  if (ground !== "slopes") return ground === "island" ? islandFor(moveset) : FLAT;
  return { ...FLAT, groundHeight: steepHills(hillSpacing(moveset)) };
}
