import { type BufferGeometry, Color, MathUtils, type Vector3 } from "three";
import { twin } from "../rig/skeleton.ts";

/** Colours in sRGB. Warm ginger and a cool blue stand apart from grass, and from both light and dark pages. */
export const PALETTE = {
  skin: "#ffdcc2",
  hair: "#f5863a",
  cream: "#fff4e0",
  cocoa: "#5a3028",
  sweater: "#4a90e2",
  scarf: "#ffcb3d",
  shorts: "#3d4478",
  shoes: "#e8483f",
  vest: "#bfe9dc",
  drawers: "#4fb3a5",
  tunic: "#4fa85c",
  trousers: "#a9794e",
  leather: "#7a4a32",
  hat: "#e8566a",
  feather: "#f4f6ff",
  steel: "#d5e0ec",
  sclera: "#ffffff",
  glint: "#ffffff",
  ink: "#3a1d1c",
  /** White, for parts that take their whole colour from `tint`. */
  painted: "#ffffff",
};

export type MaterialName = keyof typeof PALETTE;

/** A little emitted light stands in for scattering; without it, skin and fur go grey in the shade. */
export const GLOW: Partial<Record<MaterialName, string>> = {
  skin: "#5e4238",
  hair: "#3c1c08",
  cream: "#484238",
  feather: "#50505c",
  sclera: "#707070",
  glint: "#ffffff",
};

/** Joints by name, with weights that sum to 1. */
export type Weights = Record<string, number>;

/** A coloured shape. */
export interface Piece {
  material: MaterialName;
  geometry: BufferGeometry;
  /** Multiplies the material's colour at each position. */
  tint?: (position: Vector3) => Color;
}

/** A piece of the character in the bind pose. */
export interface Part extends Piece {
  /** One joint's name for a rigid part, or the weights at each position. */
  skin: string | ((position: Vector3) => Weights);
}

export function weightsAt({ skin }: Part, position: Vector3): Weights {
  return typeof skin === "string" ? { [skin]: 1 } : skin(position);
}

/** Weights along a chain. Each link names the next joint, and the range of `value` over which it takes over. */
export function chain(value: number, first: string, ...links: [joint: string, from: number, to: number][]): Weights {
  const weights: Weights = { [first]: 1 };
  for (const [joint, from, to] of links) {
    const fraction = MathUtils.smoothstep((value - from) / (to - from), 0, 1);
    for (const name of Object.keys(weights)) weights[name] *= 1 - fraction;
    weights[joint] = fraction;
  }
  return weights;
}

/** A smooth blend between two colours as `value` goes from `from` to `to`. */
export function fade(value: number, from: number, to: number, first: string, second: string): Color {
  return new Color(first).lerp(new Color(second), MathUtils.smoothstep((value - from) / (to - from), 0, 1));
}

/** The given left-hand parts and their mirror images. */
export function bothSides(...parts: Part[]): Part[] {
  return [...parts, ...parts.map(mirror)];
}

const across = (position: Vector3) => position.clone().setX(-position.x);

export function mirrorPiece({ material, geometry: left, tint }: Piece): Piece {
  const geometry = left.clone().scale(-1, 1, 1);
  // A reflection turns every triangle inside out.
  geometry.index?.array.reverse();
  return { material, geometry, tint: tint && ((position) => tint(across(position))) };
}

/** Weights that name left joints, for their right twins. */
export const onRight = (weights: Weights): Weights =>
  Object.fromEntries(Object.entries(weights).map(([name, weight]) => [twin(name), weight]));

function mirror(part: Part): Part {
  return { ...mirrorPiece(part), skin: (position) => onRight(weightsAt(part, across(position))) };
}
