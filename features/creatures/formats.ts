import { decodeText } from "../../core/decode-text.ts";
import { type Format, SNIFFED_BYTES } from "../../loaders/bake/formats.ts";

export const BLOCKBENCH: Format = {
  name: "Blockbench",
  extensions: ["bbmodel"],
  async bake(...source) {
    const { readBbmodel } = await import("./blockbench/read-bbmodel.ts");
    return (await import("./bake/bake-boxes.ts")).bakeBoxes(readBbmodel, ...source);
  },
};

export const CREATURE_TABLE: Format = {
  name: "creature table",
  extensions: ["json", "jsonc"],
  recognises: isCreatureTable,
  textured: true,
  async bake(file, bytes, sidecars, options) {
    const { tableReader } = await import("./boxes/read-table.ts");
    return (await import("./bake/bake-boxes.ts")).bakeBoxes(tableReader(file, options), file, bytes, sidecars, options);
  },
};

/** Goes by its keys without parsing it, so that a table with a slip in it is reported and other JSON is left alone. */
export function isCreatureTable(head: Uint8Array): boolean {
  const text = decodeText(head.subarray(0, SNIFFED_BYTES));
  const has = (key: string, opens: string): boolean => new RegExp(`\\b${key}\\W?\\s*:\\s*${opens}`).test(text);
  return (
    (has("texel_scale", '"?[-.\\d]') && (has("format", "") || has("parts", ""))) ||
    (has("parts", "\\[") && (has("texture_size", "\\[") || (has("boxes", "\\[") && has("pivot", "\\["))))
  );
}
