import { UsageError } from "../../core/errors.ts";
import { nearestHint } from "../../core/nearest.ts";
import type { Settings } from "../../locomotion/parameters/parameters.ts";
import { presetNames, storedSettings } from "../../project/file/presets.ts";
import { PROJECT_FILE, type Project } from "../../project/file/schema.ts";

export const [GAME, DEFAULTS] = ["game", "defaults"];

/** The values that a character's tuning is compared with. */
export interface Baseline {
  /** null for the defaults. */
  preset: string | null;
  settings: Settings;
}

/** A character that lacks the preset is compared with its defaults, and the report says so. */
export function baselineOf(project: Project, character: string, against = DEFAULTS): Baseline {
  return against !== DEFAULTS && presetNames(project, character).includes(against)
    ? { preset: against, settings: storedSettings(project, character, against) }
    : { preset: null, settings: {} };
}

/** Throws unless `--against` names just one thing that those characters can be compared with. */
export function checkAgainst(against: string, project: Project, characters: readonly string[], isGame: boolean): void {
  const presets = [...new Set(characters.flatMap((name) => presetNames(project, name)))];
  const own = [...(isGame ? [GAME] : []), DEFAULTS];
  if (own.includes(against) && presets.includes(against))
    throw new UsageError(
      `--against ${against} could also mean the preset "${against}" in ${PROJECT_FILE}. Rename that preset.`,
    );
  if (own.includes(against) || presets.includes(against)) return;
  throw new UsageError(
    against === GAME
      ? `--against ${GAME} needs a Unity or Godot 4 project's own folder. For a folder of clips, give ${DEFAULTS} or a preset's name.`
      : `--against takes ${own.join(", ")} or a preset's name, and there is no preset "${against}".${nearestHint(against, [...own, ...presets])}`,
  );
}
