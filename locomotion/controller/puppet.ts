import type { Clip } from "../../animation/clip.ts";
import type { Rig } from "../../animation/rig.ts";
import { PlugPoint } from "../../core/plug-point.ts";
import type { Vec3 } from "../../math/vector.ts";
import { ANIMATOR_KEYS, type Settings } from "../parameters/parameters.ts";

/** A character whose clips are made from its settings. It is plain data, to which the animator adds what it needs. */
export interface Puppet {
  /** The legs that it walks on, with metres from each one's pivot to the middle of its sole. */
  legs: { joint: number; sole: Vec3 }[];
}

/** Makes a puppet's clips. Those named for a role fill it. */
export const ANIMATORS = new PlugPoint<(puppet: Puppet, rig: Rig, settings: Settings) => Clip[]>("animators");

export const animate = (puppet: Puppet, rig: Rig, settings: Settings): Clip[] =>
  ANIMATORS.all.flatMap((clipsOf) => clipsOf(puppet, rig, settings));

/** Those of some settings that the animator reads; null if all of them are at their defaults. */
export function animatorSettings(settings: Settings): Settings | null {
  const own = ANIMATOR_KEYS.filter((key) => settings[key] !== undefined).map((key) => [key, settings[key]]);
  return own.length > 0 ? Object.fromEntries(own) : null;
}
