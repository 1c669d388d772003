import type { Take } from "../gltf/write-animation.ts";

/**
 * What Godot replaces in an animation's name; `$`, which starts an import hint anywhere in one; and what `quoted` would
 * escape, since a resource file misreads an escape beyond Latin-1.
 */
const FORBIDDEN = /[\p{Cc}\p{Cs}\u200e\u200f\u2028-\u202e\u2066-\u2069.:@/"%,[\]$]/gu;
/** Its scene importer loops an animation that has one of these suffixes, even before a number, and takes it off. */
const LOOP_SUFFIX = /[-_](loop_mode|loop|cycle)(?=[\d\s_]*$)/i;

/** A name that Godot 4 imports unchanged, and that does not make a one-shot loop. */
export function godotName({ name, clip }: Take): string {
  let kept = name.replace(FORBIDDEN, "_").trim();
  while (LOOP_SUFFIX.test(kept)) kept = kept.replace(LOOP_SUFFIX, "");
  // Godot keeps RESET for the rest pose.
  if (kept === "" || kept === "RESET") kept = `clip ${kept}`.trim();
  // Its glTF reader also loops whatever starts or ends with one of the words.
  return clip.loop ? kept : kept.replace(/^(?=loop|cycle)/i, "once ").replace(/(?<=loop|cycle)$/i, " once");
}

/** The name to write to the GLB for Godot to import `name`, looping or not. */
export const hinted = (name: string, loop: boolean): string => (loop ? `${name}-loop` : name);
