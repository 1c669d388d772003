import { THRESHOLD_RATIOS } from "../../analysis/measure/contacts.ts";
import type { Parameter } from "../../core/parameters.ts";
import { type Base, SHARED_PARAMETERS } from "../shared-parameters.ts";
import { STATE_PARAMETERS } from "../states/registry.ts";

const OWN = {
  ...SHARED_PARAMETERS,
  ...STATE_PARAMETERS,
  "measure.contactHeight": {
    label: "Contact height",
    unit: "m",
    default: [THRESHOLD_RATIOS.contactHeight, "leg"],
    range: [
      [0.005, "leg"],
      [0.2, "leg"],
    ],
    limits: [1e-5, 10],
    help: "A heel or toe lower than this may be on the ground.",
  },
  // Speeds scale with length here, not with its root, so that a clip's timing is the same at any size.
  "measure.contactSpeed": {
    label: "Contact speed",
    unit: "m/s",
    default: [THRESHOLD_RATIOS.contactSpeed, "leg"],
    range: [
      [0.02, "leg"],
      [3, "leg"],
    ],
    limits: [1e-4, 1000],
    help: "A low heel or toe counts as on the ground if it moves slower than this plus half the clip's speed.",
  },
  "measure.airHeight": {
    label: "Air height",
    unit: "m",
    default: [THRESHOLD_RATIOS.airHeight, "height"],
    range: [
      [0.002, "height"],
      [0.1, "height"],
    ],
    limits: [1e-5, 10],
    help: "The body is in the air while every foot is higher than this.",
  },
} as const satisfies Record<string, Parameter<Base>>;

/** A feature that calls `addParameters` extends this with its declarations. */
// biome-ignore lint/suspicious/noEmptyInterface: it is there to be extended
export interface FeatureParameters {}

export const PARAMETERS = OWN as typeof OWN & Pick<FeatureParameters, keyof FeatureParameters>;
