import { SLIGHT_SLIDE } from "./slide-cures.ts";

/** Slide that nobody could miss, in the units of `SLIGHT_SLIDE`. */
export const OBVIOUS_SLIDE = { moving: 0.35, standing: 0.06 };

export type SlideVerdict = "hard to see" | "noticeable" | "obvious";

/** How a slide looks on a body that moves at `speed`, both in m/s. At a crawl it is judged as if standing. */
export function slideVerdict(slide: number, speed: number, legLength: number): SlideVerdict {
  const reaches = ({ moving, standing }: typeof SLIGHT_SLIDE): boolean =>
    slide >= Math.max(moving * speed, standing * legLength);
  return reaches(OBVIOUS_SLIDE) ? "obvious" : reaches(SLIGHT_SLIDE) ? "noticeable" : "hard to see";
}
