// How a locked foot moves. Lengths are shares of leg length, times are seconds, and angles are radians.
// They trade planted time against jolts at the knee, and tests/feet/ holds the figures that they must keep.

/** A toe moves over the ground only while it is at least this high. Swing clearance is what decides slide. */
export const CLEAR = 0.023;
/** What a swinging toe is lifted to where its clip keeps it lower, and what one that steps by itself is. */
export const SWING_LIFT = 0.057;
export const STEP_LIFT = 0.11;
/** Half-lives of that lift: going up in a swing, going up in a step, and coming down. */
export const LIFT_UP = 0.028;
export const STEP_UP = 0.06;
export const LIFT_DOWN = 0.012;
/** The floor under a toe is rounded over this much, so that a clip that dips through it meets it softly. */
export const FLOOR_ROUNDING = 0.03;

/** The lift begins this long before the clip's own. */
export const LIFT_LEAD = 0.014;
/** A foot whose clip drags it along the floor stays planted until it has been left this far behind. */
export const DRAGGED = 0.07;
/** The half-life of a released foot's distance from its clip, and how long the pelvis goes on helping it. */
export const RELEASE = 0.044;
export const GRIP_FADE = 0.08;

/** A foot brakes towards its next place over this long, or over the shorter time if it is late. */
export const LANDING = 0.075;
export const LATE_LANDING = 0.05;
/** It may be still this much before its baked contact, if its clip has it near the floor by then. */
export const EARLY_LANDING = 0.02;
/** What is left of a stance is not worth landing for if it is shorter than this. */
export const SHORTEST_STANCE = 0.06;

/** A resting foot steps once it is this far out of place, or twisted this far. */
export const MISPLACED = 0.1;
export const TWISTED = 0.35;
/** Any foot lets go at this twist, or this far from where its clip has it. */
export const WRENCHED = 2.2;
export const TORN = 0.7;
/** How far a planted foot gives on its ball as the body turns over it. */
export const YIELD = 0.35;
/** How long a foot's own step takes, and the hop with which it catches up in a pivot. */
export const STEP_TIME = 0.25;
export const HOP_TIME = 0.03;
