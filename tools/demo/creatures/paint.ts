import { encode } from "fast-png";
import { SIDES, type Side, unfold } from "../../../features/creatures/boxes/cube.ts";
import { range } from "../../../math/numbers.ts";
import { seededRandom } from "../../../math/random.ts";
import type { Design, Skin } from "./design.ts";
import type { Layout } from "./layout.ts";

const [COAT, HOLE] = [".", "_"];
/** The fraction of texels that take a fleck, where their colour has any. */
const FLECKED = 0.28;

/** The creature's sheet, as a PNG. */
export function paintSheet({ name, sheet: [width, height], palette, seed }: Design, layout: Layout): Uint8Array {
  const data = new Uint8Array(4 * width * height);
  const random = seededRandom(seed);
  const colourOf = (letter: string): number[] => {
    if (!palette[letter]) throw new Error(`The ${name}'s palette has no "${letter}".`);
    const [plain, ...flecks] = palette[letter].split(" ");
    const hex = flecks[Math.floor((random() / FLECKED) * flecks.length)] ?? plain;
    return [...[1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16)), 255];
  };
  for (const [skin, at] of layout) {
    const faces = unfold(skin.size, at, false);
    for (const side of SIDES) {
      const [u1, v1, u2, v2] = faces[side];
      const [left, top] = [Math.min(u1, u2), Math.min(v1, v2)];
      const drawing = drawingOf(skin, side);
      for (const column of range(Math.abs(u2 - u1))) {
        const streak = random();
        for (const row of range(Math.abs(v2 - v1))) {
          const drawn = drawing[row]?.[column] ?? COAT;
          const letter = drawn === COAT ? coatAt(skin, side, column, row, streak) : drawn;
          if (letter !== HOLE) data.set(colourOf(letter), 4 * ((top + row) * width + left + column));
        }
      }
    }
  }
  return encode({ width, height, data, channels: 4 });
}

function drawingOf({ art = {} }: Skin, side: Side): string[][] {
  const rows = (drawing = ""): string[][] => (drawing.match(/\S+/g) ?? []).map((row) => [...row]);
  if (side === "left" && !art.left) return rows(art.side).map((row) => row.reverse());
  return rows(art[side === "right" ? "side" : side]);
}

function coatAt({ size: [w, h, d], coat }: Skin, side: Side, column: number, row: number, streak: number): string {
  if (typeof coat === "string") return coat;
  const [x, y, z] = {
    top: [w - 1 - column, 0, d - 1 - row],
    bottom: [w - 1 - column, h - 1, d - 1 - row],
    right: [w - 1, row, d - 1 - column],
    front: [w - 1 - column, row, 0],
    left: [0, row, column],
    back: [column, row, d - 1],
  }[side];
  return coat({ side, x, y, z, streak });
}
