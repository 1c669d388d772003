import type { NumberParameter } from "../../../core/parameters.ts";

const fraction = { unit: "", range: [0, 1], limits: [0, 1] } as const;

/** What the one material can do. A preset is a set of these values, and the defaults are plain Lambert shading. */
export const LOOK_PARAMETERS = {
  ambient: {
    ...fraction,
    group: "Light",
    label: "Ambient fraction",
    default: 0.3,
    help: "The fraction of the light that reaches every side. At 0.86, only 14% of the range is left to show form.",
  },
  wrap: {
    ...fraction,
    group: "Light",
    label: "Wrap",
    default: 0,
    help: "How far the light creeps round the form: 0 stops at its side, and 1 reaches its back.",
  },
  falloff: {
    group: "Light",
    label: "Falloff",
    unit: "",
    default: 1,
    range: [0.5, 3],
    limits: [0.1, 8],
    help: "The power that the light is raised to. Half-Lambert is a wrap of 1 with a falloff of 2.",
  },
  bands: {
    group: "Light",
    label: "Cel bands",
    unit: "",
    default: 1,
    range: [1, 6],
    limits: [1, 16],
    whole: true,
    help: "How many flat tones the light is cut into. 1 leaves it smooth.",
  },
  lightAngle: {
    group: "Light",
    label: "Light angle",
    unit: "°",
    // Stages start with the character facing the viewer's left.
    default: -45,
    range: [-120, 120],
    limits: [-180, 180],
    help: "How far to the viewer's right the light stands. It turns with the camera, so form shows from every side.",
  },
  shadowTint: {
    ...fraction,
    group: "Colour",
    label: "Shadow tint",
    default: 0,
    help: "How strongly the shaded side takes the shadow's hue.",
  },
  shadowHue: {
    group: "Colour",
    label: "Shadow hue",
    unit: "°",
    default: 250,
    range: [0, 360],
    limits: [0, 360],
    help: "Round the colour wheel: 0 is red, 120 green and 240 blue.",
  },
  warmth: {
    ...fraction,
    group: "Colour",
    label: "Warm light",
    default: 0,
    help: "How far the lit side turns towards amber.",
  },
  rim: {
    ...fraction,
    group: "Shine",
    label: "Rim light",
    default: 0,
    help: "A glow along the edge, which lifts the character off its background.",
  },
  rimWidth: {
    ...fraction,
    group: "Shine",
    label: "Rim width",
    default: 0.4,
    help: "How far in from the edge the rim light reaches.",
  },
  specular: { ...fraction, group: "Shine", label: "Specular", default: 0, help: "The brightness of the highlight." },
  gloss: {
    ...fraction,
    group: "Shine",
    label: "Gloss",
    default: 0.5,
    help: "0 spreads the highlight like rubber, and 1 gathers it like glass.",
  },
  outline: {
    group: "Outline",
    label: "Outline width",
    unit: "%",
    default: 0,
    range: [0, 2],
    limits: [0, 5],
    help: "The line round the character, as a fraction of its height. It grows no wider in a close-up.",
  },
  ink: {
    ...fraction,
    group: "Outline",
    label: "Outline ink",
    default: 0.8,
    help: "0 draws the line in a darker shade of the surface, and 1 in black.",
  },
} as const satisfies Record<string, NumberParameter>;

export type LookKey = keyof typeof LOOK_PARAMETERS;
export type LookValues = Record<LookKey, number>;

export const LOOK_KEYS = Object.keys(LOOK_PARAMETERS) as LookKey[];
