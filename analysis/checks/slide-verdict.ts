import { clamp } from "../../math/numbers.ts";
import { SLIGHT_SLIDE } from "./slide-cures.ts";

/** Slide that nobody could miss, in the units of `SLIGHT_SLIDE`. */
export const OBVIOUS_SLIDE = { moving: 0.35, standing: 0.06 };

/** Legs a second. In a start or a stop the mean speed says little, and at a sprint a small fraction is a long skid. */
const BOUNDS = { noticeable: [SLIGHT_SLIDE.standing, 0.75], obvious: [0.4, 1.5] };

export type SlideVerdict = "hard to see" | "noticeable" | "obvious";

const verdict = (slide: number, noticeable: number, obvious: number): SlideVerdict =>
  slide >= obvious ? "obvious" : slide >= noticeable ? "noticeable" : "hard to see";

/** How a steady gait looks whose feet slide by this fraction of its speed. */
export const gaitVerdict = (ratio: number): SlideVerdict => verdict(ratio, SLIGHT_SLIDE.moving, OBVIOUS_SLIDE.moving);

/** How any move looks, from its mean slide and its mean speed in m/s. */
export function slideVerdict(slide: number, speed: number, legLength: number): SlideVerdict {
  const limit = (fraction: number, [least, most]: number[]): number =>
    clamp(fraction * speed, least * legLength, most * legLength);
  return verdict(slide, limit(SLIGHT_SLIDE.moving, BOUNDS.noticeable), limit(OBVIOUS_SLIDE.moving, BOUNDS.obvious));
}
