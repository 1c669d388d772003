import type { Parameter } from "../../../core/parameters.ts";

/** Hertz. */
export const STIFFNESS_PRESETS = { floppy: 1.5, natural: 3, braced: 6, rigid: 18 } as const;

export const HIT_PARAMETERS = {
  "hits.physicality": {
    label: "Physicality",
    unit: "",
    default: 0,
    range: [0, 1],
    limits: [0, 1],
    help: "Blends from the animation (0) to the powered ragdoll (1). At 0 balls bounce off, and move nothing.",
  },
  "hits.stiffness": {
    label: "Stiffness",
    unit: "Hz",
    default: STIFFNESS_PRESETS.natural,
    range: [1, 30],
    limits: [0.25, 60],
    help: "The natural frequency of each joint's spring, which pulls its limb back to the animation.",
  },
  "hits.damping": {
    label: "Damping",
    unit: "× critical",
    default: 0.6,
    range: [0.1, 2],
    limits: [0, 10],
    help: "Below 1 a struck limb swings past the animation before it settles. Above 1 it creeps back.",
  },
  "hits.limits": {
    label: "Joint range",
    unit: "× usual",
    default: 1,
    range: [0, 1.5],
    limits: [0, 1.5],
    help: "Scales each joint's cone and twist. They always leave room for the character's own clips.",
  },
  "hits.impulse": {
    label: "Ball impulse",
    unit: "× standard",
    default: 1,
    range: [0.25, 3],
    limits: [0.1, 4],
    help: "Scales the speed of every ball. A standard one is sized for the character.",
  },
} as const satisfies Record<string, Parameter>;

type HitParameters = typeof HIT_PARAMETERS;

export const HIT_KEYS = Object.keys(HIT_PARAMETERS) as (keyof HitParameters)[];

declare module "../../../locomotion/parameters/parameter-list.ts" {
  interface FeatureParameters extends HitParameters {}
}
