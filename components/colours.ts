import { interpolateRgbBasis } from "d3";
import type { Rig, Side } from "../animation/rig.ts";
import { ACCENT, FLAGGED, MUTED, SIDE_COLOURS } from "../exporters/pictures/palette.ts";

export { ACCENT, MUTED, SIDE_COLOURS };

/** Further pairs of legs are paler tints of the same two. */
const PALE_COLOURS: Record<Side, string> = { left: "#97bbf5", right: "#efb118" };

export const [AS_IT_IS, AS_IT_WOULD_BE] = [FLAGGED, ACCENT];

export const GHOST = "#7c6cf0";
export const AIR = "#a463f2";

export const legColours = ({ legs }: Rig): string[] =>
  legs.map(({ side }, i) => (i % 4 < 2 ? SIDE_COLOURS : PALE_COLOURS)[side]);

/** It darkens as it goes, so that it reads without hue. */
const slideRamp = interpolateRgbBasis(["#ffffff", "#ffd84d", "#f0483c", "#7a0042"]);

/** The slide, in m/s, that gets the darkest colour. */
export const worstSlide = ({ legLength }: Pick<Rig, "legLength">): number => 2.5 * legLength;

export const slideColour = (slide: number, rig: Pick<Rig, "legLength">): string =>
  slideRamp(Math.sqrt(Math.min(1, slide / worstSlide(rig))));

/** The slide, as a fraction of ground speed, that gets the darkest colour. */
export const WORST_RATIO = 0.6;

export const ratioColour = (ratio: number): string => slideRamp(Math.min(1, ratio / WORST_RATIO) ** 0.75);
