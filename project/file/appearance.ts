import type * as z from "zod";
import { PlugPoint } from "../../core/plug-point.ts";
import { valueAt } from "./edit.ts";
import type { Project } from "./schema.ts";

/** How a character is dressed and drawn. None of it bears on a measurement of its gait. Features extend this. */
// biome-ignore lint/suspicious/noEmptyInterface: it is there to be extended
export interface Appearance {}

/** The schemas of those keys, which lie under each character in the project file. A report publishes them. */
export const APPEARANCE = new PlugPoint<z.ZodRawShape>("keys of appearance");

export function appearanceOf(project: Project, character: string): Appearance {
  const keys = APPEARANCE.all.flatMap(Object.keys);
  return Object.fromEntries(keys.map((key) => [key, valueAt(project, ["characters", character, key])]));
}
