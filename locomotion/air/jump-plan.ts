import { arc, lerp } from "../../math/numbers.ts";
import { gravityFor } from "../motor/motor.ts";
import { airHeightAt, hipHeightAt } from "../moveset/clip-feet.ts";
import type { JumpMove } from "../moveset/jumps.ts";
import type { Moveset } from "../moveset/moveset.ts";
import type { SharedTuning } from "../shared-parameters.ts";

/** Seconds of wind-up that a trimmed jump keeps. */
export const TRIMMED_WIND_UP = 0.1;
/** A wind-up is played at most this many times faster; a shorter one skips its start. */
export const FASTEST_WIND_UP = 3;
const ARC_SAMPLES = 200;
/** An arc under this fraction of its clip's own is no throw to take a gravity from. */
const FLAT_ARC = 0.1;

export type JumpKind = "standing" | "walking" | "running";

/** One jump on level ground, with the button held. */
export interface JumpPlan {
  move: JumpMove;
  /** Whether the wind-up is cut short and the recovery left out, as `jump.trim` does on the move. */
  trimmed: boolean;
  /** Seconds from the press to lift-off, in which the clip plays from `start` to `move.from`. */
  delay: number;
  start: number;
  /** Metres that the body, as a game's capsule, goes up. */
  height: number;
  /** Metres that the hips go up. It differs from `height` where the clip lands lower or higher than it takes off. */
  rise: number;
  /** The rise that a parameter asks for; 0 where `jump.boost` or `jump.height` decides. */
  wanted: number;
  /** Seconds from lift-off to touch-down. */
  air: number;
  /** The throw with that height and air time: m/s at lift-off, then m/s² rising, rising with the button up, and falling. */
  velocity: number;
  gravity: number;
  releasedGravity: number;
  fallGravity: number;
  /** In the clip style, the body follows `scale` times the clip's own arc, plus a parabola `boost` metres high. */
  scale: number;
  boost: number;
}

export interface JumpPlans extends Record<JumpKind, JumpPlan> {
  /** m/s at the press above which the jump is the walking one, and the running one. The second is tested first. */
  movingAbove: number;
  runningAbove: number;
}

/**
 * The jumps that the controller plays. `jump.mode` is already in each plan's `move`.
 *
 * @example
 * const { delay, height, air } = planJumps(moveset, tuning).running;
 */
export function planJumps(moveset: Moveset, tuning: SharedTuning): JumpPlans {
  return {
    movingAbove: movingAbove(tuning),
    runningAbove: runningAbove(tuning),
    standing: planJump(moveset, tuning, "standing"),
    walking: planJump(moveset, tuning, "walking"),
    running: planJump(moveset, tuning, "running"),
  };
}

export const movingAbove = (tuning: SharedTuning): number => 0.5 * tuning["move.walkSpeed"] * tuning["move.speedScale"];

// With one gait for both speeds the midpoint is the speed itself, which rounding must not decide.
const runningAbove = (tuning: SharedTuning): number =>
  ((tuning["move.walkSpeed"] + tuning["move.runSpeed"]) / 2) * tuning["move.speedScale"] * 0.999;

export const jumpKindAt = (speed: number, tuning: SharedTuning): JumpKind =>
  speed > runningAbove(tuning) ? "running" : speed > movingAbove(tuning) ? "walking" : "standing";

/** One of `planJumps`, written over `out`. */
export function planJump(moveset: Moveset, tuning: SharedTuning, kind: JumpKind, out = {} as JumpPlan): JumpPlan {
  const mode = tuning["jump.mode"];
  const runs = mode === "running" || (mode === "auto" && kind === "running");
  const move = (runs && moveset.runningJump) || moveset.jump;
  out.move = move;
  out.trimmed = kind !== "standing" && tuning["jump.trim"];
  out.delay = Math.min(move.from, tuning["jump.windUp"], out.trimmed ? TRIMMED_WIND_UP : Infinity);
  out.start = move.from - Math.min(move.from, out.delay * (out.trimmed ? 1 : FASTEST_WIND_UP));
  out.wanted = kind === "running" ? tuning["jump.runningRise"] : tuning["jump.rise"];
  fitFlight(out, out.wanted, tuning);
  return out;
}

/** Works out the flight in which the hips go `rise` metres above the clip's take-off, or as near as the floor allows. */
export function fitFlight(plan: JumpPlan, rise: number, tuning: SharedTuning): void {
  if (tuning["jump.style"] === "ballistic") planThrow(plan, rise, tuning);
  else planArc(plan, rise, tuning);
}

/** Metres that a jump in the clip style has the body in the air, `fraction` of the way through its air window. */
export const liftAt = ({ scale, boost }: JumpPlan, move: JumpMove, fraction: number): number =>
  scale * airHeightAt(move, lerp(move.from, move.to, fraction)) + boost * arc(fraction);

/** How much higher the clip has the hips at touch-down than at take-off. The pose carries that, and not the body. */
const climbOf = (move: JumpMove): number => hipHeightAt(move, move.to) - hipHeightAt(move, move.from);

function planArc(plan: JumpPlan, rise: number, tuning: SharedTuning): void {
  const { move } = plan;
  const climb = climbOf(move);
  plan.scale = 1;
  plan.boost = tuning["jump.boost"] * move.rise;
  if (rise > 0) {
    // A low arc gets a parabola added. A high one is scaled, since taking one away could put it under the floor.
    plan.boost = Infinity;
    for (let i = 1; i < ARC_SAMPLES; i++) {
      const fraction = i / ARC_SAMPLES;
      const room = Math.max(0, rise - climb * fraction);
      const own = airHeightAt(move, lerp(move.from, move.to, fraction));
      if (own > room) plan.scale = Math.min(plan.scale, room / own);
      plan.boost = Math.min(plan.boost, Math.max(0, room - own) / arc(fraction));
    }
  }
  plan.height = plan.rise = 0;
  for (let i = 1; i < ARC_SAMPLES; i++) {
    const lift = liftAt(plan, move, i / ARC_SAMPLES);
    plan.height = Math.max(plan.height, lift);
    plan.rise = Math.max(plan.rise, lift + (climb * i) / ARC_SAMPLES);
  }
  plan.air = move.to - move.from;
  // An engine has one gravity for jumps and ledges, and an arc of next to no height would leave it next to none.
  if (plan.height < Math.max(FLAT_ARC * move.rise, 1e-3))
    setThrow(plan, gravityFor(tuning["jump.height"], tuning["jump.timeToApex"]), 1, tuning["jump.fallGravity"]);
  else setThrow(plan, gravityFor(plan.height, plan.air / 2), 1, 1);
}

function planThrow(plan: JumpPlan, rise: number, tuning: SharedTuning): void {
  const up = tuning["jump.timeToApex"];
  const down = up / Math.sqrt(tuning["jump.fallGravity"]);
  const climb = climbOf(plan.move);
  plan.scale = plan.boost = plan.rise = 0;
  plan.air = up + down;
  plan.height = rise > 0 ? Infinity : tuning["jump.height"];
  for (let i = 1; rise > 0 && i < ARC_SAMPLES; i++) {
    // A throw of no height would have no gravity to bring it down from a ledge.
    const room = Math.max(0.01 * rise, rise - (climb * i) / ARC_SAMPLES);
    plan.height = Math.min(plan.height, room / throwAt(i / ARC_SAMPLES, up, down));
  }
  for (let i = 1; i < ARC_SAMPLES; i++)
    plan.rise = Math.max(plan.rise, plan.height * throwAt(i / ARC_SAMPLES, up, down) + (climb * i) / ARC_SAMPLES);
  setThrow(plan, gravityFor(plan.height, up), tuning["jump.cut"], tuning["jump.fallGravity"]);
}

/** `cut` and `fall` multiply gravity while rising with the button up, and on the way down. */
function setThrow(plan: JumpPlan, gravity: number, cut: number, fall: number): void {
  plan.velocity = Math.sqrt(2 * gravity * plan.height);
  plan.gravity = gravity;
  plan.releasedGravity = gravity * cut;
  plan.fallGravity = gravity * fall;
}

/** A throw of height 1 that takes `up` seconds to rise and `down` to fall, `fraction` of the way through. */
function throwAt(fraction: number, up: number, down: number): number {
  const time = fraction * (up + down) - up;
  return arc(0.5 + time / (2 * (time < 0 ? up : down)));
}
