import { InputError } from "../../../core/errors.ts";
import { unknownKey } from "../../../core/parameters.ts";
import { characterMetricsOf } from "../../../locomotion/moveset/moveset.ts";
import { PARAMETERS } from "../../../locomotion/parameters/parameter-list.ts";
import { checkSettings, resolveTuning, type Settings } from "../../../locomotion/parameters/parameters.ts";
import { PROJECT_FILE, type Project } from "../../../project/file/schema.ts";
import type { Subject } from "../../../project/library/subject.ts";
import { ENCOUNTER_PARAMETERS } from "../model/parameter-list.ts";
import { checkEncounterSettings, type EncounterSettings, type Speeds } from "../model/parameters.ts";

/** What `--set`, `--vary` and a link may name: a character's parameters, and the encounter director's. */
export const ALL_PARAMETERS = { ...PARAMETERS, ...ENCOUNTER_PARAMETERS };

export const isEncounterKey = (key: string): boolean => Object.hasOwn(ENCOUNTER_PARAMETERS, key);

export interface SortedSettings {
  tuning: Settings;
  encounters: EncounterSettings;
}

/** Checks values of both kinds, and sorts them. It throws an InputError that names the first that is wrong. */
export function sortSettings(values: Readonly<Record<string, unknown>>): SortedSettings {
  const unknown = Object.keys(values).find((key) => !Object.hasOwn(ALL_PARAMETERS, key));
  if (unknown !== undefined) throw new InputError(unknownKey(ALL_PARAMETERS, unknown));
  const only = (wanted: boolean): Record<string, unknown> =>
    Object.fromEntries(Object.entries(values).filter(([key]) => isEncounterKey(key) === wanted));
  return { tuning: checkSettings(only(false)), encounters: checkEncounterSettings(only(true)) };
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
