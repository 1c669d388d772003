import type { Parameter } from "../../../core/parameters.ts";

/** The role animator's parameters. They bear only on a box creature that has no clips of its own. */
export const CREATURE_PARAMETERS = {
  "creature.swing": {
    label: "Swing",
    unit: "°",
    default: 30,
    range: [10, 70],
    limits: [8, 80],
    help: "How far a leg swings either way in the walk. A leg of length L then strides 4 L sin(swing).",
  },
  "creature.cadence": {
    label: "Cadence",
    unit: "cycles/s",
    default: [1, "cadence"],
    range: [
      [0.4, "cadence"],
      [2.5, "cadence"],
    ],
    limits: [0.05, 10],
    help: "Gait cycles a second in the walk. Each leg steps once in a cycle.",
  },
  "creature.wave": {
    label: "Swing follows",
    choices: ["sine", "even"],
    help: "Most games swing a leg on a sine, which slides at any speed. Even moves the planted foot at one speed.",
  },
  "creature.lift": {
    label: "Foot lift",
    unit: "× leg",
    default: 0.1,
    range: [0, 0.3],
    limits: [0, 1],
    help: "How far a leg is drawn up on its way forward. At 0 it scrapes the floor.",
  },
  "creature.bob": {
    label: "Bob",
    unit: "m",
    default: [0.008, "height"],
    range: [0, [0.05, "height"]],
    limits: [0, 10],
    help: "How far the body and the head rise and fall as it breathes and steps.",
  },
  "creature.lean": {
    label: "Lean",
    unit: "°",
    default: 8,
    range: [0, 30],
    limits: [0, 60],
    help: "How far the body leans into a turn of 1 rad/s.",
  },
  "creature.flap": {
    label: "Flap rate",
    unit: "per cycle",
    default: 3,
    range: [1, 8],
    limits: [1, 16],
    help: "Wing beats to one gait cycle. It is rounded to a whole number, so that the clips loop.",
  },
  "creature.flapAngle": {
    label: "Flap angle",
    unit: "°",
    default: 40,
    range: [0, 80],
    limits: [0, 90],
    help: "How far a wing beats either way.",
  },
  "creature.tailLag": {
    label: "Tail lag",
    unit: "s",
    default: 0.25,
    range: [0, 0.6],
    limits: [0, 1.5],
    help: "How long the tail takes to follow the body's yaw, from its root to its tip.",
  },
  "creature.windUp": {
    label: "Jaw wind-up",
    unit: "s",
    default: 0.4,
    range: [0.1, 1.5],
    limits: [0.05, 10],
    help: "How long the jaw takes to open before an attack strikes.",
  },
} as const satisfies Record<string, Parameter<"cadence" | "height">>;

type CreatureParameters = typeof CREATURE_PARAMETERS;

declare module "../../../locomotion/parameters/parameter-list.ts" {
  interface FeatureParameters extends CreatureParameters {}
}
