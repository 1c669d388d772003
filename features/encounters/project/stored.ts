import { InputError } from "../../../core/errors.ts";
import type { Value } from "../../../core/parameters.ts";
import { characterMetricsOf } from "../../../locomotion/moveset/moveset.ts";
import { resolveTuning } from "../../../locomotion/parameters/parameters.ts";
import { PROJECT_FILE, type Project } from "../../../project/file/schema.ts";
import type { Subject } from "../../../project/library/subject.ts";
import {
  checkEncounterSettings,
  type EncounterKey,
  type EncounterSettings,
  type Speeds,
} from "../model/parameters/parameters.ts";

declare module "../../../project/file/schema.ts" {
  interface Sections {
    /** With this section, even an empty one, the Encounters page is listed. */
    encounters?: Partial<Record<EncounterKey, Value>>;
  }
}

/** The project file's `encounters` section. A wrong value is an error. */
export function storedEncounters({ encounters = {} }: Project): EncounterSettings {
  try {
    return checkEncounterSettings(encounters);
  } catch (error) {
    throw error instanceof InputError ? inSection(error) : error;
  }
}

export const inSection = ({ message }: Error): InputError =>
  new InputError(`${PROJECT_FILE}: in encounters, ${message}`);

/** What the character walks and runs at, as tuned; undefined if it does neither. */
export function speedsOf({ character, settings }: Subject): Speeds | undefined {
  const moveset = character.moveset(settings);
  if (!moveset) return undefined;
  const tuning = resolveTuning(characterMetricsOf(moveset), settings);
  const scale = tuning["move.speedScale"];
  return { walk: scale * tuning["move.walkSpeed"], run: scale * tuning["move.runSpeed"] };
}
