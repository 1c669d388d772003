// What following a character's scripts has shown so far.

import type { Literal, Place } from "../../../../locomotion/game/formula.ts";
import type { Easing } from "../../../../locomotion/game/movement.ts";
import type { Class, Expression, Field } from "../syntax/syntax.ts";
import type { Rewrite } from "./script-use.ts";
import type { Num, Vec } from "./values.ts";

export interface Write<T> {
  value: T;
  place: Place;
  /** The conditions of the `if`s around it, the innermost first. */
  guards: Num[];
  frame: number;
}

export interface Request {
  state: string;
  travels: boolean;
  fade?: number;
}

/** A condition that the text does not settle, or a flag that something outside the character may set. */
export interface Doubt {
  place: Place;
  name: string;
  taken: boolean;
  isFlag: boolean;
  /** What it means to take it as otherwise, for one that is no condition in the text. */
  otherwise?: string;
}

/** The parameters that stand for the speed of the whole animation, and for the one that Godot's `play` multiplies it by. */
export const [PLAY_RATE, CALL_RATE] = ["\0speed", "\0custom_speed"];

export class Notes {
  frame = 0;
  place: Place = { file: "", line: 0 };
  readonly guards: Num[] = [];
  /** The name of the clip that the present branch is about. */
  clip: string | undefined;

  readonly parameters = new Map<string, Write<Num> & { damping?: number; isTrigger?: boolean }>();
  /** By machine. */
  readonly requests = new Map<string, Write<Request>>();
  readonly rewrites = new Map<string, Omit<Rewrite, "value"> & { value: Num }>();
  /** The velocities that the character was moved by in this frame. */
  moves: Write<Vec>[] = [];
  /** The comparisons of this frame, and the limits that a value with no formula was found at. */
  tests: Num[] = [];
  limits: Num[] = [];
  /** By object, a digest of how it was last turned. */
  readonly turns = new Map<string, number>();
  turning: Easing | undefined;
  acceleration: Easing | undefined;
  /** The sizes of the targets that springs were given. */
  readonly springs = new Set<number>();
  readonly doubts = new Map<Expression, Doubt>();
  /** Why this frame's speed is less than sure. */
  caveats: string[] = [];
  /** The line that last asked for the clips' root motion. */
  rootMotion: Place | undefined;
  /** By the id of a literal, the field that starts with it. */
  readonly origins = new Map<string, { field: Field; script: Class }>();
  /** Defaults of scripts that are not on the character, which a scene may override. */
  readonly outside = new Set<string>();
  /** The Inspector's values that a script assigned over. */
  readonly overwritten = new Map<string, { literal: Literal; by: Num; place: Place }>();

  /** `followed` gains each line, as `file:line`, that assigns to a field in any trial. */
  constructor(readonly followed: Set<string>) {}

  write<T>(value: T): Write<T> {
    return { value, place: this.place, guards: this.guards.toReversed(), frame: this.frame };
  }
}
