import type { Parameter, ValuesOf } from "../core/parameters.ts";

/** A character's size in metres, and what its clips measure. Without clips, only the measuring thresholds mean anything. */
export interface CharacterMetrics {
  legLength: number;
  height: number;
  walkSpeed?: number;
  runSpeed?: number;
  crouchSpeed?: number;
  windUp?: number;
  rise?: number;
  air?: number;
}

/** What defaults and slider ranges are multiples of, so that they suit a fox and a giant alike. */
export const BASES = {
  walk: "the walk clip's speed",
  run: "the run clip's speed",
  crouch: "the crouched walk's speed",
  slowWalk: "the lower of the walk clip's speed and move.walkSpeed",
  walkPoint: "the walk clip's speed (move.walkSpeed on the time clock)",
  runPoint: "the run clip's speed (move.runSpeed on the time clock)",
  leg: "leg length",
  height: "height",
  windUp: "the jump clips' longest wind-up",
  rise: "jump.rise",
  thrown: "jump.rise, or 1.3 × the jump clip's rise while that is 0",
  air: "the jump clip's air time",
  cadence: "0.78 cycles/s ÷ √(leg length in metres)",
};

export type Base = keyof typeof BASES;

const SPEED = [0, 1000] as const;
export const FADE = { unit: "s", range: [0, 0.5], limits: [0, 5] } as const;
const RISE = { unit: "m", range: [0, [2, "height"]], limits: [0, 1000], zero: "auto" } as const;

/** The parameters of the motor, the blend and the air, which any state may read. A state declares its own in its file. */
export const SHARED_PARAMETERS = {
  "feet.lock": {
    label: "Foot lock",
    on: false,
    help: "Pins planted feet with IK, steps in stops and turns, and meets the slope. Most engines play clips without it.",
  },
  "jump.rise": {
    label: "Jump height",
    ...RISE,
    default: 0,
    help: "How far the hips rise in every jump. At 0 (auto), Jump boost decides, or Height for a ballistic jump.",
  },
  "jump.runningRise": {
    label: "Height at a run",
    ...RISE,
    default: [1, "rise"],
    help: "A height of its own for jumps made nearer to the run speed than to the walk speed.",
  },
  "jump.boost": {
    label: "Jump boost",
    unit: "× rise",
    default: 0.3,
    range: [0, 2],
    limits: [-1, 20],
    help: "Extra height in the air, as a fraction of the clip's own rise. It applies while Jump height is on auto.",
  },
  "jump.mode": {
    label: "Jump clip",
    choices: ["auto", "standing", "running"],
    help: "Which jump clip plays. Auto picks the running one when nearer to the run speed than to the walk speed.",
  },
  "jump.windUp": {
    group: "response",
    label: "Wind-up",
    unit: "s",
    default: [1, "windUp"],
    range: [0, [1, "windUp"]],
    limits: [0, 10],
    help: "The longest delay from press to lift-off. A clip with a longer one is hurried through it.",
  },
  "jump.trim": {
    group: "response",
    label: "Trim when moving",
    on: true,
    help: "On the move, plays only the airborne part of the jump, since a wind-up and a recovery would slide.",
  },
  "jump.style": {
    group: "ballistic",
    label: "Height from",
    choices: ["clip", "ballistic"],
    help: "Where a jump's arc comes from: the clip with its boost, or physics set by a height and a time.",
  },
  "jump.height": {
    group: "ballistic",
    label: "Height",
    unit: "m",
    default: [1, "thrown"],
    range: [
      [0.05, "height"],
      [2, "height"],
    ],
    limits: [0.001, 1000],
    help: "How high a ballistic jump goes while Jump height is on auto. With the time to apex it sets gravity, for ledges too.",
  },
  "jump.timeToApex": {
    group: "ballistic",
    label: "Time to apex",
    unit: "s",
    default: [0.55, "air"],
    range: [0.1, 0.8],
    limits: [0.02, 10],
    help: "Seconds from lift-off to the top of a ballistic jump.",
  },
  "jump.fallGravity": {
    group: "ballistic",
    label: "Fall gravity",
    unit: "×",
    default: 1.5,
    range: [0.5, 4],
    limits: [0.1, 20],
    help: "Gravity on the way down. Above 1 feels weightier.",
  },
  "jump.cut": {
    group: "ballistic",
    label: "Early release",
    unit: "×",
    default: 2.5,
    range: [1, 6],
    limits: [1, 50],
    help: "Gravity while rising with the button up, which makes a tap a lower jump. 1 is a fixed height.",
  },
  "jump.airControl": {
    group: "response",
    label: "Air control",
    unit: "×",
    default: 1,
    range: [0, 1],
    limits: [0, 10],
    help: "The fraction of acceleration and braking left in the air.",
  },
  "jump.coyote": {
    group: "response",
    label: "Coyote time",
    unit: "s",
    default: 0.1,
    range: [0, 0.3],
    limits: [0, 2],
    help: "How long after running off a ledge a jump still works.",
  },
  "jump.buffer": {
    group: "response",
    label: "Input buffer",
    unit: "s",
    default: 0.12,
    range: [0, 0.3],
    limits: [0, 2],
    help: "How long before landing a press is remembered.",
  },
  "turn.time": {
    label: "Turn time",
    unit: "s",
    default: 0.09,
    range: [0.02, 0.8],
    limits: [0, 10],
    help: "Seconds to cover 90% of a turn. Shorter is snappier, and spins planted feet.",
  },
  "move.walkSpeed": {
    label: "Walk speed",
    unit: "m/s",
    default: [1, "walk"],
    range: [
      [0.25, "walk"],
      [3, "walk"],
    ],
    limits: [0.001, 1000],
    help: "How fast your game moves the character when walking.",
  },
  "move.runSpeed": {
    label: "Run speed",
    unit: "m/s",
    default: [1, "run"],
    range: [
      [0.25, "run"],
      [2.5, "run"],
    ],
    limits: [0.001, 1000],
    help: "How fast your game moves the character when running.",
  },
  "move.speedScale": {
    label: "Speed scale",
    unit: "×",
    default: 1,
    range: [0.25, 2.5],
    limits: [0.01, 100],
    help: "Multiplies all speeds and the blend thresholds together.",
  },
  "move.accel": {
    label: "Acceleration",
    unit: "m/s²",
    default: [2.75, "run"],
    range: [
      [0.5, "run"],
      [12, "run"],
    ],
    limits: [0.001, 1e5],
    help: "How quickly speed builds towards the input.",
  },
  "move.decel": {
    label: "Braking",
    unit: "m/s²",
    default: [4.6, "run"],
    range: [
      [0.5, "run"],
      [16, "run"],
    ],
    limits: [0.001, 1e5],
    help: "How quickly speed falls when the input eases or reverses.",
  },
  "move.facing": {
    label: "Facing follows",
    choices: ["travel", "aim"],
    help: "Aim is strafing: it faces the camera's way and blends its sideways and backward clips.",
  },
  "blend.clock": {
    label: "Clips follow",
    choices: ["distance", "time"],
    help: "Distance matches the play rate to the speed, so feet keep up. Time plays clips at a fixed rate, as an untuned game does.",
  },
  "blend.stride": {
    label: "Stride warping",
    unit: "×",
    default: 0,
    range: [0, 1],
    limits: [0, 1],
    help: "How a clip keeps up with another speed: 0 changes its play rate, as most engines do, and 1 its stride length. Try 0.5.",
  },
  "blend.warp": {
    label: "Generate directions",
    on: true,
    help: "For strafing, turns and mirrors clips to fill eight directions, and never blends two whose legs cross in opposite ways.",
  },
  "blend.slopes": {
    label: "Slope clips",
    on: true,
    help: "Blends in the gaits that were made for a slope, where it has them, by the ground's slope along the travel.",
  },
  "blend.idleBelow": {
    label: "Idle below",
    unit: "m/s",
    default: [0.15, "slowWalk"],
    range: [0, [1, "walk"]],
    limits: SPEED,
    help: "Below this speed only the idle plays.",
  },
  "blend.walkAt": {
    label: "Full walk at",
    unit: "m/s",
    default: [0.68, "slowWalk"],
    range: [0, [2, "walk"]],
    limits: SPEED,
    help: "From this speed on, none of the idle is left.",
  },
  "blend.runFrom": {
    label: "Run from",
    unit: "m/s",
    default: [1, "walkPoint"],
    range: [0, [1.5, "run"]],
    limits: SPEED,
    help: "Above this speed the run starts to blend into the walk.",
  },
  "blend.runAt": {
    label: "Full run at",
    unit: "m/s",
    default: [1, "runPoint"],
    range: [0, [2.5, "run"]],
    limits: SPEED,
    help: "From this speed on, only the run plays.",
  },
  "fade.style": {
    label: "Transitions",
    choices: ["crossfade", "inertial"],
    help: "Inertial switches clips at once and lets the difference die away, which keeps the motion's momentum.",
  },
  "fade.idle": {
    label: "Idle ↔ walk",
    ...FADE,
    default: 0.15,
    help: "The least time that a start or a stop takes to leave or reach the idle.",
  },
  "fade.transition": {
    label: "Starts and stops",
    ...FADE,
    default: 0.12,
    help: "Crossfade into and out of a start, a stop, a pivot or a turn on the spot. Settling into the idle takes twice as long.",
  },
  "transition.hurry": {
    label: "Highest rate",
    unit: "×",
    default: 1.6,
    range: [1, 3],
    limits: [1, 10],
    help: "How fast a start, stop or turn clip may play to keep up with the body. Past that, its steps are made longer or shorter.",
  },
  "transition.footprints": {
    label: "Fit footprints",
    on: true,
    help: "Bends the legs so that the steps of a start, stop or turn fit the body's path. Without it, they slide by the difference.",
  },
  "fade.toJump": { label: "Into a jump", ...FADE, default: 0.1, help: "Crossfade into a jump or an emote." },
  "fade.fromJump": {
    label: "Out of a jump",
    ...FADE,
    default: 0.14,
    help: "Crossfade from a jump back to locomotion.",
  },
} as const satisfies Record<string, Parameter<Base>>;

export type SharedTuning = ValuesOf<typeof SHARED_PARAMETERS>;
