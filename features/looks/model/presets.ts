import type { LookValues } from "./look-parameters.ts";

export interface Preset {
  label: string;
  /** One line. */
  help: string;
  /** Those that differ from the parameters' defaults. */
  values: Partial<LookValues>;
}

/** The default. It keeps the file's materials, so that of all the parameters only the outline's bear on it. */
export const OWN = "own" as const;

export const PRESETS = {
  [OWN]: { label: "File's own", help: "The materials that came with the character.", values: {} },
  flat: { label: "Flat", help: "Colour alone, with no light. It tests the silhouette.", values: { ambient: 1 } },
  soft: {
    label: "Soft",
    help: "Bright, with gentle rosy shade.",
    values: { ambient: 0.58, wrap: 0.5, shadowTint: 0.4, shadowHue: 345, rim: 0.14, rimWidth: 0.9 },
  },
  "half-lambert": {
    label: "Half-Lambert",
    help: "Light wraps all the way round, so that the far side keeps its form.",
    values: { ambient: 0.08, wrap: 1, falloff: 2 },
  },
  "two-band": {
    label: "Two-band cel",
    help: "Lit or shaded, with a crisp edge between.",
    values: { ambient: 0.52, wrap: 0.55, bands: 2, shadowTint: 0.25, shadowHue: 310 },
  },
  "three-band": {
    label: "Three-band cel",
    help: "Light, half-tone and shadow.",
    values: { ambient: 0.28, wrap: 0.3, bands: 3, shadowTint: 0.25, shadowHue: 310 },
  },
  "cel-rim": {
    label: "Cel with rim",
    help: "Deep shade, a bright edge and a fine line.",
    values: {
      ambient: 0.38,
      wrap: 0.5,
      bands: 2,
      shadowTint: 0.4,
      shadowHue: 270,
      rim: 0.5,
      rimWidth: 0.32,
      outline: 0.25,
      ink: 0.4,
    },
  },
  "warm-cool": {
    label: "Warm/cool",
    help: "Form is shown by hue: amber in the light, and blue away from it.",
    values: { ambient: 0.5, wrap: 0.4, falloff: 1.3, shadowTint: 0.9, shadowHue: 220, warmth: 0.75, lightAngle: -60 },
  },
  toy: {
    label: "Glossy toy",
    help: "Moulded plastic, with a sharp highlight.",
    values: { ambient: 0.25, wrap: 0.3, rim: 0.3, rimWidth: 0.6, specular: 0.9, gloss: 0.6, lightAngle: -30 },
  },
  ink: {
    label: "Ink outline",
    help: "Nearly flat colour inside a bold black line.",
    values: { ambient: 0.72, wrap: 0.7, bands: 2, outline: 0.8, ink: 1 },
  },
} as const satisfies Record<string, Preset>;

export type PresetName = keyof typeof PRESETS;

export const PRESET_NAMES = Object.keys(PRESETS) as PresetName[];
