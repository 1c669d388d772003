import * as z from "zod";
import type { NumberParameter } from "../../../core/parameters.ts";
import { LOOK_KEYS, LOOK_PARAMETERS, type LookKey } from "./look-parameters.ts";
import { PRESET_NAMES } from "./presets.ts";

function valueSchema({ limits: [min, max], whole, help }: NumberParameter): z.ZodOptional<z.ZodNumber> {
  return (whole ? z.number().int() : z.number()).min(min).max(max).describe(help).optional();
}

const values = Object.fromEntries(LOOK_KEYS.map((key) => [key, valueSchema(LOOK_PARAMETERS[key])]));

/** A preset, and the values that differ from it. */
export const lookSchema = z.object({
  preset: z.enum(PRESET_NAMES).optional(),
  ...(values as Record<LookKey, z.ZodOptional<z.ZodNumber>>),
});

export type LookOptions = z.infer<typeof lookSchema>;

declare module "../../../project/file/appearance.ts" {
  interface Appearance {
    look?: LookOptions;
  }
}
