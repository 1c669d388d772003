import { longestAir } from "../../analysis/measure/air.ts";
import { type Measure, measureClip } from "../../analysis/measure/measure-clip.ts";
import { mean, sum } from "../../math/numbers.ts";
import { lengthOf } from "../../math/spans.ts";
import type { Course, Segment } from "../course/course.ts";
import { simulate } from "../course/simulate.ts";
import type { ClipFeet } from "../moveset/clip-feet.ts";
import { characterMetricsOf, type Moveset } from "../moveset/moveset.ts";
import { type NumberKey, resolveTuning, type Settings, type Tuning, thresholdsFor } from "../parameters/parameters.ts";
import type { SegmentResult } from "../probe/tally.ts";
import type { SharedTuning } from "../shared-parameters.ts";
import { coveredWidth, forwardCoverage } from "../speed-matching/speed-coverage.ts";
import { assess, meanSlide } from "./assess.ts";
import { riseOf } from "./jump-heights.ts";

/** The metric that a slider bears on most. */
export interface Effect {
  /** Short, since it stands beside the slider. */
  label: string;
  unit: string;
  help: string;
  of(moveset: Moveset, settings: Settings, course: Course): number | null;
}

const UNLOCKED = { "feet.lock": false } as const;
const BALLISTIC = { "jump.style": "ballistic" } as const;
const JUMP: Segment = { name: "jump", duration_s: 3.5, jump: true };

export const SLIDE: Effect = {
  label: "slide",
  unit: "m/s",
  help: "Slide over the course, with the foot lock off",
  of: (moveset, settings, course) => meanSlide(simulate(moveset, settings, course, undefined, UNLOCKED)),
};

const POPS: Effect = {
  label: "pops",
  unit: "m/s²",
  help: "Pops over the course, with the foot lock off",
  of: (moveset, settings, course) => assess(moveset, { ...settings, ...UNLOCKED }, course).metrics.pop_mps2,
};

/** From the last of a few segments of its own, since the course may never try it. */
const trial =
  (column: keyof SegmentResult & `${string}_${"m" | "s"}`, segments: Segment[], forced: Settings = {}): Effect["of"] =>
  (moveset, settings) => {
    const course: Course = { version: 1, name: "trial", ground: "flat", segments };
    return simulate(moveset, settings, course, undefined, { ...UNLOCKED, ...forced })[segments.length - 1][column];
  };

const worked =
  (formula: (tuning: Tuning) => number): Effect["of"] =>
  (moveset, settings) =>
    formula(resolveTuning(characterMetricsOf(moveset), settings));

const measured = ({ clip }: ClipFeet, { rig }: Moveset, settings: Settings): Measure =>
  measureClip(clip, rig, thresholdsFor(rig, settings));

const CONTACT: Effect = {
  label: "foot down",
  unit: "%",
  help: "The fraction of the walk that a foot is on the ground",
  of(moveset, settings) {
    const { contacts } = measured(moveset.walk, moveset, settings);
    return (100 * mean(contacts.map(({ spans }) => sum(spans.map(lengthOf))))) / moveset.walk.clip.duration;
  },
};

const LET_GO: Segment[] = [
  { name: "run", duration_s: 1.5, move: "run" },
  { name: "jump", duration_s: 0.15, move: "run", jump: true, set: { "jump.trim": true } },
  { name: "let go", duration_s: 3 },
];

const CROUCH: Course = {
  version: 1,
  name: "trial",
  ground: "flat",
  segments: [
    { name: "down", duration_s: 1.2, crouch: true },
    { name: "creep", duration_s: 2, move: "walk", crouch: true },
    { name: "up", duration_s: 1.2, move: "walk" },
  ],
};

/** On a course of its own, since the chosen one may never crouch. */
const crouching = ({ label, unit, of }: Effect, help: string): Effect => ({
  label,
  unit,
  help,
  of: (moveset, settings) => (moveset.crouched ? of(moveset, settings, CROUCH) : null),
});

const effect = (label: string, unit: string, help: string, of: Effect["of"]): Effect => ({ label, unit, help, of });

export const WALK_SPEED = effect("speed", "m/s", "The walk's measured speed", ({ walk }) => walk.speed);

/** Every shared slider has one. A feature adds those of its sliders that bear on a metric. */
export const EFFECTS: Record<NumberKey & keyof SharedTuning, Effect> & Partial<Record<NumberKey, Effect>> = {
  "jump.rise": effect("rise", "m", "How far the hips rise in a standing jump", trial("rise_m", [JUMP])),
  "jump.runningRise": effect("rise", "m", "How far the hips rise in a jump at a run", (moveset, settings) =>
    riseOf(moveset, settings, "running"),
  ),
  "jump.boost": effect("rise", "m", "The height of the clip's jump", trial("rise_m", [JUMP], { "jump.style": "clip" })),
  "jump.windUp": effect("delay", "s", "From the press to lift-off, standing", trial("delay_s", [JUMP])),
  "jump.height": effect("rise", "m", "How far the hips rise in a ballistic jump", trial("rise_m", [JUMP], BALLISTIC)),
  "jump.timeToApex": effect("air", "s", "The air time of a ballistic jump", trial("air_s", [JUMP], BALLISTIC)),
  "jump.fallGravity": effect("air", "s", "The air time of a ballistic jump", trial("air_s", [JUMP], BALLISTIC)),
  "jump.cut": effect(
    "tap",
    "m",
    "The height of a ballistic jump when the button is only tapped",
    trial("rise_m", [{ ...JUMP, hold_s: 0 }], BALLISTIC),
  ),
  "jump.airControl": effect(
    "carry",
    "m",
    "How far a running jump goes on once the stick is let go",
    trial("travel_m", LET_GO),
  ),
  "jump.coyote": effect(
    "grace",
    "m",
    "How far past a ledge a running character can still jump",
    worked((tuning) => tuning["jump.coyote"] * tuning["move.runSpeed"] * tuning["move.speedScale"]),
  ),
  "jump.buffer": effect(
    "grace",
    "m",
    "How far before its landing place a running character can press jump",
    worked((tuning) => tuning["jump.buffer"] * tuning["move.runSpeed"] * tuning["move.speedScale"]),
  ),
  "crouch.speed": crouching(SLIDE, "Slide in going down, walking crouched and getting up, with the foot lock off"),
  "crouch.time": crouching(POPS, "Pops in going down, walking crouched and getting up, with the foot lock off"),
  "turn.time": SLIDE,
  "move.walkSpeed": SLIDE,
  "move.runSpeed": SLIDE,
  "move.speedScale": SLIDE,
  "move.accel": SLIDE,
  "move.decel": SLIDE,
  "blend.stride": effect("covers", "m/s", "How wide a range of speeds the gait clips cover well", (moveset, settings) =>
    coveredWidth(forwardCoverage(moveset, settings)),
  ),
  "blend.idleBelow": SLIDE,
  "blend.walkAt": SLIDE,
  "blend.runFrom": SLIDE,
  "blend.runAt": SLIDE,
  "fade.idle": SLIDE,
  "fade.transition": POPS,
  "transition.hurry": POPS,
  "fade.toJump": POPS,
  "fade.fromJump": POPS,
  "fade.fromEmote": effect(
    "glide",
    "m",
    "How far the character walks before an emote has let go of its legs",
    worked((tuning) => tuning["fade.fromEmote"] * tuning["move.walkSpeed"] * tuning["move.speedScale"]),
  ),
  "measure.contactHeight": CONTACT,
  "measure.contactSpeed": CONTACT,
  "measure.airHeight": effect("air", "s", "The air time found in the jump's clip", (moveset, settings) => {
    const air = longestAir(measured(moveset.jump, moveset, settings).air);
    return air ? lengthOf(air) : 0;
  }),
};
