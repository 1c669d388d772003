import { spoken } from "../../core/format.ts";
import { sum } from "../../math/numbers.ts";
import { RATE } from "../motor/input.ts";
import { DIRECTIONS } from "../moveset/ring.ts";
import type { Settings } from "../parameters/parameters.ts";

/** Recorded input that holds for `steps` steps: the stick in world space, the aim in radians, and `BUTTONS` added up. */
export type Held = [steps: number, x: number, z: number, aim: number, buttons: number];

export const BUTTONS = { sprint: 1, jump: 2, released: 4, crouch: 8, strafe: 16 };

/** A ball, aimed at where a part of the body will be when it arrives. */
export interface Throw {
  /** Seconds into its segment. */
  at_s: number;
  part: string;
  /** Degrees to the left of the character's facing that it comes from. By default, where the rest of the body is not in the way. */
  from_deg?: number;
  /** Times that of a standard ball. */
  impulse?: number;
}

export interface Segment {
  name: string;
  duration_s: number;
  /** How the stick is held. Without it the character stands. */
  move?: "walk" | "run";
  /** Degrees to the left that the input's direction jumps by at the start, and degrees a second that it then turns at. */
  turn_deg?: number;
  turn_dps?: number;
  /** Degrees to the left of that direction in which to move while facing it, for `move.facing` set to `aim`. */
  strafe_deg?: number;
  /** Degrees a second by which that grows. */
  strafe_dps?: number;
  /** Held throughout. */
  crouch?: boolean;
  /** Pressed on the first step, and held for `hold_s` seconds or to the end. */
  jump?: boolean;
  hold_s?: number;
  /** Instead of all the above. Once it runs out, the character stands. */
  input?: Held[];
  throws?: Throw[];
  /** Seeded throws at every part in turn. */
  barrage?: { every_s: number; seed?: number; impulse?: number };
  /** Parameters that hold for this segment alone. */
  set?: Settings;
}

export const GROUNDS = ["flat", "slopes", "island"] as const;

/** A script of input, as plain JSON. */
export interface Course {
  version: 1;
  name: string;
  ground: (typeof GROUNDS)[number];
  segments: Segment[];
}

export const STANDARD: Course = {
  version: 1,
  name: "standard",
  ground: "flat",
  segments: [
    { name: "stand", duration_s: 1 },
    { name: "walk", duration_s: 3, move: "walk" },
    { name: "sprint", duration_s: 3, move: "run" },
    { name: "circle", duration_s: 3, move: "run", turn_dps: 180 / Math.PI },
    { name: "stop", duration_s: 1.5 },
    { name: "jump", duration_s: 2.5, jump: true },
    { name: "pivot", duration_s: 2, move: "run", turn_deg: 180 },
    { name: "running-jump", duration_s: 2, move: "run", jump: true },
    { name: "sprint-jump", duration_s: 2, move: "run", jump: true, set: { "jump.mode": "standing" } },
  ],
};

export const SLOPES: Course = { ...STANDARD, name: "slopes", ground: "slopes" };

const crouched = (name: string, duration_s: number, rest: Partial<Segment> = {}): Segment => ({
  name,
  duration_s,
  crouch: true,
  ...rest,
});

const creeping = (name: string, strafe_deg: number): Segment =>
  crouched(name, 2.5, { move: "walk", strafe_deg, set: { "move.facing": "aim" } });

export const CROUCHING: Course = {
  version: 1,
  name: "crouching",
  ground: "flat",
  segments: [
    { name: "stand", duration_s: 1 },
    crouched("down", 1.5),
    { name: "up", duration_s: 1.5 },
    { name: "walk", duration_s: 2, move: "walk" },
    crouched("down-walking", 1, { move: "walk" }),
    crouched("crouch-walk", 3, { move: "walk" }),
    crouched("crouch-stop", 1.5),
    creeping("crouch-left", 90),
    creeping("crouch-back", 180),
    creeping("crouch-right", -90),
    creeping("crouch-diagonal", -45),
    creeping("crouch-ahead", 0),
    { name: "up-walking", duration_s: 1.5, move: "walk" },
    { name: "sprint", duration_s: 1.5, move: "run" },
    crouched("down-running", 2, { move: "walk" }),
    crouched("crouch-jump", 2.5, { move: "walk", jump: true }),
  ],
};

export const BARRAGE: Course = {
  version: 1,
  name: "barrage",
  ground: "flat",
  segments: [{ name: "walk", duration_s: 60, move: "walk", barrage: { every_s: 0.8 } }],
};

export const AIMING: Settings = { "move.facing": "aim" };

/** Each pace in the eight directions, and then in a slow sweep through them all, back the other way. */
export const EIGHT_WAYS: Course = {
  version: 1,
  name: "directions",
  ground: "flat",
  segments: [
    { name: "stand", duration_s: 1, set: AIMING },
    ...(["walk", "run"] as const).flatMap((move) => [
      ...DIRECTIONS.map((way, i) => ({
        name: `${move}-${way}`,
        duration_s: 2.5,
        move,
        strafe_deg: 45 * i,
        set: AIMING,
      })),
      { name: `${move}-sweep`, duration_s: 18, move, strafe_deg: -45, strafe_dps: -20, set: AIMING },
    ]),
    { name: "stop", duration_s: 1.5, set: AIMING },
  ],
};

/** A start, and a stop a fraction of a second later than the last, which is at another phase of the stride. */
const outings = (move: "walk" | "run", apart: number): Segment[] =>
  [1, 2, 3, 4].flatMap((i) => [
    { name: `${move}-start-${i}`, duration_s: 0.6, move },
    { name: `${move}-${i}`, duration_s: 1.4 + i * apart, move },
    { name: `${move}-stop-${i}`, duration_s: 2 },
  ]);

export const STARTS_AND_STOPS: Course = {
  version: 1,
  name: "starts-and-stops",
  ground: "flat",
  segments: [
    { name: "stand", duration_s: 1 },
    ...outings("walk", 0.125),
    ...outings("run", 0.075),
    { name: "run-up", duration_s: 2, move: "run" },
    { name: "pivot-1", duration_s: 1.75, move: "run", turn_deg: 180 },
    { name: "pivot-2", duration_s: 1.5, move: "run", turn_deg: 180 },
    { name: "pivot-3", duration_s: 1.5, move: "run", turn_deg: -150 },
    { name: "halt", duration_s: 2 },
    { name: "turn-left-90", duration_s: 1.5, turn_deg: 90, set: AIMING },
    { name: "turn-right-60", duration_s: 1.5, turn_deg: -60, set: AIMING },
    { name: "turn-right-170", duration_s: 2, turn_deg: -170, set: AIMING },
    { name: "turn-slowly", duration_s: 3, turn_dps: 60, set: AIMING },
  ],
};

export const COURSES: readonly Course[] = [STANDARD, SLOPES, BARRAGE, EIGHT_WAYS, STARTS_AND_STOPS, CROUCHING];

const OWN_MOVES = new Set(COURSES.flatMap(({ segments }) => segments.map(({ name }) => name)));

/** A segment's name for a sentence or a label. One that the user gave stays as it is. */
export const moveName = (name: string): string => (OWN_MOVES.has(name) ? spoken(name) : name);

export const stepsOf = (segment: Segment): number => Math.max(1, Math.round(segment.duration_s * RATE));

export const totalSteps = (course: Course): number => sum(course.segments.map(stepsOf));
