import { LOOK_KEYS, LOOK_PARAMETERS, type LookKey, type LookValues } from "./look-parameters.ts";
import type { LookOptions } from "./look-schema.ts";
import { OWN, PRESETS, type Preset, type PresetName } from "./presets.ts";

export type Look = LookValues & { preset: PresetName };

/** Every value of a look: the user's, else its preset's, else the default. */
export function resolveLook(options: LookOptions = {}): Look {
  const { preset = OWN } = options;
  const { values }: Preset = PRESETS[preset];
  const entries = LOOK_KEYS.map((key) => [key, options[key] ?? values[key] ?? LOOK_PARAMETERS[key].default]);
  return { ...(Object.fromEntries(entries) as LookValues), preset };
}

/** Whether a parameter changes anything under a preset. */
export function bearsOn(key: LookKey, preset: PresetName): boolean {
  return preset !== OWN || LOOK_PARAMETERS[key].group === "Outline";
}

/** A few words, such as "Two-band cel, adjusted" or "The file's own materials". */
export function describeLook(options: LookOptions = {}): string {
  const look = resolveLook(options);
  if (look.preset === OWN) return `The file's own materials${look.outline > 0 ? ", outlined" : ""}`;
  const plain = resolveLook({ preset: look.preset });
  return PRESETS[look.preset].label + (LOOK_KEYS.some((key) => look[key] !== plain[key]) ? ", adjusted" : "");
}
