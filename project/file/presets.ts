import { InputError, UsageError } from "../../core/errors.ts";
import { nearestHint } from "../../core/nearest.ts";
import { PARAMETERS } from "../../locomotion/parameters/parameter-list.ts";
import { checkSettings, type Settings } from "../../locomotion/parameters/parameters.ts";
import { valueAt } from "./edit.ts";
import { PROJECT_FILE, type Project } from "./schema.ts";

export const presetNames = (project: Project, character: string): string[] =>
  Object.keys(valueAt(project, ["characters", character, "presets"]) ?? {});

/** Where a character's tuning, or one of its presets, lies in the project file. */
export const tuningPath = (character: string, preset?: string): string[] =>
  preset === undefined ? ["characters", character, "tuning"] : ["characters", character, "presets", preset];

/** A character's tuning, or one of its presets. Unknown keys are passed over, and a wrong value is an error. */
export function storedSettings(project: Project, character: string, preset?: string): Settings {
  const stored = valueAt(project, tuningPath(character, preset));
  if (preset !== undefined && stored === undefined)
    throw new UsageError(
      `${character} has no preset "${preset}".${nearestHint(preset, presetNames(project, character))}`,
    );
  try {
    const known = Object.entries(stored ?? {}).filter(([key]) => Object.hasOwn(PARAMETERS, key));
    return checkSettings(Object.fromEntries(known));
  } catch (error) {
    const place = preset === undefined ? "the tuning" : `the preset "${preset}"`;
    throw error instanceof InputError
      ? new InputError(`${PROJECT_FILE}: in ${place} of ${character}, ${error.message}`)
      : error;
  }
}
