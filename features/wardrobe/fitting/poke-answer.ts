import { best } from "../../../math/numbers.ts";
import type { Poke } from "./poke.ts";

/** `name` is the clip's. */
export function pokeAnswer(pokes: readonly (Poke & { name: string })[]): string {
  const worst = best(pokes, ({ poke_share }) => poke_share ?? 0);
  if (!worst?.poke_share) return "No skin shows through a garment in any of these clips.";
  const fraction = Number((100 * worst.poke_share).toPrecision(2));
  return `The worst is ${worst.garment} in ${worst.name}: ${fraction}% of the skin under it shows, by up to ${(1000 * worst.depth_m).toFixed(1)} mm.`;
}
