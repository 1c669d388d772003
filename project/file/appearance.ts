import { valueAt } from "./edit.ts";
import type { Project } from "./schema.ts";

type Stored = NonNullable<Project["characters"]>[string];

/** How a character is dressed and drawn. None of it bears on a measurement of its gait. */
export type Appearance = Pick<Stored, "outfit" | "parts" | "face" | "look">;

export function appearanceOf(project: Project, character: string): Appearance {
  const { outfit, parts, face, look } = (valueAt(project, ["characters", character]) ?? {}) as Stored;
  return { outfit, parts, face, look };
}
