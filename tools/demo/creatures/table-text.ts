import { type Box, type Design, type Part, roleOf } from "./design.ts";
import type { Layout } from "./layout.ts";

type Fields = Record<string, string | number | boolean | readonly number[] | undefined>;

/** The table as a person would keep it, with comments and a box to a line. */
export function tableText(design: Design, layout: Layout): string {
  const boxText = ({ origin, skin, mirror, inflate }: Box): string =>
    `        { ${entries({ origin, size: skin.size, uv: layout.get(skin), mirror, inflate }).join(", ")} }`;
  const partText = (part: Part): string => {
    const { name, parent = "", pivot, rotation, note, boxes } = part;
    return `${note ? `    // ${note}\n` : ""}    {
      ${entries({ name, parent, role: roleOf(part), pivot, rot_deg: rotation }).join(", ")},
      "boxes": [
${boxes.map(boxText).join(",\n")}
      ]
    }`;
  };
  const header = entries({
    format: 1,
    id: `demo:${design.name}`,
    texture: `${design.name}.png`,
    texture_size: design.sheet,
    texel_scale: design.texelScale,
    alpha_scissor: design.cutout,
    placeholder: "humanoid",
    placeholder_tint: design.tint,
  });
  return `{
  // ${design.note}
  // Lengths are in texels. +Y is up, it faces -Z, and +X is its right.
  ${header.join(",\n  ")},
  "parts": [
${design.parts.map(partText).join(",\n")}
  ]
}
`;
}

/** What is false or absent is the format's default, and is left out. */
const entries = (fields: Fields): string[] =>
  Object.entries(fields)
    .filter(([, value]) => value !== undefined && value !== false)
    .map(([key, value]) => `"${key}": ${Array.isArray(value) ? `[${value.join(", ")}]` : JSON.stringify(value)}`);
