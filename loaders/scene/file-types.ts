import { decodeText } from "../../core/decode-text.ts";

/** The extensions of the files that we read whatever they hold, in lower case. */
const CLIP_EXTENSIONS = ["fbx", "glb", "gltf", "vrm", "vrma", "bvh", "bbmodel"] as const;

/** For messages. */
export const FORMAT_NAMES = "FBX, glTF, GLB, VRM, VRMA, BVH, Blockbench or creature table";

/** How much of a JSON file is looked at to tell whether it is a creature table. */
export const SNIFFED_BYTES = 65_536;

function hasExtension(name: string, extensions: readonly string[]): boolean {
  const base = name.slice(Math.max(name.lastIndexOf("/"), name.lastIndexOf("\\")) + 1).toLowerCase();
  // macOS writes a "._walk.fbx" of metadata beside each file that it copies to another kind of disk.
  return !base.startsWith("._") && extensions.some((extension) => base.endsWith(`.${extension}`));
}

/** Whether a name or path is that of a model or animation file, in any letter case. */
export const isClipFile = (name: string): boolean => hasExtension(name, CLIP_EXTENSIONS);

/** Whether a file of this name, in a wardrobe folder, holds something to wear. */
export const isPartFile = (name: string): boolean => hasExtension(name, ["obj", "glb", "gltf", "fbx"]);

/** Whether a file of this name is a creature table if `isCreatureTable` agrees. */
export const hasTableName = (name: string): boolean => hasExtension(name, ["json", "jsonc"]);

/** Goes by its keys without parsing it, so that a table with a slip in it is reported and other JSON is left alone. */
export function isCreatureTable(head: Uint8Array): boolean {
  const text = decodeText(head.subarray(0, SNIFFED_BYTES));
  const has = (key: string, opens: string): boolean => new RegExp(`\\b${key}\\W?\\s*:\\s*${opens}`).test(text);
  return (
    (has("texel_scale", '"?[-.\\d]') && (has("format", "") || has("parts", ""))) ||
    (has("parts", "\\[") && (has("texture_size", "\\[") || (has("boxes", "\\[") && has("pivot", "\\["))))
  );
}

/** Whether a model might refer to a file of this name, as its data or a texture. */
export const isSidecarFile = (name: string): boolean =>
  /\.(bin|png|jpe?g|webp|avif|ktx2|tga|bmp|gif|tiff?|dds)$/i.test(name);

export const stemOf = (file: string): string => file.replace(/^.*\//, "").replace(/\.[^.]*$/, "");
