import * as z from "zod";
import type { Parameter } from "../../../core/parameters.ts";

export const FACE_PARAMETERS = {
  blink: { label: "Blink", on: true, help: "Blinks while the stage plays, unless an eye expression is chosen." },
  blinkEvery: {
    label: "Time between blinks",
    unit: "s",
    default: 3.5,
    range: [0.5, 10],
    limits: [0.5, 60],
    help: "The mean wait. Each one is from half to one and a half times this.",
  },
  lookAt: { label: "Look at the camera", on: false, help: "Each eye turns about its own centre." },
  lookLimit: {
    label: "Furthest turn",
    unit: "°",
    default: 20,
    range: [0, 45],
    limits: [0, 90],
    help: "How far an eye may turn from straight ahead.",
  },
} as const satisfies Record<string, Parameter>;

const within = ([low, high]: readonly [number, number]) => z.number().min(low).max(high).optional();

export const faceSchema = z.object({
  /** Each group's choice, by its label on the Face tab or the name of one of its morph targets. */
  brow: z.string().optional(),
  eye: z.string().optional(),
  mouth: z.string().optional(),
  general: z.string().optional(),
  blink: z.boolean().optional(),
  blinkEvery: within(FACE_PARAMETERS.blinkEvery.limits),
  lookAt: z.boolean().optional(),
  lookLimit: within(FACE_PARAMETERS.lookLimit.limits),
});

export type FaceOptions = z.infer<typeof faceSchema>;

declare module "../../../project/file/appearance.ts" {
  interface Appearance {
    face?: FaceOptions;
  }
}
