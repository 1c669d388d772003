import type { FaceOptions } from "./face-schema.ts";

/** A few words, such as "angry brows, pout mouth, looking at the camera". */
export function describeFace({ brow, eye, mouth, general, blink, lookAt }: FaceOptions = {}): string {
  const parts = [general, brow && `${brow} brows`, eye && `${eye} eyes`, mouth && `${mouth} mouth`].filter(Boolean);
  const habits = [blink === false && "not blinking", lookAt && "looking at the camera"].filter(Boolean);
  return [...(parts.length > 0 ? parts : ["neutral"]), ...habits].join(", ");
}
